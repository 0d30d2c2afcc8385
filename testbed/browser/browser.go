// Package browser is the logic of the dialog that picks a file. It draws nothing.
package browser

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"
)

// Purpose is what the file is picked for.
type Purpose uint8

// The purposes.
const (
	Open Purpose = iota
	Compare
	Save
)

// Title says what the dialog asks for.
func (p Purpose) Title() string {
	return [...]string{"Open a tape or snapshot", "Compare with a tape or snapshot", "Save the run as a tape"}[p]
}

// Verb is the label of the button that confirms.
func (p Purpose) Verb() string { return [...]string{"Open", "Compare", "Save"}[p] }

// Entry is a file or a folder.
type Entry struct {
	Name   string
	Folder bool
}

// Browser is a folder's listing, and a name being typed.
type Browser struct {
	Purpose Purpose
	Dir     string
	Entries []Entry // folders first
	Name    string  // relative to Dir, or absolute
	Problem string  // why the last action did not finish

	suggested string // a name that typing replaces whole
	replace   string // the existing file that the user has been warned of
}

// New opens a browser in a folder, with a suggested name, which may be empty.
func New(purpose Purpose, dir, name string) *Browser {
	b := &Browser{Purpose: purpose, Dir: dir, Name: name, suggested: name}
	b.Enter(".")
	return b
}

// Enter lists another folder. One that cannot be read leaves the listing as it was.
func (b *Browser) Enter(name string) {
	dir := b.resolve(name)
	found, err := os.ReadDir(dir)
	if err != nil {
		b.Problem = err.Error()
		return
	}
	var folders, files []Entry
	if filepath.Dir(dir) != dir {
		folders = append(folders, Entry{"..", true})
	}
	for _, e := range found {
		switch {
		case strings.HasPrefix(e.Name(), "."):
		case e.IsDir() || e.Type()&fs.ModeSymlink != 0 && isFolder(filepath.Join(dir, e.Name())):
			folders = append(folders, Entry{e.Name(), true})
		default:
			files = append(files, Entry{Name: e.Name()})
		}
	}
	b.Dir, b.Entries, b.Problem = dir, slices.Concat(folders, files), ""
}

// Pick acts on a click: it enters a folder, or puts a file's name in the field.
// It reports whether the file was already picked, which asks for Confirm.
func (b *Browser) Pick(e Entry) (again bool) {
	if e.Folder {
		b.Enter(e.Name)
		return false
	}
	again = b.Name == e.Name
	b.Name, b.suggested = e.Name, e.Name
	return again
}

// Type adds text to the name. It replaces a name that the user did not type.
func (b *Browser) Type(text string) {
	if text == "" {
		return
	}
	if b.Name == b.suggested {
		b.Name = ""
	}
	b.Name, b.suggested = b.Name+text, ""
}

// Erase removes the last character of the name.
func (b *Browser) Erase() {
	_, size := utf8.DecodeLastRuneInString(b.Name)
	b.Name, b.suggested = b.Name[:len(b.Name)-size], ""
}

// Confirm returns the chosen path, if there is one yet. The name of a folder
// enters it. Saving over a file takes a second Confirm.
func (b *Browser) Confirm() (path string, ok bool) {
	path = b.resolve(b.Name)
	info, err := os.Stat(path)
	switch {
	case b.Name == "":
		b.Problem = "Pick a file, or type its name."
	case err == nil && info.IsDir():
		b.Enter(b.Name)
		b.Name = ""
	case b.Purpose == Save && err == nil && b.replace != path:
		b.Problem, b.replace = fmt.Sprintf("%s exists. Save again to replace it.", filepath.Base(path)), path
	case b.Purpose != Save && errors.Is(err, fs.ErrNotExist):
		b.Problem = fmt.Sprintf("There is no file called %s.", b.Name)
	default:
		return path, true
	}
	return "", false
}

func (b *Browser) resolve(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(b.Dir, name)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
