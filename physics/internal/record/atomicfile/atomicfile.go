// Package atomicfile replaces files so that a failure leaves the old one as it was.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Write puts what fill writes at a path, wholly or not at all.
func Write(path string, fill func(io.Writer) error) error {
	file, err := Start(path, fill)
	if err != nil {
		return err
	}
	return Cause(file.Close())
}

// Start is [Write] for the first part of a file, which it returns open for the rest.
// A device or a pipe cannot be replaced, and is written to directly.
func Start(path string, fill func(io.Writer) error) (*os.File, error) {
	if path == "" {
		return nil, errors.New("the file has no name")
	}
	path = followLinks(path)
	old, err := os.Stat(path)
	switch {
	case err != nil:
		old = nil // there is nothing to replace
	case old.IsDir():
		return nil, errors.New("it is a folder")
	case !old.Mode().IsRegular():
		return startInPlace(path, fill)
	}
	if err := replace(path, old, fill); err != nil {
		return nil, Cause(err)
	}
	// Windows cannot rename an open file, so it is opened again.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	return file, Cause(err)
}

func startInPlace(path string, fill func(io.Writer) error) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return nil, Cause(err)
	}
	if err := fill(file); err != nil {
		_ = file.Close() // the first error is the one to report
		return nil, Cause(err)
	}
	return file, nil
}

// replace fills a draft in the same folder, and renames it over the path. Old is nil if no file is there.
func replace(path string, old os.FileInfo, fill func(io.Writer) error) error {
	if old != nil && old.Mode().Perm()&0o200 == 0 {
		return errors.New("it is read-only")
	}
	draft := filepath.Join(filepath.Dir(path), fmt.Sprintf(".saving-%016x", rand.Uint64()))
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	err = fill(file)
	if err == nil {
		err = file.Sync()
	}
	closeErr := file.Close()
	if err == nil {
		err = closeErr
	}
	if err == nil {
		err = system.rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft) // the first error is the one to report
	}
	return err
}

// Cause takes the file's name out of an error of package os, for callers that name
// the file themselves.
func Cause(err error) error {
	if inner, ok := errors.AsType[*os.PathError](err); ok {
		return inner.Err
	}
	if inner, ok := errors.AsType[*os.LinkError](err); ok {
		return inner.Err
	}
	return err
}
