package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

func TestAPictureThatDoesNotFitLeavesTheOldOne(t *testing.T) {
	run := recorded(t, "pyramid", "-steps", "5")
	picture := filepath.Join(t.TempDir(), "old.png")
	if err := os.WriteFile(picture, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv(programVariable, "1")
	for _, args := range [][]string{{"run", "-scene", "pyramid", "-steps", "1"}, {"dump", run}, {"diff", run, run}} {
		// The limit makes a write fail after its first block, as on a disk that is full.
		shell := []string{"-c", `ulimit -f 1 && exec "$0" "$@"`, os.Args[0]}
		limited := exec.Command("sh", slices.Concat(shell, args, []string{"-png", picture})...)
		output, _ := limited.CombinedOutput()
		old, _ := os.ReadFile(picture)
		refused := limited.ProcessState.ExitCode() == exitUsage && bytes.Contains(output, []byte("file too large"))
		if !refused || string(old) != "old" {
			t.Errorf("retrace %s: %v, %q; the file holds %d bytes", args[0], limited.ProcessState, output, len(old))
		}
	}
}
