package panel

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

const module = "github.com/retrace/retrace/"

// The panels must serve every engine unchanged. So no expression in them is a world, or hands
// one out through an exported field or a signature, and no viewport is among their imports.
func TestPanelsTakeNoWorld(t *testing.T) {
	exports := dependencies(t)
	for path := range exports {
		if strings.HasPrefix(path, module+"testbed/view") {
			t.Errorf("the panels depend on %s", path)
		}
	}

	files := token.NewFileSet()
	reported := map[int]bool{} // by the offset of a line, so that each is reported once
	for expression, found := range typeCheck(t, files, exports).Types {
		at := files.Position(expression.Pos())
		line := int(expression.Pos()) - at.Column
		if holdsWorld(found.Type) && !reported[line] {
			reported[line] = true
			t.Errorf("%s: %s is or holds a world", at, types.ExprString(expression))
		}
	}
}

// holdsWorld reports whether a type is a world, or has one as an element, an exported field,
// a parameter or a result. It does not look through a field's own fields.
func holdsWorld(t types.Type) bool {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if fields, ok := t.Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			// A scene's callbacks take a world. To use one is an expression of its own, and is caught there.
			_, isCallback := field.Type().Underlying().(*types.Signature)
			if field.Exported() && !isCallback && mentionsWorld(field.Type()) {
				return true
			}
		}
	}
	return mentionsWorld(t)
}

func mentionsWorld(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		name := t.Obj()
		isOurs := name.Pkg() != nil && strings.HasPrefix(name.Pkg().Path(), module+"physics")
		return isOurs && (name.Name() == "World" || name.Name() == "AnyWorld")
	case interface{ Elem() types.Type }: // a pointer, a slice, an array, a map or a channel
		return mentionsWorld(t.Elem())
	case *types.Signature:
		return mentionsWorld(t.Params()) || mentionsWorld(t.Results())
	case *types.Tuple:
		for v := range t.Variables() {
			if mentionsWorld(v.Type()) {
				return true
			}
		}
	}
	return false
}

// dependencies returns, by import path, the compiled files of all that the package depends on.
func dependencies(t *testing.T) map[string]string {
	exports := map[string]string{}
	for line := range strings.Lines(goList(t, "-deps", "-export", "-f", "{{.ImportPath}} {{.Export}}")) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = file
	}
	return exports
}

func typeCheck(t *testing.T, files *token.FileSet, exports map[string]string) *types.Info {
	var sources []*ast.File
	for _, name := range strings.Fields(goList(t, "-f", `{{join .GoFiles " "}}`)) {
		source, err := parser.ParseFile(files, name, nil, 0)
		check(t, err)
		sources = append(sources, source)
	}
	open := func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) }
	config := types.Config{Importer: importer.ForCompiler(files, "gc", open)}
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	_, err := config.Check("panel", files, sources, info)
	check(t, err)
	if len(info.Types) == 0 {
		t.Fatal("no source was checked")
	}
	return info
}

func goList(t *testing.T, args ...string) string {
	t.Helper()
	command := exec.Command("go", append([]string{"list"}, args...)...)
	command.Stderr = t.Output()
	output, err := command.Output()
	check(t, err)
	return string(output)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
