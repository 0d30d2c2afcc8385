// Package source finds the lines of a game that a recording names.
//
// A recording is untrusted, and so are its paths. Only Go files inside one folder are read, through an
// [os.Root], which neither ".." nor a link can leave.
package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// largestFile is the most bytes that a file may have to be shown.
const largestFile = 8 << 20

// Folder is the path of a folder that the user has chosen, or started in.
type Folder string

// FolderAt returns the folder at a path, if there is one.
func FolderAt(dir string) (Folder, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return "", fmt.Errorf("%s is not a folder", dir)
	}
	whole, err := filepath.Abs(dir)
	return Folder(whole), err
}

// HoldsGo reports whether the folder's own files show it to be a Go project, or part of one.
func (f Folder) HoldsGo() bool {
	entries, _ := os.ReadDir(string(f)) // One that cannot be read holds nothing.
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool {
		return e.Name() == "go.mod" || e.Name() == "go.work" || path.Ext(e.Name()) == ".go"
	})
}

// File is a file of source, and a line of it.
type File struct {
	Path     string // from the folder, with slashes
	Lines    []string
	Line     int // from 1; the file may have fewer if it has changed
	Modified time.Time
}

// Find reads the file of a site such as "game/player.go:88".
func (f Folder) Find(site string) (*File, error) {
	colon := strings.LastIndex(site, ":")
	line, err := strconv.Atoi(site[colon+1:])
	if colon < 0 || err != nil || line < 1 || path.Ext(site[:colon]) != ".go" {
		return nil, fmt.Errorf("%s is not a line of a Go file", site)
	}
	root, err := os.OpenRoot(string(f))
	if err != nil {
		return nil, errors.New("there is no source folder to look in")
	}
	defer func() { _ = root.Close() }() // It was only read.
	name, err := f.locate(root.FS(), site[:colon])
	if err != nil {
		return nil, err
	}
	file, err := read(root.FS(), name)
	if err != nil {
		return nil, err
	}
	file.Line = line
	return file, nil
}

// isPlainFile reports whether a name is that of a file that can be shown. To open a pipe would block.
func isPlainFile(files fs.FS, name string) bool {
	info, err := fs.Stat(files, name)
	return err == nil && info.Mode().IsRegular()
}

func read(files fs.FS, name string) (*File, error) {
	info, err := fs.Stat(files, name)
	if err != nil {
		return nil, err
	}
	if info.Size() > largestFile {
		return nil, fmt.Errorf("%s has over %d MB, which is too much to show", name, largestFile>>20)
	}
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	file := &File{Path: name, Modified: info.ModTime()}
	for line := range strings.Lines(string(data)) {
		file.Lines = append(file.Lines, strings.Map(visible, line))
	}
	return file, nil
}

// visible drops line ends, byte-order marks and all else that has no letter to show, but for tabs.
func visible(r rune) rune {
	if r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Cf, r)) {
		return -1
	}
	return r
}
