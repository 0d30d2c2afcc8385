package vet

import (
	"go/ast"
	"go/token"
	"go/types"
)

// A variable refers to all the code that computes its values, wherever in the package that stands. So a table that
// an init function fills, or a field that is set in one method and read in a Step, leads to its traps.

func (g *graph) addVariables() {
	for _, file := range g.files {
		g.addAssignmentsIn(file)
	}
}

func (g *graph) addAssignmentsIn(file *ast.File) {
	ast.Inspect(file, func(syntax ast.Node) bool {
		switch s := syntax.(type) {
		case *ast.FuncDecl:
			return !takes(g.info.Defs[s.Name].(*types.Func).Signature(), isCanvas)
		case *ast.FuncLit:
			return !takes(g.literals[s].signature, isCanvas)
		case *ast.ValueSpec:
			g.addDeclaration(s)
		case *ast.AssignStmt:
			for i, target := range s.Lhs {
				var code ast.Node = s.Rhs[min(i, len(s.Rhs)-1)]
				if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
					code = s // in x += a*b, the statement is the sum
				}
				g.assign(g.variableSetBy(target), code)
			}
		case *ast.RangeStmt:
			g.assign(g.variableSetBy(s.Key), s.X)
			g.assign(g.variableSetBy(s.Value), s.X)
		case *ast.UnaryExpr:
			if literal, ok := s.X.(*ast.CompositeLit); ok && s.Op == token.AND {
				g.addFields(literal, isPlainData)
			}
		case *ast.CompositeLit:
			g.addFields(s, holdsFunctions)
		}
		return true
	})
}

func (g *graph) addDeclaration(spec *ast.ValueSpec) {
	if len(spec.Values) == 0 {
		return
	}
	for i, name := range spec.Names {
		v, ok := g.info.Defs[name].(*types.Var)
		if !ok {
			continue
		}
		value := spec.Values[min(i, len(spec.Values)-1)]
		if v.Kind() == types.PackageVar {
			g.findFusedIn(value)
		}
		g.assign(v, value)
	}
}

// addFields takes the fields of some types that a struct literal sets.
func (g *graph) addFields(literal *ast.CompositeLit, wanted func(types.Type) bool) {
	for _, element := range literal.Elts {
		pair, ok := element.(*ast.KeyValueExpr)
		if !ok {
			continue
		}
		if field, ok := g.objectOf(pair.Key).(*types.Var); ok && field.IsField() && wanted(field.Type()) {
			g.assign(field, pair.Value)
		}
	}
}

// variableSetBy returns what an assignment changes: a variable, or a field of a struct that is reached through
// a pointer. The fields of a value, such as a vector's, are not told apart from the variable that holds it.
func (g *graph) variableSetBy(target ast.Expr) *types.Var {
	switch e := ast.Unparen(target).(type) {
	case *ast.Ident:
		v, _ := g.info.ObjectOf(e).(*types.Var)
		return v
	case *ast.IndexExpr:
		return g.variableSetBy(e.X)
	case *ast.StarExpr:
		return g.variableSetBy(e.X)
	case *ast.SelectorExpr:
		selection := g.info.Selections[e]
		if selection != nil && (selection.Indirect() || holdsFunctions(selection.Type())) {
			v, _ := selection.Obj().(*types.Var)
			return v
		}
		return g.variableSetBy(e.X)
	}
	return nil
}

// assign says that some code computes a variable. Those that hold pointers are left out: such a
// variable is a whole part of the program, and what is read from it is followed field by field.
func (g *graph) assign(v *types.Var, code ast.Node) {
	if v == nil || v.Pkg() != g.pass.Pkg {
		return
	}
	if isPlainData(v.Type()) || holdsFunctions(v.Type()) {
		n := g.nodeOf(v)
		n.references = append(n.references, g.referencesIn(code)...)
	}
}
