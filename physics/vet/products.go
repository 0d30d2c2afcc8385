package vet

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"math"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// Go may skip the rounding of a product that reaches a sum, unless a conversion lies between them. It does so
// through variables, fields and inlined calls, but not through a value that two branches merge into. This file
// follows unrounded values along the same ways.

// unrounded is a float that may be a product which has not been rounded. Its fields are exported for gob.
type unrounded struct {
	Field string // where it is in the value that holds it, such as ".Position.X"

	// It is either a product,
	Product token.Position
	Wide    bool // a float64
	// or it came in through a parameter, and the caller knows.
	Parameter int    // from 1, with a receiver first
	From      string // the field of that parameter
}

// floatFlow is what a function does with unrounded values, should it be inlined.
type floatFlow struct {
	Cost     int         // see inliningCost
	Summed   []unrounded // the parameters that reach a sum
	Returned []unrounded // each Field starts with the number of the result, as in ".0.X"
}

// value is the unrounded floats in the value of an expression.
type value []unrounded

// field returns those in a part of the value.
func (v value) field(path string) (part value) {
	for _, u := range v {
		switch {
		case strings.HasPrefix(u.Field+".", path+"."):
			u.Field = u.Field[len(path):]
		case u.Parameter > 0 && strings.HasPrefix(path+".", u.Field+"."):
			u.From += path[len(u.Field):]
			u.Field = ""
		default:
			continue
		}
		part = append(part, u)
	}
	return part
}

// as returns them as a part of a larger value.
func (v value) as(path string) (whole value) {
	for _, u := range v {
		u.Field = path + u.Field
		whole = append(whole, u)
	}
	return whole
}

// without leaves out a part of the value.
func (v value) without(path string) value {
	return slices.DeleteFunc(slices.Clone(v), func(u unrounded) bool { return strings.HasPrefix(u.Field+".", path+".") })
}

// productWalk follows one function from its first statement to its last.
type productWalk struct {
	*graph
	variables map[types.Object]value
	results   *types.Tuple
	flow      floatFlow
}

// floatsOf finds the products that fuse in a function, once, and returns what its callers need to know.
func (g *graph) floatsOf(n *node) floatFlow {
	switch {
	case n.imported != nil:
		return n.imported.Floats
	case n.floatsKnown || n.body == nil:
		return n.floats
	}
	n.floatsKnown = true
	w := &productWalk{graph: g, variables: map[types.Object]value{}, results: n.signature.Results()}
	parameters := slices.Collect(n.signature.Params().Variables())
	if n.signature.Recv() != nil {
		parameters = slices.Insert(parameters, 0, n.signature.Recv())
	}
	for i, parameter := range parameters {
		w.variables[parameter] = value{{Parameter: i + 1}}
	}
	w.statement(n.body)
	w.flow.Cost = g.inliningCost(n.body)
	if w.flow.Cost <= inliningBudget || n.object == nil && w.flow.Cost <= literalBudget {
		n.floats = w.flow
	}
	return n.floats
}

// The budgets are half as large again as those of the compiler without a profile, since costs are only estimated.
const (
	inliningBudget = 120
	literalBudget  = 1200
	callCost       = 57
)

// inliningCost counts the operations in a function's body, with those of the calls that would be inlined into it.
func (g *graph) inliningCost(body *ast.BlockStmt) (cost int) {
	for syntax := range ast.Preorder(body) {
		switch s := syntax.(type) {
		case *ast.Ident:
			if v, ok := g.info.ObjectOf(s).(*types.Var); ok && !v.IsField() {
				cost++
			}
		case *ast.ParenExpr, *ast.BlockStmt, *ast.ExprStmt:
		case *ast.CallExpr:
			cost++
			if f := typeutil.StaticCallee(g.info, s); f != nil && pathOf(f) != "math" {
				cost += cmp.Or(g.floatsOf(g.nodeOf(f)).Cost, callCost)
			}
		default:
			cost++
		}
	}
	return cost
}

// findFusedIn finds the products that fuse in an expression outside any function.
func (g *graph) findFusedIn(e ast.Expr) {
	w := &productWalk{graph: g, variables: map[types.Object]value{}}
	w.expression(e)
}

func (w *productWalk) statement(statement ast.Stmt) {
	switch s := statement.(type) {
	case nil:
	case *ast.AssignStmt:
		w.assignment(s)
	case *ast.IncDecStmt:
		w.sum(s, w.expression(s.X))
		w.store(s.X, nil)
	case *ast.ReturnStmt:
		w.returnStatement(s)
	case *ast.IfStmt:
		w.statement(s.Init)
		w.expression(s.Cond)
		w.branch(s.Body)
		w.branch(s.Else)
	case *ast.ForStmt, *ast.RangeStmt:
		w.forgetAssignedIn(s)
		w.children(s)
		w.forgetAssignedIn(s)
	case *ast.CaseClause, *ast.CommClause:
		before := maps.Clone(w.variables)
		w.children(s)
		w.variables = before
	case *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
		w.children(s)
		w.forgetAssignedIn(s)
	default:
		w.children(s)
	}
}

