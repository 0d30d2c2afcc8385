// Package browser is the testbed's own dialog for picking a file, for builds and
// users without the system's.
package browser

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/retrace/retrace/testbed/ui"
)

// Request is what a file is picked for.
type Request struct {
	Title string
	Verb  string // on the button that confirms
	Dir   string // where to start
	Saves bool
	// Folder asks for a folder, and not a file.
	Folder bool
	Name   string // suggested, for saving
}

// Picker is a dialog of the system's. It returns when the user has answered, with
// "" if they canceled.
type Picker func(Request) (path string, err error)

// Complete gives a path to save to the extension of the suggested name, if it has none.
func (r Request) Complete(path string) string {
	if r.Saves && filepath.Ext(path) == "" {
		return path + filepath.Ext(r.Name)
	}
	return path
}

// Entry is a file or a folder.
type Entry struct {
	Name   string
	Folder bool
}

// Browser is a folder's listing, and a name being typed.
type Browser struct {
	Request
	Entries []Entry  // folders first
	Typed   ui.Field // relative to Dir, or absolute
	Problem string   // why the last action did not finish

	replace string // the existing file that the user has been warned of
	scroll  ui.Scroll
}

// New opens a browser.
func New(r Request) *Browser {
	b := &Browser{Request: r}
	b.Typed.Set(r.Name)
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
		case !b.Folder:
			files = append(files, Entry{Name: e.Name()})
		}
	}
	b.Dir = dir
	b.Entries = slices.Concat(folders, files)
	b.Problem = ""
	b.scroll = ui.Scroll{}
}

// Confirm returns the chosen path, if there is one yet. The name of a folder
// enters it, unless one is asked for. Then no name means the folder that is listed. Saving over a file takes a second Confirm.
func (b *Browser) Confirm() (path string, ok bool) {
	name := b.Typed.Text
	path = b.Complete(b.resolve(name))
	_, err := os.Stat(path)
	switch {
	case b.Folder && isFolder(path):
		return path, true
	case b.Folder:
		b.Problem = fmt.Sprintf("There is no folder called %s.", name)
	case name == "":
		b.Problem = "Pick a file, or type its name."
	case isFolder(b.resolve(name)):
		b.Enter(name)
		b.Typed.Set(b.Name)
	case b.Saves && err == nil && b.replace != path:
		b.Problem = fmt.Sprintf("%s exists. %s again to replace it.", filepath.Base(path), b.Verb)
		b.replace = path
	case b.Saves && !isFolder(filepath.Dir(path)):
		b.Problem = fmt.Sprintf("There is no folder called %s.", filepath.Dir(name))
	case !b.Saves && errors.Is(err, fs.ErrNotExist):
		b.Problem = fmt.Sprintf("There is no file called %s.", name)
	default:
		return path, true
	}
	return "", false
}

func (b *Browser) resolve(name string) string {
	if home, err := os.UserHomeDir(); err == nil && (name == "~" || strings.HasPrefix(name, "~/")) {
		name = home + name[1:]
	}
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(b.Dir, name)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
