package fake

import (
	"flag"
	"testing"
)

// Seeded runs a package's tests with a fixed seed for their property tests. The flag -rapid.seed
// still chooses another. Call it from TestMain.
func Seeded(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}
