package recording

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics/internal/record/history"
)

// suspect is a usual reason for two games to make different calls from one state.
type suspect struct {
	name     string // as it reads in a list of things to look at
	evidence string // what points at it and what to do about it, or "" if nothing does
}

// adviseOnCalls says what to look at. The suspects are ranked by how much their evidence
// proves, and those without any are only listed.
func (c *comparer) adviseOnCalls() {
	if c.runs[0].source.catalog.Revision != c.runs[1].source.catalog.Revision {
		c.Advice = "The runs have different solver revisions, so their worlds may have parted before this, and any call that reads the world follows. " +
			"Both players need the same minor release of Retrace. Look at that code only if it still differs then."
		return
	}
	suspects := []suspect{
		{"a map's order", c.orderEvidence()},
		{"float arithmetic that differs between machines", c.roundingEvidence()},
		{"state that a rollback does not restore", c.repeatEvidence()},
		{"a clock", ""},
		{"an unseeded random number", ""},
	}
	var sentences, others []string
	for _, s := range suspects {
		if s.evidence != "" {
			sentences = append(sentences, s.evidence)
		} else {
			others = append(others, s.name)
		}
	}
	opening := "Look at"
	if sentences != nil {
		opening = "Failing that, look at"
	}
	last := len(others) - 1
	rest := fmt.Sprintf("%s what that code reads besides the world and the inputs: %s or %s.", opening, strings.Join(others[:last], ", "), others[last])
	c.Advice = strings.Join(append(sentences, rest), " ")
}

func (c *comparer) orderEvidence() string {
	if !c.reordered {
		return ""
	}
	return "Look for a loop over a map, a sort that leaves ties, or goroutines."
}

// roundingEvidence finds two calls that are the same but for the last digits of some floats.
func (c *comparer) roundingEvidence() string {
	ulps := c.argumentUlps()
	if ulps == 0 {
		return ""
	}
	apart := "The arguments are only " + counted(ulps, "ulp") + " apart"
	if a, b, known := c.targets(); known && path.Base(a) != path.Base(b) {
		return fmt.Sprintf("%s, and the targets differ (%s and %s), so look first at the game's own float arithmetic. "+
			"Some processors fuse a*b + c: write float32(a*b) + c. Functions such as math.Sin differ too: use those of package geom.", apart, a, b)
	}
	return apart + ", which is rounding. Look for a sum whose terms come in a map's order, " +
		"or for builds that fuse a*b + c differently, as GOAMD64=v3 does."
}

// argumentUlps returns the widest gap between the arguments of the two blamed calls, or 0
// if they differ by more than rounding.
func (c *comparer) argumentUlps() (widest uint64) {
	if c.CallA == nil || c.CallB == nil || c.CallA.Name != c.CallB.Name || c.reordered {
		return 0
	}
	a, b := c.CallA.Args(), c.CallB.Args()
	if !slices.EqualFunc(a, b, func(f, g Field) bool { return f.Name == g.Name }) {
		return 0
	}
	for i := range a {
		d := FieldDiff{a[i], b[i]}
		if d.Ulps() > 0 && !d.isRounding() {
			return 0
		}
		widest = max(widest, d.Ulps())
	}
	return widest
}

// targets returns where the runs were recorded. Tapes and snapshots do not say.
func (c *comparer) targets() (a, b string, known bool) {
	sourceA, sourceB := c.runs[0].source, c.runs[1].source
	known = sourceA.kind == Recording && sourceB.kind == Recording
	return sourceA.catalog.Target, sourceB.catalog.Target, known
}

// repeatEvidence finds that rollbacks made the two games run the blamed calls, or those
// before them, a different number of times.
func (c *comparer) repeatEvidence() string {
	const advice = "so look for state that a rollback does not restore, such as a variable outside the world. " +
		"It belongs in the game block, and rollback.SyncTest finds it."
	var repeats, earlier [2]uint64
	for i, r := range c.runs {
		repeats[i], earlier[i] = r.repeatsUntil(c.differAt[i], c.Step)
	}
	unit := "step"
	if c.Framed {
		unit = "frame"
	}
	switch {
	case repeats[0] != repeats[1]:
		return fmt.Sprintf("A ran this %s %s and B %s, %s", unit, counted(1+repeats[0], "time"), counted(1+repeats[1], "time"), advice)
	case earlier[0] != earlier[1]:
		return fmt.Sprintf("By then A had repeated %s and B %d, %s", counted(earlier[0], "step"), earlier[1], advice)
	}
	return ""
}

// repeatsUntil looks at the rollbacks that were made before a point. It returns how many of
// them took back the calls of a step, and how many steps they took back in all.
func (r *Run) repeatsUntil(until history.ID, step uint64) (ofStep, steps uint64) {
	for id := range r.line.BranchPoints {
		if id > until {
			break
		}
		back := r.rollbackAt(id)
		if back.Branch || back.From < back.To {
			continue
		}
		steps += back.From - back.To
		if back.To < step && step <= back.From {
			ofStep++
		}
	}
	return ofStep, steps
}
