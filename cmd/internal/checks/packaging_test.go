//go:build packages

package checks

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"image/png"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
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

// findADesync does the two programs' main job in an empty folder.
func findADesync(t *testing.T, bin string) {
	dir := t.TempDir()
	retrace := filepath.Join(bin, "retrace")
	testbed := filepath.Join(bin, "testbed")
	for _, program := range []string{retrace, testbed} {
		if version := run(t, dir, nil, program, "-version"); !strings.Contains(version, physics.Version) {
			t.Errorf("the version is %q", version)
		}
	}
	run(t, dir, nil, retrace, "record", "-scene", "platformer", "-steps", "90", "-o", "a.rtr")
	run(t, dir, nil, retrace, "record", "-scene", "platformer", "-steps", "90", "-o", "b.rtr", "-fault", "bodies@40")
	run(t, dir, nil, retrace, "verify", "a.rtr")
	report, code := attempt(t, dir, nil, retrace, "diff", "a.rtr", "b.rtr", "-json")
	if code != 1 || !regexp.MustCompile(`"step": ?40\b`).MatchString(report) {
		t.Errorf("the comparison exits with %d:\n%s", code, report)
	}

	said, code := attempt(t, dir, []string{display(t)}, testbed, "-screenshot", "window.png", "a.rtr", "b.rtr")
	if code != 0 || strings.Contains(said, "in software") {
		t.Fatalf("the window exits with %d:\n%s", code, said)
	}
	picture, err := png.DecodeConfig(strings.NewReader(readFile(t, filepath.Join(dir, "window.png"))))
	must(t, err)
	if picture.Width < 1000 {
		t.Errorf("the window is %d wide", picture.Width)
	}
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
	expectFloatingPanel(t, bin)
	findADesync(t, bin)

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
	findADesync(t, bin)
}

// libraryPath is the module's path.
var libraryPath = strings.TrimSuffix(module, "/")

// asAUser returns an environment in which the go command gets this module from a repository.
func asAUser(t *testing.T, repository string) []string {
	settings := strings.Split(strings.TrimSpace(run(t, ".", nil, "go", "env", "GOMODCACHE", "GOPROXY")), "\n")
	// A module cache of its own keeps this version out of the user's.
	return append([]string{
		"GOMODCACHE=" + t.TempDir(), "GOFLAGS=-modcacherw", "GOWORK=off", "CGO_ENABLED=0",
		"GOPRIVATE=" + libraryPath, "GOSUMDB=off",
		"GOPROXY=file://" + filepath.Join(settings[0], "cache", "download") + "," + settings[1],
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url." + repository + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + libraryPath,
	}, gitOnly...)
}

// A replace or an exclude directive in go.mod would make this install fail.
func TestPackagedProgramsInstallAtACommit(t *testing.T) {
	repository := publish(t)
	bin := t.TempDir()
	commit, _, _ := strings.Cut(run(t, bin, gitOnly, "git", "ls-remote", repository, "HEAD"), "\t")
	run(t, bin, append(asAUser(t, repository), "GOBIN="+bin), "go", "install", module+"cmd/retrace@"+commit,
		module+"cmd/testbed@"+commit)
	findADesync(t, bin)
}

func TestPackagedWebRTCServesAnotherModuleAndItsServerInstalls(t *testing.T) {
	repository := publish(t)
	game := t.TempDir()
	env := append(asAUser(t, repository), "GOBIN="+game)
	commit, _, _ := strings.Cut(run(t, game, gitOnly, "git", "ls-remote", repository, "HEAD"), "\t")
	const program = `package main

import (
	"` + module + `physics/rollback"
	"` + module + `webrtc"
)

var _ rollback.Transport = (*webrtc.Room)(nil)

func main() {}
`
	must(t, os.WriteFile(filepath.Join(game, "main.go"), []byte(program), 0o644))
	for _, command := range []string{
		"install " + module + "webrtc/cmd/retrace-signal@" + commit,
		"mod init example.invalid/game",
		"mod edit -require " + libraryPath + "@v" + physics.Version,
		"get " + module + "webrtc@v" + physics.Version,
		"mod tidy",
		"build .",
	} {
		run(t, game, env, strings.Fields("go "+command)...)
	}
	if help := run(t, game, nil, filepath.Join(game, "retrace-signal"), "-help"); !strings.Contains(help, "-max-rooms") {
		t.Errorf("the server's help is:\n%s", help)
	}
}

func TestPackagedDebugPanelBuildsInAnotherModule(t *testing.T) {
	game := t.TempDir()
	env := asAUser(t, publish(t))
	const program = `package main

import "` + module + `render/debugpanel"

func main() { _ = new(debugpanel.Panel).Update() }
`
	must(t, os.WriteFile(filepath.Join(game, "main.go"), []byte(program), 0o644))
	for _, command := range []string{
		"mod init example.invalid/game",
		"mod edit -require " + libraryPath + "@v" + physics.Version,
		"mod edit -replace github.com/ebitengine/debugui=github.com/ebitengine/debugui@v0.2.0", // as go.work does
		"mod tidy",
		"build .",
	} {
		run(t, game, env, strings.Fields("go "+command)...)
	}
}

// readmeProgram returns the README's first piece of Go as a program that fails on an error.
func readmeProgram(t *testing.T) string {
	block := regexp.MustCompile("(?s)```go\n(.*?)```").FindStringSubmatch(readFile(t, "README.md"))
	if block == nil {
		t.Fatal("the README has no Go")
	}
	if strings.HasPrefix(block[1], "package main") {
		return block[1]
	}
	program := "package main\n"
	body := ""
	for _, path := range []string{
		"fmt", "log", module + "physics", module + "physics/geom", module + "physics/recording",
		module + "physics/rollback",
	} {
		if strings.Contains(block[1], filepath.Base(path)+".") {
			program += fmt.Sprintf("import %q\n", path)
		}
	}
	assignsErr := regexp.MustCompile(`^(\w+, )?err :?= .*\)\s*(//.*)?\n`)
	for line := range strings.Lines(block[1]) {
		body += line
		if assignsErr.MatchString(line) {
			body += "if err != nil { panic(err) }\n"
		}
	}
	return program + "func main() {\n" + body + "}\n"
}

func TestPackagedLibraryServesAnotherModuleWithoutCgoOrGraphics(t *testing.T) {
	game := t.TempDir()
	env := asAUser(t, publish(t))
	must(t, os.WriteFile(filepath.Join(game, "main.go"), []byte(readmeProgram(t)), 0o644))
	for _, command := range []string{
		"mod init example.invalid/game", "mod edit -require " + libraryPath + "@v" + physics.Version,
		"mod tidy", "run .",
	} {
		run(t, game, env, strings.Fields("go "+command)...)
	}
	// With cgo on, a package that wants it says so.
	const format = `{{if not .Standard}}{{.ImportPath}}{{if .CgoFiles}} cgo{{end}}{{end}}`
	build := run(t, game, append(env, "CGO_ENABLED=1"), "go", "list", "-deps", "-f", format, ".")
	unwanted := regexp.MustCompile(`ebiten|x/image|dialog|/render| cgo`)
	requirements := readFile(t, filepath.Join(game, "go.mod"))
	if !strings.Contains(build, module+"physics\n") || unwanted.MatchString(build+requirements) {
		t.Errorf("the game is built from:\n%s", build)
	}
}
