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
	for _, name := range []string{"a.rtr", ".hidden", "runs/b.rtr"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestNamesLeadThroughFoldersToAFile(t *testing.T) {
	dir := folder(t)
	b := New(Request{Dir: dir})
	want := []Entry{{"..", true}, {"runs", true}, {"a.rtr", false}}
	b.Enter("nowhere")
	if !slices.Equal(b.Entries, want) || b.Problem == "" {
		t.Fatalf("listing %v with problem %q, want %v and a problem", b.Entries, b.Problem, want)
	}
	b.Typed.Set("runs")
	if _, ok := b.Confirm(); ok {
		t.Error("a folder was taken for a file")
	}
	b.Typed.Set("b.rtr")
	if path, _ := b.Confirm(); path != filepath.Join(dir, "runs", "b.rtr") {
		t.Errorf("picked %q", path)
	}
}

func TestANameThatCannotWorkIsAProblem(t *testing.T) {
	for _, r := range []Request{{}, {Name: "missing.rtr"}, {Name: "no/such/folder.rtr", Saves: true}} {
		r.Dir = folder(t)
		b := New(r)
		if path, ok := b.Confirm(); ok || b.Problem == "" {
			t.Errorf("%q gives %q, with problem %q", r.Name, path, b.Problem)
		}
	}
}

func TestSavingAddsTheExtensionAndAsksBeforeReplacing(t *testing.T) {
	b := New(Request{Dir: folder(t), Saves: true, Name: "suggested.rtr"})
	b.Typed.Set("a")
	if path, ok := b.Confirm(); ok {
		t.Fatalf("%s was replaced with no warning", path)
	}
	if path, ok := b.Confirm(); !ok || filepath.Base(path) != "a.rtr" {
		t.Errorf("the second confirm gives %q, %v", path, ok)
	}
}
