package checks

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

// sideEffectsInHeaders returns the lines of the if and switch statements whose headers
// begin with a statement other than a short variable declaration.
func sideEffectsInHeaders(t *testing.T, path, source string) (lines []int) {
	t.Helper()
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, path, source, parser.SkipObjectResolution)
	must(t, err)
	for node := range ast.Preorder(file) {
		var first ast.Stmt
		switch statement := node.(type) {
		case *ast.IfStmt:
			first = statement.Init
		case *ast.SwitchStmt:
			first = statement.Init
		case *ast.TypeSwitchStmt:
			first = statement.Init
		}
		assignment, assigns := first.(*ast.AssignStmt)
		declares := assigns && assignment.Tok == token.DEFINE
		if first != nil && !declares {
			lines = append(lines, positions.Position(first.Pos()).Line)
		}
	}
	return lines
}

// A reader takes a header for a test, and so misses a write that is in it.
func TestNoIfOrSwitchHasASideEffectInItsHeader(t *testing.T) {
	var checked []string
	err := fs.WalkDir(os.DirFS("."), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (path == ".git" || path+"/" == firstRelease):
			return fs.SkipDir
		case strings.HasSuffix(path, ".go"):
			checked = append(checked, path)
			for _, line := range sideEffectsInHeaders(t, path, readFile(t, path)) {
				t.Errorf("%s:%d: put the header's first statement on a line of its own", path, line)
			}
		}
		return nil
	})
	must(t, err)
	if nested := "physics/internal/simd/gen/main.go"; !slices.Contains(checked, nested) {
		t.Errorf("%d files were checked, but not %s", len(checked), nested)
	}
}

func TestTheCheckOfHeadersRefusesAllButDeclarations(t *testing.T) {
	for statement, wantRefused := range map[string]bool{
		"if ok {}":                        false,
		"if err := f(); err != nil {}":    false,
		"switch n := f(); n {}":           false,
		"switch v := x.(type) {}":         false,
		"for i = 0; i < n; i++ {}":        false,
		"if err = f(); err != nil {}":     true,
		"if n++; n > 1 {}":                true,
		"if n += 2; n > 1 {}":             true,
		"if f(); ok {}":                   true,
		"if c <- 1; ok {}":                true,
		"if ok {} else if n = 1; ok {}":   true,
		"switch n = f(); n {}":            true,
		"switch n = f(); x.(type) {}":     true,
		"go func() { if n = 1; ok {} }()": true,
	} {
		lines := sideEffectsInHeaders(t, "sample.go", "package p\nfunc _() {\n"+statement+"\n}")
		if refused := slices.Equal(lines, []int{3}); refused != wantRefused {
			t.Errorf("%s is refused on the lines %v", statement, lines)
		}
	}
}
