package vet

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

const (
	physicsPath = "github.com/retrace/retrace/physics"
	renderPath  = "github.com/retrace/retrace/render"
	ebitenPath  = "github.com/hajimehoshi/ebiten/v2"
)

// role is how a package is analyzed.
type role int

const (
	game   role = iota // its source is searched for traps
	engine             // it has no traps, and is searched for the functions that change a world
	opaque             // it is known only by the names of its functions
)

func roleOf(pass *analysis.Pass) role {
	path := pass.Pkg.Path()
	firstElement, _, _ := strings.Cut(path, "/")
	inModule := pass.Module != nil && pass.Module.Path != ""
	isStandard := !inModule && !strings.Contains(firstElement, ".") && path != "command-line-arguments"
	switch {
	case isStandard || within(path, ebitenPath) || within(path, renderPath):
		return opaque
	case within(path, physicsPath+"/geom") || within(path, physicsPath+"/geom3d"):
		return game // their small functions are inlined, so a game's products reach their sums
	case isEngine(path):
		return engine
	}
	return game
}

func isEngine(path string) bool { return within(path, physicsPath) }

// within reports whether a package is another, or lies below it.
func within(path, root string) bool { return strings.HasPrefix(path+"/", root+"/") }

// pathOf returns the path of an object's package, or "" for one that is built in.
func pathOf(o types.Object) string {
	if o == nil || o.Pkg() == nil {
		return ""
	}
	return o.Pkg().Path()
}

// typeName returns the declaration of a named type, or of the one that a pointer points to. It is nil for any other.
func typeName(t types.Type) types.Object {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Obj()
	}
	return nil
}

// nameOf returns a name such as "Sin", or "Rand.Perm" for a method.
func nameOf(o types.Object) string {
	if f, ok := o.(*types.Func); ok && f.Signature().Recv() != nil {
		if receiver := typeName(f.Signature().Recv().Type()); receiver != nil {
			return receiver.Name() + "." + o.Name()
		}
	}
	return o.Name()
}

// qualifiedName is [nameOf] with the name of the package before it.
func qualifiedName(o types.Object) string { return o.Pkg().Name() + "." + nameOf(o) }

// takes reports whether a function has a receiver or a parameter of a named type that passes a test.
func takes(signature *types.Signature, test func(typeName types.Object) bool) bool {
	variables := slices.Collect(signature.Params().Variables())
	if signature.Recv() != nil {
		variables = append(variables, signature.Recv())
	}
	return slices.ContainsFunc(variables, func(v *types.Var) bool {
		name := typeName(v.Type())
		return name != nil && test(name)
	})
}

func isFrame(name types.Object) bool {
	return pathOf(name) == physicsPath+"/rollback" && name.Name() == "Frame"
}

// isCanvas reports whether a type is something to draw on.
func isCanvas(name types.Object) bool {
	switch pathOf(name) {
	case ebitenPath, "image/draw":
		return name.Name() == "Image"
	case "image":
		return name.Name() == "RGBA" || name.Name() == "NRGBA"
	case renderPath, renderPath + "/render3d":
		return name.Name() == "List"
	}
	return false
}

// onlyShows reports whether all that a function is given goes to people, and never back to the game.
func onlyShows(f *types.Func) bool {
	switch pathOf(f) {
	case "log", "log/slog":
		return true
	case "fmt":
		return strings.HasPrefix(f.Name(), "Print") || strings.HasPrefix(f.Name(), "Fprint") || f.Name() == "Errorf"
	case physicsPath + "/recording":
		return slices.Contains([]string{"Recorder.Draw", "Recorder.Note", "Recorder.Value"}, nameOf(f))
	}
	return false
}

// isPlainData reports whether a value holds only numbers and text, and so passes on what computed it and nothing more.
func isPlainData(t types.Type) bool {
	const deepest = 6 // a type may hold a slice of itself
	return isPlainWithin(t, deepest)
}

func isPlainWithin(t types.Type, depth int) bool {
	if depth == 0 {
		return false
	}
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Kind() != types.UnsafePointer
	case *types.Array:
		return isPlainWithin(t.Elem(), depth-1)
	case *types.Slice:
		return isPlainWithin(t.Elem(), depth-1)
	case *types.Map:
		return isPlainWithin(t.Elem(), depth-1)
	case *types.Struct:
		for field := range t.Fields() {
			if !isPlainWithin(field.Type(), depth-1) {
				return false
			}
		}
		return true
	}
	return false
}

// holdsFunctions reports whether a type is a function, or a table of them.
func holdsFunctions(t types.Type) bool {
	if table, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		t = table.Elem()
	}
	_, ok := t.Underlying().(*types.Signature)
	return ok
}
