package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// useFileSystem has a test use another file system, and returns a file that holds "old".
func useFileSystem(t *testing.T, other fileSystem) (path string) {
	usual := system
	system = other
	t.Cleanup(func() { system = usual })
	path = filepath.Join(t.TempDir(), "match.rtr")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func writeNew(out io.Writer) error {
	_, err := io.WriteString(out, "new")
	return err
}

func TestTheWayOfWindowsReplacesAFileThatIsBeingRead(t *testing.T) {
	path := useFileSystem(t, systemOf("windows"))
	link := filepath.Join(t.TempDir(), "latest.rtr")
	if err := os.Symlink(path, link); err != nil {
		t.Fatal(err)
	}
	reader, err := Open(link)
	if err != nil {
		t.Fatal(err)
	}
	if err := Write(link, writeNew); err != nil {
		t.Fatal(err)
	}
	seen, readErr := io.ReadAll(reader)
	stored, storedErr := os.ReadFile(path)
	if err := errors.Join(readErr, storedErr, reader.Close()); err != nil || string(seen) != "old" || string(stored) != "new" {
		t.Errorf("the reader sees %q, and the file holds %q: %v", seen, stored, err)
	}
}

func TestAFileThatAnotherProgramHoldsIsKeptAndTheErrorSaysSo(t *testing.T) {
	for _, denial := range []error{fs.ErrPermission, sharingViolation} {
		refuse := func(from, to string) error { return &os.LinkError{Op: "rename", Old: from, New: to, Err: denial} }
		path := useFileSystem(t, fileSystem{rename: explainDenial(refuse)})
		if err := Write(path, writeNew); !errors.Is(err, denial) || !strings.Contains(err.Error(), "has it open, such as the testbed") {
			t.Errorf("got %v", err)
		}
		stored, _ := os.ReadFile(path)
		if files, _ := os.ReadDir(filepath.Dir(path)); string(stored) != "old" || len(files) != 1 {
			t.Errorf("the file holds %q, and its folder %v", stored, files)
		}
	}
}
