// Package vet finds, in a game's source, what makes its runs differ from one machine to the next.
// The command "retrace vet" runs its [Analyzer], and so can go vet and other linters.
//
// It looks only at code that can feed a world:
//
//   - all of a function that takes a *rollback.Frame, as a session's Step does
//   - all of a function that calls one of a world's setters, or creates or destroys something in it
//   - in a function that steps a world, or changes it through other functions, what those calls are given,
//     and the loops, conditions and guards that decide whether they are made
//   - whatever that code calls, and whatever computes the variables that it reads, in any package
//
// A function that takes an image or a display list, and changes no world, is drawing code and is left alone.
// The comment "//retrace:ignore" excuses its line, or the next if it stands alone. In the comment of a
// function or a variable, it excuses all of that.
package vet

// The analysis of one package has four stages, each with a file:
//
//  1. products.go finds the products that can fuse with a sum.
//  2. graph.go lists what each function and variable refers to, with variables.go and interfaces.go.
//     traps.go says which of that is a trap, with maps.go and maploop.go.
//  3. feeds.go finds the code that feeds a world, with decisions.go, and the traps that it reaches.
//  4. facts.go sums up the package for those that import it.

import (
	"cmp"
	"fmt"
	"go/token"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Analyzer reports the traps that can feed a world. Its result is a [][Finding].
//
// A diagnostic must lie in the package that is being analyzed. So for a trap in a helper of another package,
// it is at the call that leads there, and its message has the trap's own place.
var Analyzer = &analysis.Analyzer{
	Name:       "retrace",
	Doc:        "report code that feeds a Retrace world, and gives other results on another machine or in another run",
	Run:        run,
	FactTypes:  []analysis.Fact{new(summary)},
	ResultType: reflect.TypeFor[[]Finding](),
}

// Kind is a class of trap.
type Kind string

// The kinds.
const (
	FusedProduct Kind = "product"   // a product that some processors add to something without rounding it
	MathFunction Kind = "math"      // a function whose last bits differ between targets
	MapOrder     Kind = "map"       // a loop whose order is a map's
	Clock        Kind = "clock"     // the time, or the machine's speed
	Random       Kind = "random"    // a random number that no seed repeats
	Goroutine    Kind = "goroutine" // work whose order is the scheduler's
	Device       Kind = "device"    // this machine's keys, mouse or gamepad, inside a session's Step
)

// Finding is one trap.
type Finding struct {
	Kind     Kind
	Position token.Position
	Problem  string // what goes wrong, such as "math.Sin gives other bits on other processors"
	Remedy   string // what to write instead

	// Entry is the place in the code that feeds a world from which the trap is reached. Path has the
	// function that holds that place, and then those on the way to the trap.
	Entry token.Position
	Path  []string
}

// String returns the finding as "file:line:column: problem: remedy".
func (f Finding) String() string { return fmt.Sprintf("%v: %s: %s", f.Position, f.Problem, f.Remedy) }

// Sorted returns findings in the order of their places, with each trap once. A helper
// that several packages call is found by each of them.
func Sorted(findings []Finding) []Finding {
	byPlace := func(a, b Finding) int {
		return cmp.Or(
			cmp.Compare(a.Position.Filename, b.Position.Filename),
			cmp.Compare(a.Position.Line, b.Position.Line),
			cmp.Compare(a.Position.Column, b.Position.Column),
			cmp.Compare(a.Kind, b.Kind),
		)
	}
	findings = slices.SortedStableFunc(slices.Values(findings), func(a, b Finding) int {
		return cmp.Or(byPlace(a, b), cmp.Compare(len(a.Path), len(b.Path)))
	})
	return slices.CompactFunc(findings, func(a, b Finding) bool { return byPlace(a, b) == 0 })
}

func run(pass *analysis.Pass) (any, error) {
	switch roleOf(pass) {
	case opaque:
		return []Finding(nil), nil
	case engine:
		exportEngineFacts(pass)
		return []Finding(nil), nil
	}
	g := newGraph(pass)
	reached := g.feedingTraps()
	g.exportFacts(reached)
	findings := make([]Finding, len(reached))
	for i, r := range reached {
		findings[i] = r.Finding
		pass.Report(r.diagnostic())
	}
	return Sorted(findings), nil
}

func (r reachedTrap) diagnostic() analysis.Diagnostic {
	if r.pos.IsValid() {
		return analysis.Diagnostic{Pos: r.pos, Category: string(r.Kind), Message: r.Problem + ": " + r.Remedy}
	}
	message := fmt.Sprintf("this leads through %s to %v", strings.Join(r.Path[1:], ", "), r.Finding)
	if len(r.Path) == 1 { // it is a product that another package has returned
		message = fmt.Sprintf("this uses %v", r.Finding)
	}
	return analysis.Diagnostic{Pos: r.entry, Category: string(r.Kind), Message: message}
}
