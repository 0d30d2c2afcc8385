package vet

import (
	"go/ast"
	"slices"
)

// referencesThatChoose lists what picks an object from a table, as the index does in enemies[i].Hit().
func (g *graph) referencesThatChoose(e ast.Expr) (list []reference) {
	ast.Inspect(e, func(syntax ast.Node) bool {
		if entry, ok := syntax.(*ast.IndexExpr); ok {
			list = append(list, g.referencesIn(entry.Index)...)
		}
		_, isLiteral := syntax.(*ast.FuncLit)
		return !isLiteral
	})
	return list
}

// referencesThatDecide lists what the statements around a call go by, and the guards before it. It stops at the
// first block that also steps a world: whatever decides on that block is the main loop, which may read the clock.
func (g *graph) referencesThatDecide(call *ast.CallExpr, enclosing []ast.Node) (list []reference) {
	for _, outer := range slices.Backward(enclosing) {
		for _, statement := range slices.Backward(statementsOf(outer)) {
			if g.steps(statement) {
				return list
			}
			if guard, ok := statement.(*ast.IfStmt); ok && guard.End() <= call.Pos() && leaves(guard.Body) {
				list = append(list, g.referencesIn(guard.Cond)...)
			}
		}
		if h, found := g.hazardOfStatement(outer); found && !g.excuses.cover(outer.Pos()) {
			list = append(list, g.trapAt(outer.Pos(), h))
		}
		for _, condition := range conditionsOf(outer) {
			if condition != nil {
				list = append(list, g.referencesIn(condition)...)
			}
		}
	}
	return list
}

// statementsOf returns the statements that a block or a case runs in turn.
func statementsOf(syntax ast.Node) []ast.Stmt {
	switch s := syntax.(type) {
	case *ast.BlockStmt:
		return s.List
	case *ast.CaseClause:
		return s.Body
	case *ast.CommClause:
		return s.Body
	}
	return nil
}

// conditionsOf returns the expressions that decide whether a statement's body runs. Some may be nil.
func conditionsOf(syntax ast.Node) []ast.Expr {
	switch s := syntax.(type) {
	case *ast.IfStmt:
		return []ast.Expr{s.Cond}
	case *ast.ForStmt:
		return []ast.Expr{s.Cond}
	case *ast.RangeStmt:
		return []ast.Expr{s.X}
	case *ast.SwitchStmt:
		return []ast.Expr{s.Tag}
	case *ast.CaseClause:
		return s.List
	}
	return nil
}

// steps reports whether a statement has a call that steps a world. A case does not count, since it runs in place of its neighbors.
func (g *graph) steps(statement ast.Stmt) bool {
	switch statement.(type) {
	case *ast.CaseClause, *ast.CommClause:
		return false
	}
	for syntax := range ast.Preorder(statement) {
		if call, ok := syntax.(*ast.CallExpr); ok && g.effectOfCall(call).Steps {
			return true
		}
	}
	return false
}

// leaves reports whether a block ends with a jump.
func leaves(block *ast.BlockStmt) bool {
	if len(block.List) == 0 {
		return false
	}
	switch block.List[len(block.List)-1].(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return true
	}
	return false
}
