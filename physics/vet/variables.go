package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// A variable refers to all the code that computes its values, wherever in the package that stands. So a table that
// an init function fills, or a field that is set in one method and read in a Step, leads to its traps.

func (g *graph) addVariables() {
	for _, file := range g.files {
		g.addAssignmentsIn(file)
	}
	for _, n := range slices.Clone(g.nodes) {
		if v, ok := n.object.(*types.Var); ok && (v.IsField() || v.Kind() == types.PackageVar) {
			g.addStoredArguments(n)
		}
	}
}

// noteArguments remembers what a call gives to a function of this package.
func (g *graph) noteArguments(call *ast.CallExpr) {
	f := typeutil.StaticCallee(g.info, call)
	if f == nil || f.Pkg() != g.pass.Pkg {
		return
	}
	arguments := call.Args
	if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && g.info.Types[selector.X].IsType() {
		arguments = arguments[1:] // in Game.Step(g, frame), the first is the receiver
	}
	parameters := f.Origin().Signature().Params()
	for i, argument := range arguments {
		parameter := parameters.At(min(i, parameters.Len()-1))
		if isFollowed(parameter.Type()) {
			g.arguments[parameter] = append(g.arguments[parameter], argument)
		}
	}
}

// addStoredArguments leads from a variable that a setter or a constructor fills to what their callers give
// them. No other parameter leads to its arguments, or a helper would mix those of all who call it.
func (g *graph) addStoredArguments(variable *node) {
	followed := map[*node]bool{}
	for i := 0; i < len(variable.references); i++ { // the list grows, as an argument may be a parameter too
		to := variable.references[i].to
		if to == nil || followed[to] {
			continue
		}
		followed[to] = true
		for _, argument := range g.arguments[to.object] {
			variable.references = append(variable.references, g.referencesIn(argument)...)
		}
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
			if literal, ok := s.X.(*ast.CompositeLit); ok && s.Op == token.AND && isPlainData(g.info.TypeOf(literal)) {
				g.addFields(literal)
			}
		case *ast.CompositeLit:
			if !isPlainData(g.info.TypeOf(s)) {
				g.addFields(s)
			}
		case *ast.CallExpr:
			g.noteArguments(s)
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

// addFields takes the fields that a struct literal sets.
func (g *graph) addFields(literal *ast.CompositeLit) {
	for _, element := range literal.Elts {
		pair, ok := element.(*ast.KeyValueExpr)
		if !ok {
			continue
		}
		if field, ok := g.objectOf(pair.Key).(*types.Var); ok && field.IsField() {
			g.assign(field, pair.Value)
		}
	}
}

// variableSetBy returns what an assignment changes: a variable, or a field of a struct that holds pointers or is reached
// through one. The fields of plain data, such as a vector's, are not told apart from the variable that holds it.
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
		if selection != nil && (selection.Indirect() || !isPlainData(selection.Recv())) {
			v, _ := selection.Obj().(*types.Var)
			return v
		}
		return g.variableSetBy(e.X)
	}
	return nil
}

// assign says that some code computes a variable.
func (g *graph) assign(v *types.Var, code ast.Node) {
	if v != nil && v.Pkg() == g.pass.Pkg && isFollowed(v.Type()) {
		n := g.nodeOf(v)
		n.references = append(n.references, g.referencesIn(code)...)
	}
}

// isFollowed reports whether a variable of some type leads to the code that computes it. Most that hold pointers
// do not: such a variable is a whole part of the program, and what is read from it is followed field by field.
// The fields of a time and of a random generator cannot be followed, so those count as one value each.
func isFollowed(t types.Type) bool {
	switch name := typeName(t); pathOf(name) {
	case "math/rand", "math/rand/v2":
		return true
	case "time":
		return name.Name() == "Time" || isPlainData(t)
	}
	return isPlainData(t) || holdsFunctions(t)
}
