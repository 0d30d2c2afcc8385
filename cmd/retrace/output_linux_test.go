package main

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAPictureThatDoesNotFitLeavesTheOldOne(t *testing.T) {
	run, picture := recorded(t, "pyramid", "-steps", "5"), filepath.Join(t.TempDir(), "old.png")
	if err := os.WriteFile(picture, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{{"run", "-scene", "pyramid", "-steps", "1"}, {"dump", run}, {"diff", run, run}} {
		restore := limitFileSize(t, 1000)
		code, _, stderr := retrace(append(args, "-png", picture)...)
		restore()
		if old, _ := os.ReadFile(picture); code != exitUsage || string(old) != "old" {
			t.Errorf("retrace %s: exit %d, %q; the file holds %d bytes", args[0], code, stderr, len(old))
		}
	}
}

// limitFileSize makes this process's writes fail past some size, as on a disk that is full.
func limitFileSize(t *testing.T, bytes uint64) (restore func()) {
	var usual syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual); err != nil {
		t.Fatal(err)
	}
	set := func(limit syscall.Rlimit) {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit); err != nil {
			t.Fatal(err)
		}
	}
	set(syscall.Rlimit{Cur: bytes, Max: usual.Max})
	return func() { set(usual) }
}