// children walks the parts of some syntax whose own value does not matter.
func (w *productWalk) children(parent ast.Node) {
	ast.Inspect(parent, func(child ast.Node) bool {
		if child == parent {
			return true
		}
		switch c := child.(type) {
		case ast.Stmt:
			w.statement(c)
		case ast.Expr:
			w.expression(c)
		case *ast.ValueSpec:
			for i, v := range w.values(c.Values, len(c.Names)) {
				w.store(c.Names[i], v)
			}
		default:
			return true
		}
		return false
	})
}

// branch walks a statement that may not run. What it assigns is merged afterwards, and so rounded.
func (w *productWalk) branch(s ast.Stmt) {
	if s == nil {
		return
	}
	before := maps.Clone(w.variables)
	w.statement(s)
	w.variables = before
	w.forgetAssignedIn(s)
}

func (w *productWalk) forgetAssignedIn(s ast.Stmt) {
	for node := range ast.Preorder(s) {
		if assignment, ok := node.(*ast.AssignStmt); ok {
			for _, target := range assignment.Lhs {
				w.store(target, nil)
			}
		}
	}
}

func (w *productWalk) assignment(s *ast.AssignStmt) {
	operators := map[token.Token]token.Token{token.ADD_ASSIGN: token.ADD, token.SUB_ASSIGN: token.SUB, token.MUL_ASSIGN: token.MUL, token.QUO_ASSIGN: token.QUO}
	if operator, ok := operators[s.Tok]; ok {
		w.store(s.Lhs[0], w.arithmetic(s, s.Lhs[0], operator, s.Rhs[0]))
		return
	}
	for i, v := range w.values(s.Rhs, len(s.Lhs)) {
		w.expression(s.Lhs[i]) // an index may hold a sum
		w.store(s.Lhs[i], v)
	}
}

func (w *productWalk) returnStatement(s *ast.ReturnStmt) {
	values := w.values(s.Results, w.results.Len())
	for i := range w.results.Len() {
		v := w.variables[w.results.At(i)] // a bare return gives the named results
		if values != nil {
			v = values[i]
		}
		w.flow.Returned = addNew(w.flow.Returned, v.as(resultField(i))...)
	}
}

func resultField(index int) string { return "." + string(rune('0'+index)) }

func addNew(list []unrounded, more ...unrounded) []unrounded {
	for _, u := range more {
		if !slices.Contains(list, u) {
			list = append(list, u)
		}
	}
	return list
}

// values evaluates the right side of an assignment to so many places.
func (w *productWalk) values(expressions []ast.Expr, places int) (values []value) {
	if len(expressions) == 1 && places > 1 {
		results := w.expression(expressions[0])
		for i := range places {
			values = append(values, results.field(resultField(i)))
		}
		return values
	}
	for _, e := range expressions {
		values = append(values, w.expression(e))
	}
	return values
}

// store puts a value in a variable, or in a field of one.
func (w *productWalk) store(target ast.Expr, v value) {
	path := ""
	for {
		switch e := ast.Unparen(target).(type) {
		case *ast.SelectorExpr:
			path = "." + e.Sel.Name + path
			target = e.X
		case *ast.StarExpr:
			target = e.X
		case *ast.Ident:
			variable := w.info.ObjectOf(e)
			w.variables[variable] = append(w.variables[variable].without(path), v.as(path)...)
			return
		default:
			return
		}
	}
}

func (w *productWalk) expression(expression ast.Expr) value {
	if expression == nil || w.info.Types[expression].Value != nil {
		return nil // constants are worked out exactly
	}
	switch e := ast.Unparen(expression).(type) {
	case *ast.Ident:
		return w.variables[w.info.ObjectOf(e)]
	case *ast.SelectorExpr:
		return w.expression(e.X).field("." + e.Sel.Name)
	case *ast.StarExpr:
		return w.expression(e.X)
	case *ast.UnaryExpr:
		return w.expression(e.X)
	case *ast.BinaryExpr:
		return w.arithmetic(e, e.X, e.Op, e.Y)
	case *ast.CompositeLit:
		return w.literal(e)
	case *ast.CallExpr:
		return w.call(e)
	case *ast.FuncLit: // it is walked as a function of its own
	default:
		w.children(e)
	}
	return nil
}

