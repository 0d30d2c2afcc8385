package browser

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func folder(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "runs"), 0o777); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"a.tape", ".hidden", "runs/b.tape"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestClicksLeadThroughFoldersToAFile(t *testing.T) {
	dir := folder(t)
	b := New(Open, dir, "")
	want := []Entry{{"..", true}, {"runs", true}, {"a.tape", false}}
	if b.Enter("nowhere"); !slices.Equal(b.Entries, want) || b.Problem == "" {
		t.Fatalf("listing %v with problem %q, want %v and a problem", b.Entries, b.Problem, want)
	}
	b.Pick(b.Entries[1])
	if b.Pick(b.Entries[1]) || !b.Pick(b.Entries[1]) {
		t.Error("the second click on a file should confirm it, and not the first")
	}
	if path, _ := b.Confirm(); path != filepath.Join(dir, "runs", "b.tape") {
		t.Errorf("picked %q", path)
	}
}

func TestOpeningNeedsAFileThatExists(t *testing.T) {
	for _, name := range []string{"", "missing.tape"} {
		b := New(Open, folder(t), name)
		if path, ok := b.Confirm(); ok || b.Problem == "" {
			t.Errorf("%q gives %q, with problem %q", name, path, b.Problem)
		}
	}
}

func TestSavingOverAFileAsksFirst(t *testing.T) {
	b := New(Save, folder(t), "suggested.tape")
	b.Type("a.tapeé")
	b.Erase()
	if _, ok := b.Confirm(); ok {
		t.Fatalf("%s was replaced with no warning", b.Name)
	}
	if path, ok := b.Confirm(); !ok || filepath.Base(path) != "a.tape" {
		t.Errorf("the second confirm gives %q, %v", path, ok)
	}
}
