package checks

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"strings"
	"testing"
)

// contextFile declares what the pages' code uses and does not show.
const contextFile = testdata + "manual.txt"

var (
	goBlock = regexp.MustCompile("(?ms)^[ \t]*```go\n(.*?)^[ \t]*```")
	unused  = regexp.MustCompile(`(declared|imported.*) and not used`)
)

// library is the packages that the manual may use, by path.
type library map[string]*types.Package

func manualLibrary(t *testing.T) library {
	l := library{}
	for _, pkg := range publicPackages(t, "./physics/...", "./render/...", "./webrtc", "./webrtc/signaling", "github.com/hajimehoshi/ebiten/v2",
		"bytes", "context", "encoding/json", "errors", "fmt", "image", "image/color", "log", "math", "net/http", "os", "testing", "time") {
		l[pkg.Path()] = pkg
	}
	return l
}

func (l library) Import(path string) (*types.Package, error) {
	if pkg, ok := l[path]; ok {
		return pkg, nil
	}
	return nil, fmt.Errorf("%s is not in manualLibrary", path)
}

// check type-checks some sources as one package. Fragments need not use all that they declare.
func (l library) check(sources []string, fragments bool) (problems []string) {
	positions := token.NewFileSet()
	var files []*ast.File
	for _, source := range sources {
		file, err := parser.ParseFile(positions, "", source, 0)
		if err != nil {
			return []string{err.Error()}
		}
		files = append(files, file)
	}
	config := types.Config{Importer: l, Error: func(err error) {
		if !fragments || !unused.MatchString(err.Error()) {
			problems = append(problems, err.Error())
		}
	}}
	_, _ = config.Check("manual", positions, files, nil) // every error has gone to problems
	return problems
}

// checkPage returns what is wrong with a page's Go. A block is a whole program, some
// declarations that the page's other blocks can see, or the body of a function.
func (l library) checkPage(name, page, context string) (problems []string) {
	head := "package manual\n"
	for path := range l {
		head += fmt.Sprintf("import %q\n", path)
	}
	fragments := []string{head + context}
	for _, at := range goBlock.FindAllStringSubmatchIndex(page, -1) {
		block := page[at[2]:at[3]]
		code := fmt.Sprintf("//line %s:%d\n%s", name, 1+strings.Count(page[:at[2]], "\n"), block)
		_, notDeclarations := parser.ParseFile(token.NewFileSet(), "", head+code, 0)
		switch {
		case strings.HasPrefix(block, "package "):
			problems = append(problems, l.check([]string{code}, false)...)
		case notDeclarations == nil:
			fragments = append(fragments, head+code)
		default:
			fragments = append(fragments, head+"func _() error {\n"+code+"return nil\n}")
		}
	}
	return append(problems, l.check(fragments, true)...)
}

// contextOf returns the sections of the context file that are for a page, or for all.
func contextOf(t *testing.T, page string) (context string) {
	for _, section := range strings.Split(readFile(t, contextFile), "\n== ")[1:] {
		if name, code, _ := strings.Cut(section, "\n"); name == "all" || name == page {
			context += code
		}
	}
	return context
}

func TestTheCodeOfTheManualCompiles(t *testing.T) {
	l := manualLibrary(t)
	blocks := 0
	for _, name := range allPages() {
		page := readFile(t, name)
		found := len(goBlock.FindAllString(page, -1))
		blocks += found
		if found != strings.Count(page, "```go") {
			t.Errorf("%s has a block that is not closed, or not plainly marked as go", name)
		}
		for _, problem := range l.checkPage(name, page, contextOf(t, name)) {
			t.Errorf("%s (what a page takes as given goes in %s)", problem, contextFile)
		}
	}
	if blocks == 0 {
		t.Error("no code was found")
	}
}

func TestTheCheckOfTheManualReportsCodeThatIsWrong(t *testing.T) {
	l := manualLibrary(t)
	for code, want := range map[string]string{
		"w.Stride(1)":                         "page.md:4: w.Stride undefined",
		"w.Step(1.0 / 60)":                    "not enough arguments",
		"w.SetGravity(geom.Pos{})":            "cannot use geom.Pos{}",
		"n := 1; n := 2":                      "no new variables",
		"if w.Hash() > 0 {":                   "expected",
		"func f() { _ = physics.BodyDefn{} }": "undefined: physics.BodyDefn",
		"package main; import \"fmt\"":        "not used",
	} {
		got := l.checkPage("page.md", "Text.\n\n```go\n"+code+"\n```\n", contextOf(t, ""))
		if !strings.Contains(strings.Join(got, "\n"), want) {
			t.Errorf("%s gives %q, want %q", code, got, want)
		}
	}
}
