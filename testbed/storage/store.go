// Package storage is where the testbed's runs and pictures go: to a file or a download when
// the user saves them, and to a list or a folder of its own when they would be lost. It
// draws nothing, and asks nothing.
package storage

import (
	"bytes"
	"io"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/retrace/retrace/testbed/disk"
)

// Store writes files. The zero value writes them to the disk.
type Store struct {
	// Download, if set, takes the files instead: the host has no folders.
	Download func(name string, data []byte)
}

// Downloads reports whether files go to the host, which keeps only the last part of a path.
func (s Store) Downloads() bool { return s.Download != nil }

// Verb starts a message about a file that has been written.
func (s Store) Verb() string {
	if s.Downloads() {
		return "Downloaded"
	}
	return "Saved"
}

// Write stores the bytes that write produces, wholly or not at all.
func (s Store) Write(path string, write func(io.Writer) error) error {
	if !s.Downloads() {
		return disk.Replace(path, write)
	}
	var data bytes.Buffer
	if err := write(&data); err != nil {
		return err
	}
	s.Download(filepath.Base(path), data.Bytes())
	return nil
}

// Stem makes the start of a file's name from a run's.
func Stem(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' {
			return r
		}
		return '-'
	}, strings.TrimSuffix(name, filepath.Ext(name)))
}
