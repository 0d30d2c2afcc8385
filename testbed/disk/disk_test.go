package disk

import (
	"errors"
	"io"
	"os"
	"strings"
	"testing"
)

func TestAFailedWriteLeavesTheOldFileAndNoOther(t *testing.T) {
	dir := t.TempDir()
	path := Unused(dir, "run", ".rtr")
	if err := Replace(path, Bytes([]byte("old"))); err != nil {
		t.Fatal(err)
	}
	err := Replace(path, func(w io.Writer) error { return errors.Join(Bytes([]byte("half"))(w), errors.New("disk full")) })
	data, _ := os.ReadFile(path)
	files, _ := os.ReadDir(dir)
	if err == nil || !strings.Contains(err.Error(), "run.rtr: disk full") || string(data) != "old" || len(files) != 1 {
		t.Errorf("got %v, %q and %d files", err, data, len(files))
	}
	if next := Unused(dir, "run", ".rtr"); !strings.HasSuffix(next, "run-2.rtr") {
		t.Errorf("the next name is %s", next)
	}
}
