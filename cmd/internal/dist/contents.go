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
	name string // within the folder
	mode fs.FileMode
	data []byte
}

// add adds a file, or all the files in and below a folder.
func (c *contents) add(from fs.FS, root string, mode fs.FileMode) {
	err := fs.WalkDir(from, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(from, name)
		c.files = append(c.files, file{name, mode, data})
		return err
	})
	c.err = errors.Join(c.err, err)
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
	c.files = append(c.files, file{"THIRD-PARTY.txt", 0o644, text})
}

func (c *contents) zip() ([]byte, error) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, f := range c.files {
		header := &zip.FileHeader{Name: path.Join(c.folder, f.name), Method: zip.Deflate, Modified: stamp}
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
		err := w.WriteHeader(&tar.Header{Name: path.Join(c.folder, f.name), Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: stamp})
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
