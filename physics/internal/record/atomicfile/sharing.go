package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
)

// fileSystem is the two operations that decide whether a file can be replaced while it is
// being read.
type fileSystem struct {
	open   func(path string) (*os.File, error)
	rename func(from, to string) error // within one folder
}

// system is the file system of this machine.
var system = systemOf(runtime.GOOS)

// systemOf returns the operations for an operating system. Windows replaces an open file
// only if the reader has shared the right to delete it, and the rename asks for POSIX
// semantics. The methods of [os.Root] do both, and os.Open and os.Rename neither.
func systemOf(goos string) fileSystem {
	if goos == "windows" {
		return fileSystem{open: openShared, rename: explainDenial(renameInFolder)}
	}
	return fileSystem{open: os.Open, rename: os.Rename}
}

// Open opens a file for reading, so that [Write] can replace it meanwhile. The reader goes
// on seeing the old one.
func Open(path string) (*os.File, error) { return system.open(path) }

func openShared(path string) (*os.File, error) {
	path = followLinks(path) // a root follows no link that leaves it
	return os.OpenInRoot(filepath.Dir(path), filepath.Base(path))
}

func renameInFolder(from, to string) error {
	folder, err := os.OpenRoot(filepath.Dir(to))
	if err != nil {
		return err
	}
	defer func() { _ = folder.Close() }() // nothing was written through it
	return folder.Rename(filepath.Base(from), filepath.Base(to))
}

// sharingViolation is Windows's ERROR_SHARING_VIOLATION.
const sharingViolation = syscall.Errno(32)

// explainDenial names the cause of a rename that Windows refuses. By then the folder has
// taken a new file, and the old one is known not to be read-only, so someone is holding it.
func explainDenial(rename func(from, to string) error) func(from, to string) error {
	return func(from, to string) error {
		err := rename(from, to)
		if errors.Is(err, fs.ErrPermission) || errors.Is(err, sharingViolation) {
			return fmt.Errorf("a program has it open, such as the testbed or a game that is recording to it: "+
				"close it there, or choose another name (%w)", Cause(err))
		}
		return err
	}
}

// followLinks returns the file that a path leads to, or the path if there is none yet.
func followLinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}
