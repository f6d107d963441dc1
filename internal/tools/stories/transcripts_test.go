package stories_test

import (
	"testing"

	"errand/internal/chattest"
)

func TestTranscripts(t *testing.T) { chattest.Run(t) }
