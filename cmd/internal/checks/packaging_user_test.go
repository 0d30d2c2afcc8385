//go:build packages

package checks

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
)

const atThisVersion = "@v" + physics.Version

// user is the environment of someone who has no checkout, and whose go command gets Retrace from a git URL.
type user []string

func newUser(t *testing.T, repository string) user {
	settings := strings.Split(run(t, ".", nil, "go", "env", "GOMODCACHE", "GOPROXY", "GOFLAGS"), "\n")
	library := strings.TrimSuffix(module, "/")
	// A module cache of its own keeps this version out of the real one. With -trimpath, the build cache
	// does not mind where that is, and so has the packages that the archive was built from.
	return append(user{
		"GOMODCACHE=" + t.TempDir(), "GOFLAGS=-modcacherw -trimpath " + settings[2], "GOWORK=off", "CGO_ENABLED=0",
		"GOPRIVATE=" + path.Dir(library), "GOSUMDB=off",
		"GOPROXY=file://" + filepath.Join(settings[0], "cache", "download") + "," + strings.TrimSuffix(settings[1], ",direct"),
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url." + repository + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + library,
	}, gitOnly...)
}

func (u user) with(variable string) user { return append(slices.Clone(u), variable) }

// types runs some command lines in a folder, and returns what the last one prints.
func (u user) types(t *testing.T, dir string, lines ...string) (output string) {
	t.Helper()
	for _, line := range lines {
		output = run(t, dir, u, strings.Fields(line)...)
	}
	return output
}

// newGame returns the folder of a new module that has a program.
func (u user) newGame(t *testing.T, program string) string {
	game := t.TempDir()
	must(t, os.WriteFile(filepath.Join(game, "main.go"), []byte(program), 0o644))
	u.types(t, game, "go mod init mygame")
	return game
}

// The subtests share one repository and one module cache, so each module is fetched once.
func TestPackagedModulesServeAUser(t *testing.T) {
	u := newUser(t, publish(t))
	t.Run("the programs install", u.installsThePrograms)
	t.Run("retrace is a tool of a game's module", u.runsRetraceAsATool)
	t.Run("the README's program needs no cgo or graphics", u.runsTheReadmesProgram)
	t.Run("Getting started", func(t *testing.T) { u.follows(t, "getting-started.md") })
	t.Run("Getting started in 3D", func(t *testing.T) { u.follows(t, "getting-started-3d.md") })
	t.Run("a game of the first release upgrades", u.upgradesAGame)
	t.Run("the module webrtc and its server", u.playsByRoomCode)
	t.Run("the debug panel builds", u.buildsTheDebugPanel)
}

// A replace or an exclude directive in go.mod would make these installs fail.
func (u user) installsThePrograms(t *testing.T) {
	bin := t.TempDir()
	u.with("GOBIN="+bin).types(t, bin,
		"go install "+module+"cmd/retrace"+atThisVersion,
		"go install "+module+"cmd/testbed"+atThisVersion)
	doTheMainJob(t, bin)
}

// The command go tool ignores -trimpath, so this compiles retrace afresh.
func (u user) runsRetraceAsATool(t *testing.T) {
	game := u.newGame(t, readmeProgram(t))
	u.types(t, game, "go get -tool "+module+"cmd/retrace"+atThisVersion, "go tool retrace vet ./...")
	findADesync(t, game, "3D", "platformer3d", slices.Concat([]string{"env"}, u, []string{"go", "tool", "retrace"})...)
}

