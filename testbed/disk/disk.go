// Package disk writes the testbed's files so that none is lost: a new one takes
// an unused name, and an old one is replaced whole or not at all.
package disk

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Replace gives a file the bytes that write produces. If that fails, the file is as it was.
func Replace(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode := fs.FileMode(0o666)
	if old, err := os.Stat(path); err == nil {
		if mode = old.Mode(); !mode.IsRegular() {
			return fmt.Errorf("cannot write %s: it is not a file", path)
		}
	}
	draft, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".retrace-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err == nil {
		if err = cmp.Or(write(draft), draft.Sync(), draft.Close()); err == nil {
			err = os.Rename(draft.Name(), path)
		}
		if err == nil {
			return nil
		}
		_ = os.Remove(draft.Name()) // the first error says more
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err // without the draft's name
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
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
