package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// mapLoop judges whether a loop over a map has one outcome in any order. That is so if it updates each variable
// in one way whose order does not matter, as counting is, and no turn reads what another has updated.
type mapLoop struct {
	*graph
	loop    *ast.RangeStmt
	updates map[*types.Var]update
	reads   []ast.Expr
	returns int // how many return statements it has
}

// update names a way to change a variable, such as "+=", "max" or "= true".
type update string

// ownEntry changes only what belongs to the present turn.
const ownEntry update = "own entry"

// commutes reports whether a statement is of a kind whose order does not matter, and notes what it reads and updates.
func (l *mapLoop) commutes(statement ast.Stmt) bool {
	switch s := statement.(type) {
	case nil:
		return true
	case *ast.BlockStmt:
		return !slices.ContainsFunc(s.List, func(inner ast.Stmt) bool { return !l.commutes(inner) })
	case *ast.IfStmt:
		return l.commutes(s.Init) && l.read(s.Cond) && l.commutes(s.Body) && l.commutes(s.Else)
	case *ast.BranchStmt:
		return s.Tok == token.CONTINUE && s.Label == nil
	case *ast.ReturnStmt:
		l.returns++
		return !slices.ContainsFunc(s.Results, func(e ast.Expr) bool { return !l.isConstant(e) })
	case *ast.IncDecStmt:
		if l.isOwn(s.X) {
			return l.update(s.X, ownEntry)
		}
		return l.isBasic(s.X, types.IsInteger) && l.update(s.X, "+=")
	case *ast.ExprStmt:
		name, arguments := l.builtinCall(s.X)
		if name != "delete" || len(arguments) != 2 {
			return false
		}
		if l.names(arguments[1], l.loop.Key) {
			return l.update(arguments[0], ownEntry)
		}
		return l.read(arguments[1]) && l.update(arguments[0], "delete")
	case *ast.AssignStmt:
		if s.Tok == token.DEFINE {
			return l.read(s.Rhs...)
		}
		return len(s.Lhs) == 1 && l.assignmentCommutes(s.Lhs[0], s.Tok, s.Rhs[0])
	}
	return false
}

func (l *mapLoop) assignmentCommutes(target ast.Expr, operator token.Token, value ast.Expr) bool {
	if l.isOwn(target) {
		return l.read(value) && l.update(target, ownEntry)
	}
	switch operator {
	case token.ADD_ASSIGN, token.SUB_ASSIGN:
		return l.isBasic(target, types.IsInteger) && l.read(value) && l.update(target, "+=")
	case token.OR_ASSIGN, token.AND_ASSIGN, token.XOR_ASSIGN:
		return l.read(value) && l.update(target, update(operator.String()))
	case token.ASSIGN:
		if l.isConstant(value) {
			return l.update(target, update("= "+types.ExprString(value)))
		}
		name, arguments := l.builtinCall(value)
		gathers := name == "min" || name == "max" || name == "append" && l.isSortedAfter(target, l.loop.End())
		return gathers && types.ExprString(arguments[0]) == types.ExprString(target) && l.read(arguments[1:]...) && l.update(target, update(name))
	}
	return false
}

// read notes expressions that the loop reads. It reports whether they are free of calls, which may do anything.
func (l *mapLoop) read(expressions ...ast.Expr) bool {
	l.reads = append(l.reads, expressions...)
	return !slices.ContainsFunc(expressions, l.callsFunction)
}

// update notes a change, and reports whether the loop changes that variable in no other way.
func (l *mapLoop) update(target ast.Expr, how update) bool {
	if entry, ok := ast.Unparen(target).(*ast.IndexExpr); ok && !l.read(entry.Index) {
		return false
	}
	variable := l.variableSetBy(target)
	earlier, updated := l.updates[variable]
	l.updates[variable] = how
	return variable != nil && (!updated || earlier == how)
}

// turnsInterfere reports whether one turn can see what another has done, or keep it from being done.
func (l *mapLoop) turnsInterfere() bool {
	if l.returns > 0 {
		return l.returns > 1 || len(l.updates) > 0
	}
	isShared := func(e ast.Expr) bool {
		how, updated := l.updates[l.variableSetBy(e)]
		return updated && how != ownEntry
	}
	interferes := isShared(l.loop.X)
	for _, read := range l.reads {
		ast.Inspect(read, func(syntax ast.Node) bool {
			e, ok := syntax.(ast.Expr)
			if ok && l.isOwn(e) {
				interferes = interferes || isShared(e)
				return false
			}
			if name, ok := syntax.(*ast.Ident); ok {
				_, updated := l.updates[l.variableSetBy(name)]
				interferes = interferes || updated
			}
			return true
		})
	}
	return interferes
}

// isOwn reports whether an expression belongs to the present turn: it is a part of the loop's
// value, or of an entry that has the loop's key.
func (l *mapLoop) isOwn(expression ast.Expr) bool {
	switch e := ast.Unparen(expression).(type) {
	case *ast.IndexExpr:
		return l.names(e.Index, l.loop.Key)
	case *ast.SelectorExpr:
		isThroughPointer := l.info.Selections[e] != nil && l.info.Selections[e].Indirect() // which several entries may share
		return l.names(e.X, l.loop.Value) || !isThroughPointer && l.isOwn(e.X)
	}
	return false
}

// names reports whether an expression is the loop's key or value.
func (l *mapLoop) names(e, variable ast.Expr) bool {
	return l.objectOf(e) != nil && l.objectOf(e) == l.objectOf(variable)
}

func (l *mapLoop) isConstant(e ast.Expr) bool {
	return l.info.Types[e].Value != nil || l.info.Types[e].IsNil() || isEmptyLiteral(e)
}

// isEmptyLiteral reports whether an expression is such as struct{}{}, which marks a member of a set.
func isEmptyLiteral(e ast.Expr) bool {
	literal, ok := e.(*ast.CompositeLit)
	return ok && len(literal.Elts) == 0
}

// builtinCall returns the name and the arguments of a call of a built-in function, or "" for any other expression.
func (l *mapLoop) builtinCall(e ast.Expr) (name string, arguments []ast.Expr) {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok {
		if builtin, ok := typeutil.Callee(l.info, call).(*types.Builtin); ok {
			return builtin.Name(), call.Args
		}
	}
	return "", nil
}
