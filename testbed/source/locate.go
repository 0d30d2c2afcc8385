package source

import (
	"fmt"
	"io/fs"
	"iter"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// mostEntries bounds the search of a folder, which may be the user's whole home.
const mostEntries = 50_000

// locate returns the file of the folder that a recorded path means. That path is usually from the top of
// the game's module, and for another module starts with its name. Where the build did not say which module a
// function is in, it has only the file's last folder: that on the disk, or with -trimpath that of the import path.
//
// The folder need not be the module's top, so each file is known by its path on the disk and by its import path.
// A path may be the end of several. Then the one counts that it is the whole of from a module's top, or else none.
func (f Folder) locate(files fs.FS, recorded string) (string, error) {
	recorded = versionPattern.ReplaceAllString(strings.ReplaceAll(recorded, `\`, "/"), "")
	if isPlainFile(files, recorded) {
		return recorded, nil
	}
	ending := "/" + strings.TrimPrefix(recorded, "/")
	var fromTop, others []string
	for name, m := range filesCalled(files, path.Base(recorded)) {
		inModule := strings.TrimPrefix(name, m.dir+"/")
		switch {
		case m.path != "" && (recorded == inModule || recorded == path.Join(m.name(), inModule)):
			fromTop = append(fromTop, name)
		case strings.HasSuffix("/"+path.Join(filepath.ToSlash(string(f)), name), ending),
			m.path != "" && strings.HasSuffix("/"+path.Join(m.path, inModule), ending):
			others = append(others, name)
		}
	}
	found := fromTop
	if found == nil {
		found = others
	}
	switch len(found) {
	case 0:
		return "", fmt.Errorf("%s is not in %s", recorded, f)
	case 1:
		return found[0], nil
	}
	return "", fmt.Errorf("%s may be %s or %s: choose the folder of the one that is meant", recorded, found[0], found[1])
}

// versionPattern matches what follows a module's name in the module cache, and in a build with -trimpath.
var versionPattern = regexp.MustCompile(`@v[^/]*`)

// module is a Go module in the folder. The zero value is none.
type module struct{ dir, path string }

var (
	modulePattern = regexp.MustCompile(`(?m)^\s*module\s+"?([^\s"]+)`)
	majorPattern  = regexp.MustCompile(`/v\d+$`)
)

// name returns what a recording calls the module: "screen" for example.com/screen/v2.
func (m module) name() string { return path.Base(majorPattern.ReplaceAllString(m.path, "")) }

// moduleAt returns the module whose top is a folder, or else the one that it is inside.
func moduleAt(files fs.FS, dir string, outer module) module {
	name := path.Join(dir, "go.mod")
	if !isPlainFile(files, name) {
		return outer
	}
	text, _ := fs.ReadFile(files, name) // One that cannot be read names no module.
	if found := modulePattern.FindSubmatch(text); found != nil {
		return module{dir, string(found[1])}
	}
	return outer
}

// filesCalled visits the files of some name, each with its module, the least deep first. It passes over hidden folders.
func filesCalled(files fs.FS, base string) iter.Seq2[string, module] {
	type folder struct {
		name  string
		outer module
	}
	return func(yield func(string, module) bool) {
		queue := []folder{{name: "."}}
		for seen := 0; len(queue) > 0 && seen < mostEntries; queue = queue[1:] {
			dir := queue[0].name
			m := moduleAt(files, dir, queue[0].outer)
			entries, _ := fs.ReadDir(files, dir) // A folder that cannot be read has nothing to show.
			seen += len(entries)
			for _, entry := range entries {
				name := path.Join(dir, entry.Name())
				if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
					queue = append(queue, folder{name, m})
				} else if entry.Name() == base && isPlainFile(files, name) && !yield(name, m) {
					return
				}
			}
		}
	}
}
