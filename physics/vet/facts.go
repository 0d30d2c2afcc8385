package vet

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// effect is what running a function does to a world.
type effect struct {
	Changes bool // it sets, creates or destroys something
	Steps   bool // it makes a world, or moves one through time
}

func (e effect) feeds() bool { return e.Changes || e.Steps }

// include adds another function's effect, and reports whether that was news.
func (e *effect) include(other effect) bool {
	before := *e
	e.Changes = e.Changes || other.Changes
	e.Steps = e.Steps || other.Steps
	return *e != before
}

// summary is what other packages need to know of a function or a variable.
type summary struct {
	Effect effect
	Traps  []Finding // that it reaches; each Path starts with it
	Floats floatFlow
	Draws  bool
	// InDependency says that it is in a module which the game only uses, and cannot mend.
	InDependency bool
	// Fed says, of an interface's method, that code which feeds a world calls it. The types
	// that implement it may be in packages that are analyzed later.
	Fed bool
}

func (*summary) AFact() {}

func (s *summary) isEmpty() bool {
	return !s.Effect.feeds() && len(s.Traps) == 0 && s.Floats.Cost == 0 && !s.Draws && !s.Fed
}

// exportFacts sums up all that another package can name.
func (g *graph) exportFacts(reported []reachedTrap) {
	// A trap in the game's own module is reported once, by the first package in which it feeds a world.
	// Nobody sees the reports of a module that the game only depends on.
	settled := map[trapKey]bool{}
	inDependency := g.pass.Module != nil && g.pass.Module.Version != ""
	if !inDependency {
		for _, r := range reported {
			settled[keyOf(r.Finding)] = true
		}
	}
	for _, n := range g.nodes {
		if n.object == nil || !n.object.Exported() && !n.fed {
			continue
		}
		s := &summary{Effect: n.effect, Floats: g.floatsOf(n), Draws: n.draws(), Fed: n.fed, InDependency: inDependency}
		for _, r := range g.newSearch().from(n, n.references) {
			hasKind := slices.ContainsFunc(s.Traps, func(f Finding) bool { return f.Kind == r.Kind })
			isEnough := inDependency && hasKind
			if !settled[keyOf(r.Finding)] && !isEnough {
				s.Traps = append(s.Traps, r.Finding)
			}
		}
		if !s.isEmpty() {
			g.pass.ExportObjectFact(n.object, s)
		}
	}
}

// exportEngineFacts marks the engine's functions that change a world. Every change is a call, which is made
// through a value of type engine.Call, so the list cannot fall behind the engine.
func exportEngineFacts(pass *analysis.Pass) {
	if within(pass.Pkg.Path(), physicsPath+"/recording") || within(pass.Pkg.Path(), physicsPath+"/rollback") {
		return // they pass on the calls and inputs of a game, and make none of their own
	}
	effects := map[*types.Func]*effect{}
	callees := map[*types.Func][]*types.Func{}
	for _, file := range pass.Files {
		for _, declaration := range file.Decls {
			if d, ok := declaration.(*ast.FuncDecl); ok && d.Body != nil {
				f := pass.TypesInfo.Defs[d.Name].(*types.Func)
				effects[f] = new(effect)
				callees[f] = functionsIn(pass.TypesInfo, d.Body)
			}
		}
	}
	effectOf := func(f *types.Func) effect {
		if known, ok := knownEffect(f); ok {
			return known
		}
		if local := effects[f]; local != nil {
			return *local
		}
		var imported summary
		pass.ImportObjectFact(f, &imported)
		return imported.Effect
	}
	for changed := true; changed; {
		changed = false
		for f, e := range effects {
			for _, callee := range callees[f] {
				changed = e.include(effectOf(callee)) || changed
			}
		}
	}
	for f := range effects {
		if e := effectOf(f); e.feeds() {
			pass.ExportObjectFact(f, &summary{Effect: e})
		}
	}
}

func functionsIn(info *types.Info, body ast.Node) (functions []*types.Func) {
	for node := range ast.Preorder(body) {
		if name, ok := node.(*ast.Ident); ok {
			if f, ok := info.Uses[name].(*types.Func); ok {
				functions = append(functions, f.Origin())
			}
		}
	}
	return functions
}

// knownEffect returns the effect of the engine's functions that all others are judged by. It also knows those of
// physics.AnyWorld, which have no bodies.
func knownEffect(f *types.Func) (e effect, known bool) {
	if !isEngine(pathOf(f)) {
		return effect{}, false
	}
	if pathOf(f) == physicsPath+"/internal/core/engine" && strings.HasPrefix(nameOf(f), "Call.Do") {
		return effect{Changes: true}, true
	}
	switch nameOf(f) {
	case "NewWorld", "World.Step", "AnyWorld.Step":
		return effect{Steps: true}, true
	case "AnyWorld.SetGameData":
		return effect{Changes: true}, true
	case "Core.Restore", "Core.ReplayJournal": // what they are given is a state, which is checked
		return effect{}, true
	}
	return effect{}, false
}
