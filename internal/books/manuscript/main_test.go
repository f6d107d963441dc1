package manuscript

import (
	"testing"

	"errand/internal/fake"
)

func TestMain(m *testing.M) { fake.Seeded(m) }
