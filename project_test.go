// Package retrace holds the tests of the project as a whole.
package retrace

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/retrace/retrace/"

// run returns the output of a command, with some variables added to its environment.
func run(t *testing.T, dir string, env []string, command ...string) string {
	t.Helper()
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	var problems strings.Builder
	cmd.Stderr = &problems
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", strings.Join(command, " "), err, output, &problems)
	}
	return string(output)
}

func TestImportsPointOneWay(t *testing.T) {
	// A package may import its own layer and those after it.
	layers := []string{"cmd|examples", "testbed", "render|scenes", "assets", "physics/rollback", "physics/(recording|tilemap|random|clock)", "physics$", "physics/internal", "physics/geom"}
	layerOf := func(pkg string) int {
		i := slices.IndexFunc(layers, func(layer string) bool { return regexp.MustCompile("^(" + layer + ")").MatchString(pkg) })
		if i < 0 {
			t.Fatalf("%s is in no layer", pkg)
		}
		return i
	}
	for line := range strings.Lines(run(t, ".", nil, "go", "list", "-f", `{{if .GoFiles}}{{.ImportPath}} {{join .Deps " "}}{{end}}`, "./...")) {
		names := strings.Fields(line)
		pkg := strings.TrimPrefix(names[0], module)
		windowless := regexp.MustCompile(`^(physics|scenes|cmd/retrace|render$|examples/(hello|replay|volley/rules)|testbed/(pace|session))`).MatchString(pkg)
		for _, name := range names[1:] {
			if dep, ours := strings.CutPrefix(name, module); ours && layerOf(dep) < layerOf(pkg) ||
				windowless && strings.Contains(name, "ebiten") {
				t.Errorf("%s depends on %s", pkg, name)
			}
		}
	}
}

func TestNoProductIsFusedWithASum(t *testing.T) {
	listing := exec.Command("go", "build", "-gcflags=-S", "./physics/...", "./scenes/...", "./examples/volley/rules")
	listing.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	assembly, err := listing.CombinedOutput()
	if err != nil || !strings.Contains(string(assembly), "FMULS") {
		t.Fatalf("no assembly was listed: %v\n%.2000s", err, assembly)
	}
	var lines []string
	for _, match := range regexp.MustCompile(`\((\S+:\d+)\)\s+FN?M(ADD|SUB)[SD]`).FindAllSubmatch(assembly, -1) {
		lines = append(lines, string(match[1]))
	}
	slices.Sort(lines)
	for _, line := range slices.Compact(lines) {
		t.Errorf("%s: a product is fused: wrap it in float32(…) or float64(…)", line)
	}
}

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
