package source

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// tree makes a folder of files. One that has no text holds its own name.
func tree(t *testing.T, files map[string]string) string {
	top := t.TempDir()
	for name, text := range files {
		if text == "" {
			text = name
		}
		path := filepath.Join(top, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o777))
		check(t, os.WriteFile(path, []byte(text), 0o666))
	}
	return top
}

func TestEachKindOfRecordedPathLeadsToItsFile(t *testing.T) {
	top := tree(t, map[string]string{
		"checkout/go.mod": "// A game.\nmodule example.com/studio/archers/v2\n", "checkout/main.go": "",
		"checkout/rules/player.go": "", "checkout/old/rules/player.go": "", "checkout/cmd/server/main.go": "",
		"checkout/art/fx/spark.go": "", "checkout/fx/update.go": "", "checkout/art/fx/trail.go": "", "checkout/old/fx/trail.go": "",
	})
	for _, c := range []struct{ folder, recorded, want string }{
		{"checkout", "rules/player.go", "checkout/rules/player.go"},
		{"checkout", "main.go", "checkout/main.go"},
		{"checkout", "archers/rules/player.go", "checkout/rules/player.go"}, // from a build that depends on the game
		{"checkout", "checkout/main.go", "checkout/main.go"},                // its last folder on the disk
		{"checkout", "v2/main.go", "checkout/main.go"},                      // and with -trimpath
		{"checkout", "v2@v2.1.0/main.go", "checkout/main.go"},
		{"checkout", "fx/spark.go", "checkout/art/fx/spark.go"},
		{"checkout", "example.com/studio/archers/v2/rules/player.go", "checkout/rules/player.go"},
		{"checkout", filepath.Join(top, "checkout/rules/player.go"), "checkout/rules/player.go"},
		{"checkout", `rules\player.go`, "checkout/rules/player.go"},
		{".", "rules/player.go", "checkout/rules/player.go"},
		{".", "main.go", "checkout/main.go"},
		{"checkout/cmd/server", "cmd/server/main.go", "checkout/cmd/server/main.go"},
		{"checkout", "fx/trail.go", "may be art/fx/trail.go or old/fx/trail.go"},
		{"checkout/fx", "enemy/update.go", "is not in"},
		{"checkout/fx", "rules/player.go", "is not in"},
	} {
		var got string
		if file, err := Folder(filepath.Join(top, c.folder)).Find(c.recorded + ":1"); err != nil {
			got = err.Error()
		} else {
			got = file.Lines[0]
		}
		if isFile := strings.HasPrefix(c.want, "checkout/"); isFile && got != c.want || !strings.Contains(got, c.want) {
			t.Errorf("from %s, %s gives %q, want %q", c.folder, c.recorded, got, c.want)
		}
	}
}

func TestNoPathLeadsOutOfTheFolder(t *testing.T) {
	top := tree(t, map[string]string{"private/notes.go": "", "game/main.go": "", "game/.env": "", "game/folder.go/x": ""})
	check(t, os.Symlink(filepath.Join(top, "private"), filepath.Join(top, "game", "linked")))
	check(t, os.Symlink("../private/notes.go", filepath.Join(top, "game", "link.go")))
	folder := Folder(filepath.Join(top, "game"))
	_, err := folder.Find("main.go:1")
	check(t, err)
	for _, site := range []string{
		"../private/notes.go:1", `..\private\notes.go:1`, filepath.Join(top, "private/notes.go:1"), "linked/notes.go:1", "link.go:1",
		".env:1", "folder.go:1", "main.go", "main.go:0", "main.go:x", "7", "", ":1",
	} {
		if file, err := folder.Find(site); err == nil {
			t.Errorf("%s shows %q", site, file.Lines)
		}
	}
}

func TestLinesAreAsAnEditorCountsThem(t *testing.T) {
	top := tree(t, map[string]string{"a.go": "\ufeffpackage a\r\n\r\n\tx := \"é\x1b\"\r\n}"})
	file, err := Folder(top).Find("a.go:3")
	check(t, err)
	if want := []string{"package a", "", "\tx := \"é\"", "}"}; !slices.Equal(file.Lines, want) || file.Line != 3 || file.Modified.IsZero() {
		t.Errorf("it reads %+v", file)
	}
}
