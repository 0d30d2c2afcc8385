//go:build packages

package checks

import (
	"bufio"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
)

// attempt returns all that a command prints, and its exit code.
func attempt(t *testing.T, dir string, env []string, command ...string) (string, int) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), env...)
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return string(output), cmd.ProcessState.ExitCode()
}

// display starts an X server of the test's own, and returns the variable that names it.
func display(t *testing.T) string {
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset")
	output, err := server.StdoutPipe()
	err = errors.Join(err, server.Start())
	if err != nil {
		t.Fatalf("%v (Debian: xvfb)", err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(output).ReadString('\n')
	must(t, err)
	return "DISPLAY=:" + strings.TrimSpace(number)
}

// doTheMainJob runs the two programs of a folder as a user would, in 2D and in 3D.
func doTheMainJob(t *testing.T, bin string) {
	retrace := filepath.Join(bin, "retrace")
	testbed := filepath.Join(bin, "testbed")
	for _, program := range []string{retrace, testbed} {
		if version := run(t, bin, nil, program, "-version"); !strings.Contains(version, physics.Version) {
			t.Errorf("the version is %q", version)
		}
	}
	screen := display(t)
	for _, c := range []struct{ world, scene string }{{"2D", "platformer"}, {"3D", "platformer3d"}} {
		t.Run(c.world, func(t *testing.T) {
			dir := t.TempDir()
			findADesync(t, dir, c.world, c.scene, retrace)
			var windows []image.Image
			for _, args := range []string{"-scene " + c.scene + " -step 30", "a.rtr -step 60", "a.rtr b.rtr"} {
				window := openWindow(t, dir, screen, testbed, args)
				if slices.ContainsFunc(windows, func(other image.Image) bool { return reflect.DeepEqual(window, other) }) {
					t.Errorf("testbed %s shows the same picture as the one before", args)
				}
				windows = append(windows, window)
			}
		})
	}
}

// findADesync records, verifies and compares two runs of a scene, which it leaves in a folder as a.rtr and b.rtr.
// Its last arguments are the command that starts retrace.
func findADesync(t *testing.T, dir, world, scene string, retrace ...string) {
	command := func(args string) []string { return slices.Concat(retrace, strings.Fields(args)) }
	run(t, dir, nil, command("record -steps 90 -o a.rtr -scene "+scene)...)
	run(t, dir, nil, command("record -steps 90 -o b.rtr -fault bodies@40 -scene "+scene)...)

	var info struct{ Dimensions int }
	var verdict struct {
		OK    bool
		Steps int
	}
	var report struct {
		Step int
		Call struct{ Site string }
	}
	comparison, code := attempt(t, dir, nil, command("diff a.rtr b.rtr -json")...)
	must(t,
		json.Unmarshal([]byte(run(t, dir, nil, command("info a.rtr -json")...)), &info),
		json.Unmarshal([]byte(run(t, dir, nil, command("verify a.rtr -json")...)), &verdict),
		// Progress may come before the report.
		json.Unmarshal([]byte(comparison[max(strings.Index(comparison, "{"), 0):]), &report))
	if fmt.Sprintf("%dD", info.Dimensions) != world || !verdict.OK || verdict.Steps != 90 {
		t.Errorf("the recording has %d dimensions, and verifying it gives %+v", info.Dimensions, verdict)
	}
	if code != 1 || report.Step != 40 || !strings.HasPrefix(report.Call.Site, "scenes/fault/") {
		t.Errorf("the comparison exits with %d:\n%s", code, comparison)
	}
}

// openWindow returns what the testbed's real window shows.
func openWindow(t *testing.T, dir, screen, testbed, args string) image.Image {
	t.Helper()
	file := filepath.Join(t.TempDir(), "window.png")
	command := append([]string{testbed, "-size", "1024x640", "-screenshot", file}, strings.Fields(args)...)
	said, code := attempt(t, dir, []string{screen}, command...)
	if code != 0 || strings.Contains(said, "in software") {
		t.Fatalf("testbed %s exits with %d:\n%s", args, code, said)
	}
	window, err := png.Decode(strings.NewReader(readFile(t, file)))
	must(t, err)

	// The world is in the middle, between the panels.
	colors := map[color.Color]bool{}
	for y := 150; y < 400; y++ {
		for x := 350; x < 650; x++ {
			colors[window.At(x, y)] = true
		}
	}
	if window.Bounds().Dx() != 1024 || len(colors) < 20 {
		t.Errorf("testbed %s shows %d colors in the middle of a window of %v", args, len(colors), window.Bounds().Size())
	}
	return window
}

func expectFloatingPanel(t *testing.T, bin string) {
	t.Helper()
	if built := run(t, bin, nil, "go", "version", "-m", "testbed"); !strings.Contains(built, "ebitengine/debugui") {
		t.Errorf("the testbed is built without debugui:\n%s", built)
	}
}

func TestPackagedArchiveWorksAwayFromTheCheckout(t *testing.T) {
	dist := t.TempDir()
	home := t.TempDir()
	run(t, ".", nil, "make", "dist", "ARGS=-o "+dist+" -only linux/"+runtime.GOARCH)
	name := "retrace-" + physics.Version + "-linux-" + runtime.GOARCH
	archive := filepath.Join(dist, name+".tar.gz")
	got := readFile(t, filepath.Join(dist, "SHA256SUMS"))
	want := fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256([]byte(readFile(t, archive))), name)
	if got != want {
		t.Errorf("the checksums are %q, want %q", got, want)
	}
	run(t, home, nil, "tar", "xzf", archive)
	bin := filepath.Join(home, name)
	for _, linked := range []string{"hajimehoshi/ebiten", "ebitengine/debugui"} {
		if !strings.Contains(readFile(t, filepath.Join(bin, "THIRD-PARTY.txt")), linked) {
			t.Errorf("the notices leave out %s", linked)
		}
	}
	if readme := readFile(t, filepath.Join(bin, "README.md")); !strings.Contains(readme, physics.Version+" for linux/") {
		t.Errorf("the README does not say what the archive is:\n%.500s", readme)
	}
	expectFloatingPanel(t, bin)
	doTheMainJob(t, bin)

	// The loader takes the first file of a library's name, and cannot load an empty one. Any file
	// that it could load in a library's place is emptied too.
	screen := display(t)
	for library, pkg := range map[string]string{
		"libX11.so.6":      "libx11-6",
		"libGL.so.1":       "libgl1",
		"libGLX_mesa.so.0": "libglx-mesa0",
	} {
		broken := t.TempDir()
		for _, file := range []string{
			library, regexp.MustCompile(`\.\d+$`).ReplaceAllString(library, ""), "libGLX_indirect.so.0",
			"libEGL.so.1", "libEGL.so",
		} {
			must(t, os.WriteFile(filepath.Join(broken, file), nil, 0o644))
		}
		said, _ := attempt(t, broken, []string{screen, "LD_LIBRARY_PATH=" + broken}, filepath.Join(bin, "testbed"),
			"-screenshot", "window.png")
		if !regexp.MustCompile(`apt install .*`+pkg).MatchString(said) || strings.Contains(said, "goroutine") {
			t.Errorf("without %s, the testbed says:\n%s", library, said)
		}
	}
}

// gitOnly keeps git to local folders, and to no settings but its own.
var gitOnly = []string{"GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1"}

// publish commits the checkout's files to a new repository, tags it, and returns its URL.
func publish(t *testing.T) string {
	repository := t.TempDir()
	must(t, filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		skipped := path == ".git" || path == "bin" || path == "dist"
		switch {
		case err != nil || skipped && !entry.IsDir():
			return err
		case skipped:
			return fs.SkipDir
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(repository, path), 0o755)
		}
		return os.WriteFile(filepath.Join(repository, path), []byte(readFile(t, path)), 0o644)
	}))
	for _, command := range []string{
		"init -q", "add .", "-c user.name=test -c user.email=test@example.invalid commit -qm test",
		"tag v" + physics.Version, "tag webrtc/v" + physics.Version,
	} {
		run(t, repository, gitOnly, strings.Fields("git "+command)...)
	}
	return "file://" + repository
}

func TestPackagedProgramsInstallFromAClone(t *testing.T) {
	clone := t.TempDir()
	bin := t.TempDir()
	run(t, clone, gitOnly, "git", "clone", "-q", publish(t), ".")
	run(t, clone, nil, "go", "build", "work")
	run(t, clone, []string{display(t)}, "make", "run", "ARGS=-screenshot "+filepath.Join(bin, "window.png"))
	run(t, clone, []string{"GOBIN=" + bin}, "make", "install")
	if changed := run(t, clone, gitOnly, "git", "status", "--porcelain"); changed != "" {
		t.Errorf("building has changed the clone:\n%s", changed)
	}
	must(t, os.RemoveAll(clone))
	expectFloatingPanel(t, bin)
	doTheMainJob(t, bin)
}
