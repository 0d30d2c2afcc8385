package checks

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestTheKernelsAreWhatTheirGeneratorWrites(t *testing.T) {
	const internal = "physics/internal"
	fresh := t.TempDir()
	run(t, internal+"/simd/gen", []string{"GOWORK=off"}, "go", "run", "-tags", "purego", ".", "-dir", fresh)
	compared := 0
	err := fs.WalkDir(os.DirFS(fresh), ".", func(name string, file fs.DirEntry, err error) error {
		if err != nil || file.IsDir() {
			return err
		}
		compared++
		want, err := os.ReadFile(filepath.Join(fresh, name))
		got, _ := os.ReadFile(filepath.Join(internal, name)) // one that is missing is out of date
		if string(got) != string(want) {
			t.Errorf("%s is out of date: run make generate", name)
		}
		return err
	})
	if err != nil || compared == 0 {
		t.Fatalf("nothing was generated: %v", err)
	}
}
