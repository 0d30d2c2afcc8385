package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func folderWith(t *testing.T, text string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, fileName), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return dir
}

// The file in testdata/v1 never changes: every release must open it.
func TestTheFirstFormatOpens(t *testing.T) {
	data, err := os.ReadFile("testdata/v1/testbed.json")
	if err != nil {
		t.Fatal(err)
	}
	s, err := Load(folderWith(t, string(data)))
	if err != nil || s.Width != 1440 || s.Height != 900 || !s.SideBySide || !s.InAppBrowser ||
		s.Dividers != (Dividers{}) || s.HideWelcome || s.HideRateChart ||
		!s.Shows("trails") || s.Shows("labels") || !slices.Equal(s.Recent, []string{"/games/host.rtr", "/games/guest.rtr"}) {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestALaterReleaseLosesNothingToThisOne(t *testing.T) {
	dir := folderWith(t, `{"version": 3, "width": 1500, "theme": "light", "overlays": ["heat"]}`)
	s, err := Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	s.Toggle("contacts")
	if err := s.Save(); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(filepath.Join(dir, fileName))
	for _, want := range []string{`"version": 3`, `"width": 1500`, `"theme": "light"`, `"heat"`, `"contacts"`} {
		if !strings.Contains(string(data), want) {
			t.Errorf("the file lacks %s:\n%s", want, data)
		}
	}
}

func TestADamagedFileIsSetAside(t *testing.T) {
	for _, text := range []string{"", `{"width": 1500, "rec`, `{"width": 1500, "recent": 7}`, "[]"} {
		dir := folderWith(t, text)
		s, err := Load(dir)
		if err == nil || !strings.Contains(err.Error(), "testbed-damaged.json") || s.Width != 0 {
			t.Fatalf("%q gives %+v, %v", text, s, err)
		}
		if err := s.Save(); err != nil {
			t.Fatal(err)
		}
		if kept, err := os.ReadFile(filepath.Join(dir, "testbed-damaged.json")); err != nil || string(kept) != text {
			t.Errorf("%q was kept as %q, %v", text, kept, err)
		}
		if _, err := Load(dir); err != nil {
			t.Errorf("the next run: %v", err)
		}
	}
}

func TestRecentFilesAreFewAndNewestFirst(t *testing.T) {
	s := Defaults()
	dir := t.TempDir()
	name := func(n int) string { return filepath.Join(dir, fmt.Sprint(n)) }
	for _, n := range []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 5} {
		s.Remember(name(n))
	}
	if want := []string{name(5), name(9), name(8), name(7), name(6), name(4), name(3), name(2)}; !slices.Equal(s.Recent, want) {
		t.Errorf("got %v", s.Recent)
	}
}
