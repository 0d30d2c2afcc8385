package vet

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
)

// reachedTrap is a finding, with its places in the package that is being analyzed.
type reachedTrap struct {
	Finding
	pos   token.Pos // of the trap, or NoPos if it is in another package
	entry token.Pos
}

type trapKey struct {
	position token.Position
	kind     Kind
}

func keyOf(f Finding) trapKey { return trapKey{f.Position, f.Kind} }

// feedingTraps returns the traps that the package's code can pass to a world.
func (g *graph) feedingTraps() (found []reachedTrap) {
	s := g.newSearch()
	s.marksFed = true
	for _, n := range g.nodes {
		if n.body != nil && takes(n.signature, isFrame) {
			found = append(found, s.from(n, n.references)...)
		}
	}
	// A game without a session is meant to read its devices, and its recording has the calls that followed.
	s.allowsDevices = true
	implementsFed := g.implementationsOfFedMethods()
	for _, n := range g.nodes {
		switch {
		case n.body == nil:
		case n.changesWorldItself() || implementsFed[n] && !n.draws():
			found = append(found, s.from(n, n.references)...)
		case n.effect.feeds():
			s.skipsMainLoop = true
			found = append(found, s.from(n, g.referencesThatFeed(n.body))...)
			s.skipsMainLoop = false
		}
	}
	return found
}

func (n *node) changesWorldItself() bool {
	return slices.ContainsFunc(n.references, func(r reference) bool {
		return r.to != nil && r.to.effect.Changes && isEngine(pathOf(r.to.object))
	})
}

func (g *graph) implementationsOfFedMethods() map[*node]bool {
	found := map[*node]bool{}
	for _, fact := range g.importedFacts() {
		if method, ok := fact.Object.(*types.Func); ok && fact.Fact.(*summary).Fed {
			for _, n := range g.implementations(method) {
				found[n] = n.imported == nil
			}
		}
	}
	return found
}

// referencesThatFeed lists what a function's calls that feed a world are given, and what decides on them.
// The rest of such a function, which may be the game's main loop, is free to read clocks and start goroutines.
func (g *graph) referencesThatFeed(body *ast.BlockStmt) (list []reference) {
	ast.PreorderStack(body, nil, func(syntax ast.Node, enclosing []ast.Node) bool {
		call, ok := syntax.(*ast.CallExpr)
		if !ok || g.excuses.cover(call.Pos()) {
			_, isLiteral := syntax.(*ast.FuncLit)
			return !isLiteral
		}
		e := g.effectOfCall(call)
		if !e.feeds() {
			return true
		}
		list = append(list, g.referencesThatChoose(call.Fun)...)
		for _, argument := range call.Args {
			if isPlainData(g.info.TypeOf(argument)) {
				list = append(list, g.referencesIn(argument)...)
			} else {
				list = append(list, g.referencesThatChoose(argument)...)
			}
		}
		for _, product := range g.fused[call] {
			list = append(list, reference{pos: call.Pos(), trap: product})
		}
		if !e.Steps { // when and where to step is the main loop's own affair
			list = append(list, g.referencesThatDecide(call, enclosing)...)
		}
		return true
	})
	return list
}

func (g *graph) effectOfCall(call *ast.CallExpr) (e effect) {
	function := ast.Unparen(call.Fun)
	if selector, ok := function.(*ast.SelectorExpr); ok {
		function = selector.Sel // its receiver may be the result of another call
	}
	for _, r := range g.referencesIn(function) {
		if r.to != nil {
			e.include(r.to.effect)
		}
	}
	return e
}

// search follows references, the nearest first, and finds each trap once.
type search struct {
	*graph
	visited map[*node]bool
	seen    map[trapKey]bool

	marksFed      bool // it sets node.fed
	allowsDevices bool
	skipsMainLoop bool // it enters no function that steps a world, since each of those has a search of its own
}

func (g *graph) newSearch() *search {
	return &search{graph: g, visited: map[*node]bool{}, seen: map[trapKey]bool{}}
}

// from returns the new traps that some of a node's references lead to.
func (s *search) from(start *node, references []reference) (found []reachedTrap) {
	type lead struct {
		reference
		entry token.Pos
		path  []string
	}
	var queue []lead
	for _, r := range references {
		queue = append(queue, lead{r, r.pos, []string{start.name}})
	}
	report := func(f Finding, pos token.Pos, l lead) {
		if s.seen[keyOf(f)] || f.Kind == Device && s.allowsDevices {
			return
		}
		s.seen[keyOf(f)] = true
		f.Entry = s.pass.Fset.Position(l.entry)
		f.Path = slices.Concat(l.path, f.Path)
		found = append(found, reachedTrap{Finding: f, pos: pos, entry: l.entry})
	}
	for ; len(queue) > 0; queue = queue[1:] {
		l := queue[0]
		switch {
		case l.trap != nil:
			report(Finding{Kind: l.trap.kind, Position: l.trap.position, Problem: l.trap.problem, Remedy: l.trap.remedy}, l.trap.pos, l)
		case s.visited[l.to] || l.to.draws() || s.skipsMainLoop && l.to.effect.Steps:
		case l.to.imported != nil && l.to.imported.InDependency:
			for _, f := range l.to.imported.Traps {
				report(s.atCall(f, l.reference), l.pos, l)
			}
		case l.to.imported != nil:
			s.visited[l.to] = true
			for _, f := range l.to.imported.Traps {
				report(f, token.NoPos, l)
			}
		default:
			s.visit(l.to)
			if l.to.name != "" {
				l.path = append(slices.Clip(l.path), l.to.name)
			}
			for _, r := range l.to.references {
				queue = append(queue, lead{r, l.entry, l.path})
			}
		}
	}
	return found
}

// atCall moves a trap in a dependency to the place that calls it, which is all that the game can change.
func (s *search) atCall(f Finding, call reference) Finding {
	return Finding{
		Kind:     f.Kind,
		Position: s.pass.Fset.Position(call.pos),
		Problem:  fmt.Sprintf("in %s, at %s:%d, %s", call.to.name, filepath.Base(f.Position.Filename), f.Position.Line, f.Problem),
		Remedy:   "do without it, or excuse this line if its results are the same everywhere",
	}
}

func (s *search) visit(n *node) {
	s.visited[n] = true
	if f, ok := n.object.(*types.Func); ok && s.marksFed && f.Signature().Recv() != nil {
		n.fed = types.IsInterface(f.Signature().Recv().Type())
	}
}
