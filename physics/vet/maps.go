package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// sortCall is a call that puts a slice in order.
type sortCall struct {
	pos   token.Pos
	slice types.Object
}

// noteSort remembers what a call sorts, if it does.
func (g *graph) noteSort(call *ast.CallExpr) {
	f := typeutil.StaticCallee(g.info, call)
	if f == nil || len(call.Args) == 0 {
		return
	}
	sorts := pathOf(f) == "slices" && strings.HasPrefix(f.Name(), "Sort") ||
		pathOf(f) == "sort" && !strings.Contains(f.Name(), "Sorted") && !strings.HasPrefix(f.Name(), "Search")
	if !sorts {
		return
	}
	argument := ast.Unparen(call.Args[0])
	if inner, ok := argument.(*ast.CallExpr); ok && len(inner.Args) == 1 {
		g.sortedAtOnce[inner.Fun] = true // slices.Sorted(maps.Keys(m))
		argument = inner.Args[0]         // sort.Sort(byName(list))
	}
	if slice := g.objectOf(argument); slice != nil {
		g.sorts = append(g.sorts, sortCall{call.Pos(), slice})
	}
}

// isSortedAfter reports whether the function that holds a place sorts a slice after it.
func (g *graph) isSortedAfter(slice ast.Expr, pos token.Pos) bool {
	object := g.objectOf(slice)
	return slices.ContainsFunc(g.sorts, func(s sortCall) bool {
		return s.slice == object && s.pos > pos && g.declarationAt(s.pos) == g.declarationAt(pos)
	})
}

// noteCollected excuses "keys := slices.Collect(maps.Keys(m))" if the keys are then sorted.
func (g *graph) noteCollected(assign *ast.AssignStmt) {
	if len(assign.Rhs) != 1 || !g.isSortedAfter(assign.Lhs[0], assign.Pos()) {
		return
	}
	for node := range ast.Preorder(assign.Rhs[0]) {
		if call, ok := node.(*ast.CallExpr); ok {
			g.sortedAtOnce[call.Fun] = true
		}
	}
}

// dependsOnMapOrder reports whether a loop ranges over a map, and may give another result in another order.
func (g *graph) dependsOnMapOrder(loop *ast.RangeStmt) bool {
	readsNoEntry := loop.Key == nil
	if readsNoEntry || !isMap(g.info.TypeOf(loop.X)) {
		return false
	}
	l := mapLoop{graph: g, loop: loop, updates: map[*types.Var]update{}}
	return !l.commutes(loop.Body) || l.turnsInterfere()
}

// isMap reports whether a type is a map, or a type parameter that stands for one.
func isMap(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Map:
		return true
	case *types.Interface:
		return slices.ContainsFunc(slices.Collect(t.EmbeddedTypes()), isMap)
	case *types.Union:
		return isMap(t.Term(0).Type())
	}
	return false
}

// callsFunction reports whether an expression has a call that is no conversion and not built in.
func (g *graph) callsFunction(e ast.Expr) bool {
	for node := range ast.Preorder(e) {
		if call, ok := node.(*ast.CallExpr); ok && !g.info.Types[call.Fun].IsType() && !g.info.Types[call.Fun].IsBuiltin() {
			return true
		}
	}
	return false
}

func (g *graph) isBasic(e ast.Expr, class types.BasicInfo) bool {
	basic, ok := g.info.TypeOf(e).Underlying().(*types.Basic)
	return ok && basic.Info()&class != 0
}