// arithmetic evaluates a binary expression, or an assignment such as x *= y.
func (w *productWalk) arithmetic(whole ast.Node, left ast.Expr, operator token.Token, right ast.Expr) value {
	operands := slices.Concat(w.expression(left), w.expression(right))
	isFloat, wide := floatType(w.info.TypeOf(left))
	if !isFloat {
		return nil
	}
	factor := math.Abs(w.constantOf(right))
	if operator == token.MUL && factor == 0 {
		factor = math.Abs(w.constantOf(left))
	}
	fraction, _ := math.Frexp(factor)
	isPowerOfTwo := fraction == 0.5
	switch {
	case operator == token.ADD || operator == token.SUB:
		w.sum(whole, operands)
	case operator != token.MUL && operator != token.QUO:
	case factor == 1:
		return operands
	case operator == token.MUL && factor == 2 || operator == token.QUO && factor == 0.5: // the compiler writes x + x
		w.sum(whole, operands)
	case w.excuses.cover(whole.Pos()):
	case operator == token.MUL || isPowerOfTwo: // it divides by a power of two with a product
		return value{{Product: w.pass.Fset.Position(whole.Pos()), Wide: wide}}
	}
	return nil
}

// constantOf returns the value of a constant, or 0 for any other expression.
func (w *productWalk) constantOf(e ast.Expr) float64 {
	c := w.info.Types[e].Value
	if c == nil {
		return 0
	}
	number, _ := constant.Float64Val(constant.ToFloat(c))
	return number
}

// floatType reports whether a type is a float, or a type parameter that may be one, and whether that is a float64.
func floatType(t types.Type) (isFloat, wide bool) {
	if parameter, ok := types.Unalias(t).(*types.TypeParam); ok {
		allowed := parameter.Underlying().(*types.Interface)
		narrow := types.Satisfies(types.Typ[types.Float32], allowed)
		return narrow || types.Satisfies(types.Typ[types.Float64], allowed), !narrow
	}
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsFloat != 0, ok && basic.Kind() == types.Float64
}

// sum says that some values are added to something, in an expression or inside a call.
func (w *productWalk) sum(where ast.Node, operands value) {
	for _, u := range operands {
		switch {
		case u.Field != "" || w.excuses.cover(where.Pos()):
		case u.Parameter > 0:
			w.flow.Summed = addNew(w.flow.Summed, u)
		default:
			w.fused[where] = append(w.fused[where], w.productTrap(u))
		}
	}
}

func (w *productWalk) productTrap(u unrounded) *trap {
	t := &trap{hazard: fusedProduct32, position: u.Product}
	if u.Wide {
		t.hazard = fusedProduct64
	}
	for _, syntax := range w.files {
		if file := w.pass.Fset.File(syntax.Pos()); file.Name() == u.Product.Filename {
			t.pos = file.Pos(u.Product.Offset)
		}
	}
	return t
}

func (w *productWalk) literal(e *ast.CompositeLit) (whole value) {
	fields, isStruct := w.info.TypeOf(e).Underlying().(*types.Struct)
	if !isStruct {
		w.children(e)
		return nil
	}
	for i, element := range e.Elts {
		name := fields.Field(i).Name()
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			name = pair.Key.(*ast.Ident).Name
			element = pair.Value
		}
		whole = append(whole, w.expression(element).as("."+name)...)
	}
	return whole
}

func (w *productWalk) call(call *ast.CallExpr) (results value) {
	var arguments []value
	selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	if selection := w.info.Selections[selector]; ok && selection != nil && selection.Kind() == types.MethodVal {
		arguments = append(arguments, w.expression(selector.X))
	} else {
		w.expression(call.Fun)
	}
	for _, argument := range call.Args {
		arguments = append(arguments, w.expression(argument))
	}
	callee := w.calleeOf(call)
	if callee == nil { // so is a conversion, which rounds
		return nil
	}
	argumentFor := func(u unrounded) value {
		if u.Parameter > len(arguments) { // they are the results of one call
			return nil
		}
		return arguments[u.Parameter-1].field(u.From)
	}
	flow := w.floatsOf(callee)
	for _, u := range flow.Summed {
		w.sum(call, argumentFor(u))
	}
	for _, u := range flow.Returned {
		if u.Parameter == 0 {
			results = append(results, u)
		} else {
			results = append(results, argumentFor(u).as(u.Field)...)
		}
	}
	if _, several := w.info.TypeOf(call).(*types.Tuple); several {
		return results
	}
	return results.field(resultField(0))
}

// calleeOf returns the function that a call is known to run, or nil.
func (w *productWalk) calleeOf(call *ast.CallExpr) *node {
	if literal, ok := ast.Unparen(call.Fun).(*ast.FuncLit); ok {
		return w.literals[literal]
	}
	if f := typeutil.StaticCallee(w.info, call); f != nil {
		return w.nodeOf(f)
	}
	return w.closures[w.objectOf(call.Fun)]
}
