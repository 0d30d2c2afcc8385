// Package restore is built with counters on every statement, by a test of the project.
package restore

import (
	"errors"
	"flag"
	"os"
	"testing"

	"github.com/retrace/retrace/physics"
)

// TestRestore goes from the snapshot in one file to that in another, and back.
func TestRestore(t *testing.T) {
	first, errFirst := os.ReadFile(flag.Arg(0))
	second, errSecond := os.ReadFile(flag.Arg(1))
	w, err := physics.NewWorldFromSnapshot(first, physics.Options{})
	err = errors.Join(errFirst, errSecond, err)
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(w.Restore(second), w.Validate(), w.Restore(first)); err != nil {
		t.Fatal(err)
	}
}
