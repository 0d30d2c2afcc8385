// Package disk writes the testbed's files so that none is lost: a new one takes
// an unused name, and an old one is replaced whole or not at all, by [recording.ReplaceFile].
package disk

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/retrace/retrace/physics/recording"
)

// Replace gives a file the bytes that write produces. If that fails, the file is as it was.
func Replace(path string, write func(io.Writer) error) error {
	// Writing to a pipe or a device could hold the window up for good.
	if old, err := os.Stat(path); err == nil && !old.Mode().IsRegular() {
		return fmt.Errorf("saving %s: it is not a file", path)
	}
	return recording.ReplaceFile(path, write)
}

// Bytes returns a write function for Replace that writes data.
func Bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// Unused numbers a name until no file in a folder has it, and returns its path.
func Unused(dir, stem, ext string) string {
	path := filepath.Join(dir, stem+ext)
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = filepath.Join(dir, fmt.Sprintf("%s-%d%s", stem, n, ext))
	}
}
