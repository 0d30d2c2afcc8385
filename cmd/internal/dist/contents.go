package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// stamp is the time of every file, so that one commit always gives the same archive.
var stamp = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// contents is what goes into one archive. Its methods gather their errors in err.
type contents struct {
	folder string
	files  []file
	err    error
}

type file struct {
	name string
	mode fs.FileMode
	data []byte
}

// add adds the files that match a pattern, of which there must be at least one.
func (c *contents) add(from fs.FS, pattern string, mode fs.FileMode) {
	names, _ := fs.Glob(from, pattern) // the patterns are well formed
	if names == nil {
		c.err = errors.Join(c.err, fmt.Errorf("there is no %s", pattern))
	}
	for _, name := range names {
		data, err := fs.ReadFile(from, name)
		c.files = append(c.files, file{path.Join(c.folder, name), mode, data})
		c.err = errors.Join(c.err, err)
	}
}

var notice = regexp.MustCompile(`^(LICENSE|COPYING|NOTICE)`)

// addNotices adds the licences of Go and of the modules that are linked in, which ask to
// travel with a binary.
func (c *contents) addNotices(platform string) {
	const format = `{{if .Standard}}Go {{.Root}}{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Dir}}{{end}}`
	list, err := goFor(platform, append([]string{"list", tags, "-deps", "-f", format}, programs...)...)
	c.err = errors.Join(c.err, err)
	var text []byte
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(list))) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		entries, err := os.ReadDir(dir)
		c.err = errors.Join(c.err, err)
		for _, entry := range entries {
			if notice.MatchString(entry.Name()) && !entry.IsDir() {
				terms, err := os.ReadFile(filepath.Join(dir, entry.Name()))
				text = fmt.Appendf(text, "==== %s: %s\n\n%s\n", module, entry.Name(), terms)
				c.err = errors.Join(c.err, err)
			}
		}
	}
	c.files = append(c.files, file{path.Join(c.folder, "THIRD-PARTY.txt"), 0o644, text})
}

func (c *contents) zip() ([]byte, error) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, f := range c.files {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: stamp}
		header.SetMode(f.mode)
		entry, err := w.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(f.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return archive.Bytes(), err
}

func (c *contents) tarGz() ([]byte, error) {
	var archive bytes.Buffer
	packer := gzip.NewWriter(&archive)
	w := tar.NewWriter(packer)
	for _, f := range c.files {
		err := w.WriteHeader(&tar.Header{Name: f.name, Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: stamp})
		if err == nil {
			_, err = w.Write(f.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := errors.Join(w.Close(), packer.Close())
	return archive.Bytes(), err
}