func (u user) runsTheReadmesProgram(t *testing.T) {
	game := u.newGame(t, readmeProgram(t))
	u.types(t, game, "go get "+module+"physics"+atThisVersion, "go run .")

	// With cgo on, a package that wants it says so.
	const format = `{{if not .Standard}}{{.ImportPath}}{{if .CgoFiles}} cgo{{end}}{{end}}`
	build := run(t, game, u.with("CGO_ENABLED=1"), "go", "list", "-deps", "-f", format, ".")
	unwanted := regexp.MustCompile(`ebiten|x/image|dialog|/render| cgo`)
	requirements := readFile(t, filepath.Join(game, "go.mod"))
	if !strings.Contains(build, module+"physics\n") || unwanted.MatchString(build+requirements) {
		t.Errorf("the game is built from:\n%s", build)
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
	for _, name := range []string{
		"fmt", "log", module + "physics", module + "physics/geom", module + "physics/recording",
		module + "physics/rollback",
	} {
		if strings.Contains(block[1], path.Base(name)+".") {
			program += fmt.Sprintf("import %q\n", name)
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

// manualPage returns the page of a name, in whichever folder of the manual it is.
func manualPage(t *testing.T, name string) string {
	pages := manualPages()
	i := slices.IndexFunc(pages, func(page string) bool { return path.Base(page) == name })
	if i < 0 {
		t.Fatalf("the manual has no page %s", name)
	}
	return readFile(t, pages[i])
}

// follows goes down a page in an empty folder. It types each go mod and go get, and runs each whole program.
// Any other code must find the packages that it names, with only what has been fetched by then.
func (u user) follows(t *testing.T, page string) {
	game := t.TempDir()
	packages := strings.Fields(run(t, ".", nil, "go", "list", "./physics/...", "./render/...", "github.com/hajimehoshi/ebiten/v2"))
	packages = slices.DeleteFunc(packages, func(name string) bool { return strings.Contains(name, "/internal/") })
	programs := 0
	for _, block := range regexp.MustCompile("(?ms)^```(sh|go)\n(.*?)^```").FindAllStringSubmatch(manualPage(t, page), -1) {
		code := block[2]
		switch {
		case block[1] == "sh":
			u.types(t, game, regexp.MustCompile(`(?m)^go (mod|get) [^#\n]*`).FindAllString(code, -1)...)
		case strings.HasPrefix(code, "package main"):
			programs++
			must(t, os.WriteFile(filepath.Join(game, "main.go"), []byte(code), 0o644))
			printed := u.types(t, game, "go run .")
			if !strings.Contains(code, "// "+printed) {
				t.Errorf("the program prints %q, which is in none of its comments", printed)
			}
		default:
			named := slices.DeleteFunc(slices.Clone(packages), func(name string) bool {
				return !regexp.MustCompile(`\b` + path.Base(strings.TrimSuffix(name, "/v2")) + `\.[A-Z]`).MatchString(code)
			})
			u.types(t, game, `go list -deps -f={{""}} `+strings.Join(named, " "))
		}
	}
	if programs == 0 {
		t.Error("the page has no whole program")
	}
}

// This game is built without -trimpath, as most are. Its call sites must then be told from the engine's frames,
// whose files are in the module cache. The command go tool has compiled the engine in that way already.
func (u user) upgradesAGame(t *testing.T) {
	game := t.TempDir()
	first := releases[0]
	must(t, os.CopyFS(game, os.DirFS(first.path("game"))))
	printed := u.with("GOFLAGS=-modcacherw").types(t, game, "go mod init mygame", "go mod tidy", "go run . "+t.TempDir())
	first.expectTheGamesOutput(t, printed)
}

func (u user) playsByRoomCode(t *testing.T) {
	game := u.newGame(t, `package main

import (
	"`+module+`physics/rollback"
	"`+module+`webrtc"
)

var _ rollback.Transport = (*webrtc.Room)(nil)

func main() {}
`)
	help := u.with("GOBIN="+game).types(t, game,
		"go get "+module+"physics/rollback"+atThisVersion,
		"go get "+module+"webrtc"+atThisVersion,
		"go build .",
		"go install "+module+"webrtc/cmd/retrace-signal"+atThisVersion,
		"./retrace-signal -help")
	if !strings.Contains(help, "-max-rooms") {
		t.Errorf("the server's help is:\n%s", help)
	}
}

func (u user) buildsTheDebugPanel(t *testing.T) {
	game := u.newGame(t, `package main

import "`+module+`render/debugpanel"

func main() { _ = new(debugpanel.Panel).Update() }
`)
	u.types(t, game,
		"go mod edit -replace github.com/ebitengine/debugui=github.com/ebitengine/debugui@v0.2.0", // as go.work does
		"go get "+module+"render/debugpanel"+atThisVersion,
		"go build .")
}
