// Package retrace holds the tests of the project as a whole.
package retrace

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/retrace/retrace/scenes"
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
	layers := []string{"cmd", "testbed", "render|scenes", "assets", "physics/rollback", "physics/(recording|tilemap|random)", "physics$", "physics/internal", "physics/geom"}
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
		windowless := regexp.MustCompile(`^(physics|scenes|cmd/retrace|render$|testbed/(clock|session))`).MatchString(pkg)
		for _, name := range names[1:] {
			if dep, ours := strings.CutPrefix(name, module); ours && layerOf(dep) < layerOf(pkg) ||
				windowless && strings.Contains(name, "ebiten") {
				t.Errorf("%s depends on %s", pkg, name)
			}
		}
	}
}

func TestNoProductIsFusedWithASum(t *testing.T) {
	listing := exec.Command("go", "build", "-gcflags=-S", "./physics/...", "./scenes")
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

// target is another way to build the engine, and the emulator that runs it.
type target struct{ name, arch, tags, level, emulator string }

var targets = []target{
	{name: "amd64 without the kernel", arch: "amd64", tags: "purego", emulator: "qemu-x86_64"},
	{name: "amd64 v3 without the kernel", arch: "amd64", tags: "purego", level: "v3", emulator: "qemu-x86_64"},
	{name: "arm64", arch: "arm64", emulator: "qemu-aarch64"},
	{name: "386", arch: "386", emulator: "qemu-i386"},
	{name: "s390x", arch: "s390x", emulator: "qemu-s390x"},
}

// build compiles for the target, and returns the command that runs the result.
func (g target) build(t *testing.T, args ...string) []string {
	t.Helper()
	program, env := filepath.Join(t.TempDir(), "program.exe"), []string{"GOARCH=" + g.arch, "GOAMD64=" + g.level, "CGO_ENABLED=0"}
	command := []string{program}
	native := g.arch == runtime.GOARCH && g.level == "" || g.arch == "386" && runtime.GOARCH == "amd64" && runtime.GOOS == "linux"
	if !native {
		if _, err := exec.LookPath(g.emulator); err != nil {
			t.Skipf("%s is not installed (Debian: qemu-user)", g.emulator)
		}
		command = []string{g.emulator, program}
	}
	last := len(args) - 1
	run(t, ".", env, slices.Concat([]string{"go"}, args[:last], []string{"-tags=" + g.tags, "-o", program, args[last]})...)
	return command
}

// stepsFor returns how many steps of a scene an emulator has time for.
func stepsFor(t *testing.T, scene *scenes.Scene) string {
	play, err := scene.New(1)
	if err != nil {
		t.Fatal(err)
	}
	return strconv.Itoa(min(max(40_000/play.World.Counters().Bodies, 2), 300))
}

func TestEveryTargetGivesTheSameBits(t *testing.T) {
	sceneHashes := func(t *testing.T, g target) (hashes string) {
		retrace := g.build(t, "build", "./cmd/retrace")
		for _, scene := range scenes.All() {
			hashes += run(t, ".", nil, append(retrace, "run", "-scene", scene.Name, "-steps", stepsFor(t, scene))...)
		}
		return hashes
	}
	want := sceneHashes(t, target{arch: runtime.GOARCH})
	for _, g := range targets {
		t.Run(g.name, func(t *testing.T) {
			t.Parallel()
			if got := sceneHashes(t, g); got != want {
				t.Errorf("got:\n%swant:\n%s", got, want)
			}
			tests := append(g.build(t, "test", "-c", "./physics"), "-test.v", "-test.run", "^TestGolden$")
			if output := run(t, "physics", nil, tests...); !strings.Contains(output, "--- PASS: TestGolden") {
				t.Errorf("the golden test did not run:\n%s", output)
			}
		})
	}
}

func TestTheKernelsAreWhatTheirGeneratorWrites(t *testing.T) {
	const kernel = "physics/internal/kernel"
	fresh := t.TempDir()
	run(t, kernel+"/gen", nil, "go", "run", ".", "-dir", fresh)
	files, err := os.ReadDir(fresh)
	if err != nil || len(files) == 0 {
		t.Fatalf("nothing was generated: %v", err)
	}
	for _, file := range files {
		want, _ := os.ReadFile(filepath.Join(fresh, file.Name()))
		if got, err := os.ReadFile(filepath.Join(kernel, file.Name())); err != nil || string(got) != string(want) {
			t.Errorf("%s is out of date: run make generate", file.Name())
		}
	}
}
