package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"testing"
	"testing/fstest"
)

func TestAZipHoldsItsFilesInOneFolderAndAMissingFileIsAnError(t *testing.T) {
	files := fstest.MapFS{"a.exe": {Data: []byte("program")}, "docs/start/b.md": {Data: []byte("page")}}
	c := contents{folder: "retrace"}
	c.add(files, "a.exe", 0o755)
	c.add(files, "docs", 0o644)
	archive, err := c.zip()
	if err != nil || c.err != nil {
		t.Fatal(err, c.err)
	}
	unpacked, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, err := fs.ReadFile(unpacked, "retrace/"+name); err != nil || !bytes.Equal(got, want.Data) {
			t.Errorf("%s holds %q: %v", name, got, err)
		}
	}
	c.add(files, "README.md", 0o644)
	if c.err == nil {
		t.Error("a missing file was passed over")
	}
}
