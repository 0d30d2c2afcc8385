package enginetest_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	state2d "github.com/retrace/retrace/physics/internal/dim2/state"
	state3d "github.com/retrace/retrace/physics/internal/dim3/state"
)

// Go has no read-only pointers, so this test stands in for them. It sees what one function does with the
// rows that it has looked up. The random walks find a row that is written by a function it was handed to.

// writeFinder finds assignments to rows that were not taken for editing.
type writeFinder struct {
	state    reflect.Type    // the struct that has the tables
	readOnly map[string]bool // the variables that point into such a row
	found    []token.Pos
}

func (f *writeFinder) isTable(e ast.Expr) bool {
	selector, ok := e.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	field, isField := f.state.FieldByName(selector.Sel.Name)
	return isField && strings.HasPrefix(field.Type.Name(), "Table[")
}

// isReadOnly reports whether an expression leads into a row that was not taken for editing.
func (f *writeFinder) isReadOnly(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.Ident:
		return f.readOnly[e.Name]
	case *ast.SelectorExpr:
		readsTable := f.isTable(e.X) && (e.Sel.Name == "Rows" || e.Sel.Name == "At")
		return readsTable || f.isReadOnly(e.X)
	case *ast.CallExpr:
		method, ok := e.Fun.(*ast.SelectorExpr)
		return ok && (method.Sel.Name == "At" && f.isTable(method.X) || method.Sel.Name == "Find" && f.isReadOnly(e.Args[0]))
	case *ast.IndexExpr:
		return f.isReadOnly(e.X)
	case *ast.StarExpr:
		return f.isReadOnly(e.X)
	case *ast.UnaryExpr:
		return f.isReadOnly(e.X)
	}
	return false
}

// isPointer tells a row from a copy of one, or of one of its fields.
func isPointer(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.CallExpr:
		return true
	case *ast.UnaryExpr:
		return e.Op == token.AND
	}
	return false
}

func (f *writeFinder) checkTarget(target ast.Expr) {
	if _, isVariable := target.(*ast.Ident); !isVariable && f.isReadOnly(target) {
		f.found = append(f.found, target.Pos())
	}
}

func (f *writeFinder) visit(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.FuncDecl:
		f.readOnly = map[string]bool{}
	case *ast.IncDecStmt:
		f.checkTarget(n.X)
	case *ast.AssignStmt:
		for i, target := range n.Lhs {
			f.checkTarget(target)
			if variable, ok := target.(*ast.Ident); ok && len(n.Lhs) == len(n.Rhs) && f.readOnly != nil {
				f.readOnly[variable.Name] = isPointer(n.Rhs[i]) && f.isReadOnly(n.Rhs[i])
			}
		}
	}
	return true
}

// unmarkedWrites returns the places of those in a file.
func unmarkedWrites(t *testing.T, state reflect.Type, path string, source []byte) (places []string) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, source, 0)
	if err != nil {
		t.Fatal(err)
	}
	f := writeFinder{state: state}
	ast.Inspect(file, f.visit)
	for _, at := range f.found {
		places = append(places, files.Position(at).String())
	}
	return places
}

func TestRowsAreWrittenOnlyThroughEdit(t *testing.T) {
	checkWrites(t, "../dim2", reflect.TypeFor[state2d.State]())
	checkWrites(t, "../dim3", reflect.TypeFor[state3d.State]())
}

func checkWrites(t *testing.T, folder string, state reflect.Type) {
	paths, err := filepath.Glob(folder + "/*/*.go")
	if err != nil || len(paths) < 100 {
		t.Fatalf("%d files were found: %v", len(paths), err)
	}
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, place := range unmarkedWrites(t, state, path, source) {
			t.Errorf("%s: this write leaves no mark; take the row with Edit", place)
		}
	}
}

func TestTheSearchForUnmarkedWritesFindsEachForm(t *testing.T) {
	for body, want := range map[string]int{
		"s.Bodies.At(i).Spin = 1":                            1,
		"s.Bodies.Rows[i].Velocity.X++":                      1,
		"row := s.Shapes.At(i); row.Group = 1":               1,
		"fat := &s.Shapes.At(i).FatAABB; *fat = other":       1,
		"row := pool.Find(s.Joints.Rows, id); row.Angle = 0": 1,
		"s.Hits.Rows = s.Hits.Rows[:0]":                      1,
		"row := s.Shapes.Edit(i); row.Group = 1":             0,
		"row := s.Bodies.Rows[i]; row.Spin = 1":              0,
	} {
		if got := unmarkedWrites(t, reflect.TypeFor[state2d.State](), "sample.go", []byte("package p; func f() {"+body+"}")); len(got) != want {
			t.Errorf("%s: %d writes are found, want %d", body, len(got), want)
		}
	}
}
