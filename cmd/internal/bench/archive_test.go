package bench

import (
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAMinuteOfRollbacksFitsAMegabyteAndSeeksAreShort(t *testing.T) {
	dir := t.TempDir()
	results, err := archive(Options{Runs: 1, Progress: io.Discard}, dir, 1800, 3600)
	if err != nil {
		t.Fatal(err)
	}
	info, err := os.Stat(filepath.Join(dir, "a.rtr"))
	if err != nil {
		t.Fatal(err)
	}
	if seek := results[2].Steps; info.Size() > 1e6 || seek > 600 || seek == 0 {
		t.Errorf("it takes %d bytes, and a seek up to %d steps", info.Size(), seek)
	}
}
