package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"
)

// node is a function, a variable or an interface's method. A variable stands for the code that computes
// its values, and a method for those that implement it.
type node struct {
	name      string           // "" for a local variable, which a path leaves out
	object    types.Object     // nil for a function literal
	signature *types.Signature // of a function with a body
	body      *ast.BlockStmt

	references []reference
	effect     effect
	fed        bool      // see summary.Fed
	imported   *summary  // all that is known of one from another package
	floats     floatFlow // once floatsKnown
	// floatsKnown is set before they are worked out, so that a function which calls itself finds none.
	floatsKnown bool
}

// draws reports whether a function is drawing code.
func (n *node) draws() bool {
	if n.imported != nil {
		return n.imported.Draws
	}
	return n.signature != nil && !n.effect.Changes && takes(n.signature, isCanvas)
}

// reference is a place where code names a node, or holds a trap.
type reference struct {
	pos  token.Pos
	to   *node
	trap *trap
}

// trap is a hazard at a place. That is in another package only for a product which it has returned.
type trap struct {
	hazard
	position token.Position
	pos      token.Pos // NoPos in another package
}

// graph is the functions and variables of one package, and what they refer to.
type graph struct {
	pass    *analysis.Pass
	info    *types.Info
	files   []*ast.File // without tests, which do not ship
	excuses excuses

	nodes    []*node // of this package, in a fixed order
	objects  map[types.Object]*node
	literals map[*ast.FuncLit]*node
	closures map[types.Object]*node   // the literals that local variables are declared with
	methods  map[string][]*types.Func // that may implement an interface, by name

	implementers map[*types.Func][]*node     // of each interface's method that has been asked about
	arguments    map[types.Object][]ast.Expr // what this package's calls give each parameter

	fused        map[ast.Node][]*trap // by the sum or the call that products fuse in
	sorts        []sortCall
	sortedAtOnce map[ast.Expr]bool // the functions of calls whose results are sorted before they are used
}

func newGraph(pass *analysis.Pass) *graph {
	g := &graph{
		pass:         pass,
		info:         pass.TypesInfo,
		objects:      map[types.Object]*node{},
		literals:     map[*ast.FuncLit]*node{},
		closures:     map[types.Object]*node{},
		methods:      map[string][]*types.Func{},
		implementers: map[*types.Func][]*node{},
		arguments:    map[types.Object][]ast.Expr{},
		fused:        map[ast.Node][]*trap{},
		sortedAtOnce: map[ast.Expr]bool{},
	}
	for _, file := range pass.Files {
		if !strings.HasSuffix(pass.Fset.File(file.Pos()).Name(), "_test.go") {
			g.files = append(g.files, file)
		}
	}
	g.excuses = findExcuses(pass.Fset, g.files)
	g.addFunctions()
	functions := slices.Clone(g.nodes)
	for _, n := range functions {
		g.floatsOf(n)
	}
	for _, n := range functions {
		n.references = g.referencesIn(n.body)
	}
	g.addVariables()
	g.spreadEffects()
	return g
}

// eachNode visits all the package's syntax of one type.
func eachNode[T ast.Node](g *graph, visit func(T)) {
	for _, file := range g.files {
		for node := range ast.Preorder(file) {
			if wanted, ok := node.(T); ok {
				visit(wanted)
			}
		}
	}
}

func (g *graph) addFunctions() {
	eachNode(g, func(d *ast.FuncDecl) {
		f := g.info.Defs[d.Name].(*types.Func)
		if d.Body == nil {
			return
		}
		n := g.nodeOf(f)
		n.signature = f.Signature()
		n.body = d.Body
		g.addMethod(f)
	})
	eachNode(g, func(literal *ast.FuncLit) {
		n := &node{name: "a function literal", signature: g.info.TypeOf(literal).(*types.Signature), body: literal.Body}
		if outer, ok := g.declarationAt(literal.Pos()).(*ast.FuncDecl); ok {
			n.name += " in " + qualifiedName(g.info.Defs[outer.Name])
		}
		g.literals[literal] = n
		g.nodes = append(g.nodes, n)
	})
	eachNode(g, func(s *ast.AssignStmt) {
		if literal, ok := s.Rhs[0].(*ast.FuncLit); ok && s.Tok == token.DEFINE {
			g.closures[g.objectOf(s.Lhs[0])] = g.literals[literal]
		}
	})
	for _, fact := range g.importedFacts() {
		if f, ok := fact.Object.(*types.Func); ok {
			g.addMethod(f)
		}
	}
	eachNode(g, g.noteSort)
	eachNode(g, g.noteCollected)
}

// importedFacts returns the summaries from other packages, in a fixed order.
func (g *graph) importedFacts() []analysis.ObjectFact {
	key := func(fact analysis.ObjectFact) string { return pathOf(fact.Object) + " " + nameOf(fact.Object) }
	return slices.SortedFunc(slices.Values(g.pass.AllObjectFacts()), func(a, b analysis.ObjectFact) int { return strings.Compare(key(a), key(b)) })
}

