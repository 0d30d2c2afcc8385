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
	if _, isMap := g.info.TypeOf(loop.X).Underlying().(*types.Map); !isMap {
		return false
	}
	readsNoEntry := loop.Key == nil
	return !readsNoEntry && !g.commutes(loop.Body, loop)
}

// commutes reports whether a statement in a loop over a map has one outcome in any order. It knows the usual
// cases: counting, deleting, copying to another map, and collecting what is sorted afterwards.
func (g *graph) commutes(statement ast.Stmt, loop *ast.RangeStmt) bool {
	switch s := statement.(type) {
	case nil:
		return true
	case *ast.BlockStmt:
		return !slices.ContainsFunc(s.List, func(inner ast.Stmt) bool { return !g.commutes(inner, loop) })
	case *ast.IfStmt:
		return s.Init == nil && !g.callsFunction(s.Cond) && g.commutes(s.Body, loop) && g.commutes(s.Else, loop)
	case *ast.BranchStmt:
		return s.Tok == token.CONTINUE && s.Label == nil
	case *ast.IncDecStmt:
		return g.isBasic(s.X, types.IsInteger)
	case *ast.ExprStmt:
		return g.callsBuiltin(s.X, "delete")
	case *ast.AssignStmt:
		return len(s.Lhs) == 1 && !g.callsFunction(s.Rhs[0]) && g.assignmentCommutes(s, loop)
	}
	return false
}

func (g *graph) assignmentCommutes(s *ast.AssignStmt, loop *ast.RangeStmt) bool {
	target := ast.Unparen(s.Lhs[0])
	entry, indexed := target.(*ast.IndexExpr)
	if indexed && g.objectOf(entry.Index) != nil && g.objectOf(entry.Index) == g.objectOf(loop.Key) {
		return true // each turn has an entry of its own
	}
	switch s.Tok {
	case token.ADD_ASSIGN, token.SUB_ASSIGN, token.OR_ASSIGN, token.AND_ASSIGN, token.XOR_ASSIGN:
		return g.isBasic(target, types.IsInteger)
	case token.ASSIGN:
		return g.callsBuiltin(s.Rhs[0], "append") && g.isSortedAfter(target, loop.End())
	}
	return false
}

func (g *graph) callsBuiltin(e ast.Expr, name string) bool {
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	return ok && typeutil.Callee(g.info, call) == types.Universe.Lookup(name)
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
