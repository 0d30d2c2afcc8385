package checks

import (
	"errors"
	"log"
	"os"
	"os/exec"
	"strings"
	"testing"
)

const module = "github.com/retrace/retrace/"

// testdata is this package's folder of fixtures, from the top of the repository.
const testdata = "cmd/internal/checks/testdata/"

// TestMain runs the tests from the top of the repository, so that every path starts there.
func TestMain(m *testing.M) {
	if err := os.Chdir("../../.."); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

// must stops the test if there is any error.
func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// skipIfShort skips a test that compiles the engine again, for another target.
func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("other targets are built only by make test FULL=1")
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

// run returns the output of a command, with some variables added to its environment.
func run(t *testing.T, dir string, env []string, command ...string) string {
	t.Helper()
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), env...)
	var problems strings.Builder
	cmd.Stderr = &problems
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", strings.Join(command, " "), err, output, &problems)
	}
	return string(output)
}