// declarationAt returns the top-level declaration that holds a place.
func (g *graph) declarationAt(pos token.Pos) ast.Decl {
	for _, file := range g.files {
		for _, d := range file.Decls {
			if d.Pos() <= pos && pos < d.End() {
				return d
			}
		}
	}
	return nil
}

// objectOf returns the variable or function that an expression names, or nil.
func (g *graph) objectOf(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return g.info.ObjectOf(e)
	case *ast.SelectorExpr:
		return g.info.ObjectOf(e.Sel)
	}
	return nil
}

// nodeOf returns the node of a function or a variable, and nil for any other object.
func (g *graph) nodeOf(object types.Object) *node {
	isLocal := false
	switch o := object.(type) {
	case *types.Func:
		object = o.Origin()
	case *types.Var:
		object = o.Origin()
		isLocal = o.Kind() != types.PackageVar && !o.IsField()
	default:
		return nil
	}
	if n := g.objects[object]; n != nil || object.Pkg() == nil {
		return n
	}
	n := &node{object: object}
	g.objects[object] = n
	if !isLocal {
		n.name = qualifiedName(object)
	}
	if object.Pkg() == g.pass.Pkg {
		g.nodes = append(g.nodes, n)
		return n
	}
	n.imported = new(summary)
	g.pass.ImportObjectFact(object, n.imported)
	n.effect = n.imported.Effect
	if f, ok := object.(*types.Func); ok {
		known, _ := knownEffect(f)
		n.effect.include(known)
	}
	return n
}

// referencesIn lists what some code names, and its own traps. A function literal in it is a node of its own.
func (g *graph) referencesIn(code ast.Node) (list []reference) {
	add := func(r reference) {
		if !g.excuses.cover(r.pos) {
			list = append(list, r)
		}
	}
	var written []ast.Expr // to set a variable does not lead to the other code that sets it
	addName := func(whole ast.Expr, name *ast.Ident) {
		if slices.Contains(written, whole) {
			return
		}
		if h, found := g.hazardOfName(whole, name); found {
			add(g.trapAt(whole.Pos(), h))
		}
		for _, target := range g.targetsOf(name) {
			add(reference{pos: name.Pos(), to: target})
		}
	}
	ast.Inspect(code, func(syntax ast.Node) bool {
		for _, product := range g.fused[syntax] {
			add(reference{pos: syntax.Pos(), trap: product})
		}
		if h, found := g.hazardOfStatement(syntax); found {
			add(g.trapAt(syntax.Pos(), h))
		}
		switch s := syntax.(type) {
		case *ast.FuncLit:
			add(reference{pos: s.Pos(), to: g.literals[s]})
			return false
		case *ast.CallExpr:
			return !g.isOnlyShown(s)
		case *ast.AssignStmt:
			if s.Tok == token.ASSIGN {
				written = append(written, s.Lhs...)
			}
		case *ast.KeyValueExpr:
			if name, ok := s.Key.(*ast.Ident); ok && isField(g.info.Uses[name]) {
				written = append(written, name)
			}
		case *ast.SelectorExpr:
			list = append(list, g.referencesIn(s.X)...)
			addName(s, s.Sel)
			return false
		case *ast.Ident:
			addName(s, s)
		}
		return true
	})
	return list
}

func isField(object types.Object) bool {
	v, ok := object.(*types.Var)
	return ok && v.IsField()
}

func (g *graph) trapAt(pos token.Pos, h hazard) reference {
	return reference{pos: pos, trap: &trap{hazard: h, position: g.pass.Fset.Position(pos), pos: pos}}
}

func (g *graph) hazardOfName(whole ast.Expr, name *ast.Ident) (h hazard, found bool) {
	f, ok := g.info.Uses[name].(*types.Func)
	if !ok {
		return hazard{}, false
	}
	h, found = hazardOf(f)
	isSorted := h.kind == MapOrder && g.sortedAtOnce[whole]
	return h, found && !isSorted
}

func (g *graph) targetsOf(name *ast.Ident) []*node {
	n := g.nodeOf(g.info.Uses[name])
	if n == nil {
		return nil
	}
	if f, ok := n.object.(*types.Func); ok {
		return append(slices.Clip(g.implementations(f)), n)
	}
	return []*node{n}
}

// isOnlyShown reports whether a call prints or draws its arguments in a package whose source is not searched.
func (g *graph) isOnlyShown(call *ast.CallExpr) bool {
	f := typeutil.StaticCallee(g.info, call)
	if f == nil {
		return false
	}
	draws := (within(pathOf(f), ebitenPath) || within(pathOf(f), renderPath)) && takes(f.Signature(), isCanvas)
	return draws || onlyShows(f)
}

// spreadEffects gives each function the effects of all that it calls.
func (g *graph) spreadEffects() {
	for changed := true; changed; {
		changed = false
		for _, n := range g.nodes {
			// To read what a change returned, such as an id, changes nothing.
			if v, isVariable := n.object.(*types.Var); isVariable && !holdsFunctions(v.Type()) {
				continue
			}
			for _, r := range n.references {
				if r.to != nil {
					changed = n.effect.include(r.to.effect) || changed
				}
			}
		}
	}
}
