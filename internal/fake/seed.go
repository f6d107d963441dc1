package fake

import (
	"flag"
	"testing"
)

// Seeded runs a package's tests with a fixed seed for their property tests. The flag -rapid.seed
// still chooses another. Call it from TestMain.
func Seeded(m *testing.M) {
	// The flags exist only in a package that has such tests.
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	m.Run()
}
