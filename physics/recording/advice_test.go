package recording_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/record/catalog"
	"github.com/retrace/retrace/physics/recording"
)

// recordedOn returns a run that does something before step 21, as if a target had written it.
func recordedOn(t *testing.T, target string, do func(*game)) *recording.Run {
	g := newGame(t).streamed(recording.Options{})
	do(g.play(20, 0))
	g.play(5, 0).run()
	return must(open(rewritten(g.file.Bytes(), func(c *catalog.Catalog) { c.Target = target }, nil)))
}

// stepAndRollBack takes a step and takes it back.
func stepAndRollBack(g *game) {
	saved := g.snapshot()
	g.step()
	check(g.t, g.Restore(saved))
}

func TestAdviceIsRankedByTheEvidence(t *testing.T) {
	const intel, arm = "linux/amd64", "darwin/arm64"
	for name, test := range map[string]struct {
		a, b         func(*game)
		targetB      string
		first, later string
	}{
		"an ulp between targets":  {launch(2), launch(ulpMore(2)), arm, "The arguments are only 1 ulp apart, and the targets differ (linux/amd64 and darwin/arm64)", "float32(a*b)"},
		"an ulp on one target":    {launch(2), launch(ulpMore(2)), intel, "The arguments are only 1 ulp apart, which is rounding", "a clock"},
		"far apart":               {launch(2), launch(3), arm, "Look at what that code reads", "a clock"},
		"another order":           {each(spin(1), spin(2)), each(spin(2), spin(1)), arm, "Look for a loop over a map", "a clock"},
		"a repeated step":         {launch(2), each(stepAndRollBack, stepAndRollBack, launch(4)), arm, "A ran this step 1 time and B 3 times", "SyncTest"},
		"an earlier repeat":       {each((*game).step, launch(2)), each(stepAndRollBack, (*game).step, launch(3)), intel, "By then A had repeated 0 steps and B 1", "SyncTest"},
		"an ulp, in a repeat too": {launch(2), each(stepAndRollBack, launch(ulpMore(2))), arm, "The arguments are only 1 ulp apart", "B 2 times"},
	} {
		c := compare(recordedOn(t, intel, test.a), recordedOn(t, test.targetB, test.b))
		if !strings.HasPrefix(c.Advice, test.first) || !strings.Contains(c.Advice, test.later) {
			t.Errorf("%s:\n%v", name, c)
		}
		if noted := strings.Contains(c.String(), "note: the targets differ"); noted != (test.targetB == arm) {
			t.Errorf("%s: the notes are %q", name, c.Notes)
		}
	}
}

// recordPile records a world that drops a ball on a pile every few steps, and ignores its errors.
func recordPile(t *testing.T, capacity physics.Capacity) (run *recording.Run, firstError uint64) {
	g := &game{World: must(physics.NewWorld(physics.WorldDef{Gravity: geom.Vec{Y: -10}, Capacity: capacity})), t: t}
	must(g.CreateShape(must(g.CreateBody(physics.BodyDef{})), geom.Box(50, 1), physics.ShapeDef{}))
	g.streamed(recording.Options{})
	for i := range 12 {
		ball, err := g.CreateBody(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: float64(2 * i), Y: 1.5}})
		if err == nil {
			must(g.CreateShape(ball, geom.Circle{Radius: 0.5}, physics.ShapeDef{}))
		}
		if errors.Join(err, g.Step(dt, 4)) != nil && firstError == 0 {
			firstError = g.StepCount()
		}
	}
	return g.run(), firstError
}

func TestACapacityThatRanOutInOneRunIsTheCause(t *testing.T) {
	roomy, _ := recordPile(t, physics.Capacity{Bodies: 16, Contacts: 768})
	for want, capacity := range map[string]physics.Capacity{
		"Capacity.Contacts ran out in B: A has 768, and B has 5": {Bodies: 16, Contacts: 5},
		"Capacity.Bodies ran out in B: A has 16, and B has 8":    {Bodies: 8, Contacts: 700},
	} {
		tight, step := recordPile(t, capacity)
		c := compare(roomy, tight)
		if c.Cause != recording.CauseCapacity || c.Reason != want || c.Step != step || len(c.Objects) == 0 || strings.Contains(c.Advice, "goroutines") {
			t.Errorf("want %q at step %d:\n%v", want, step, c)
		}
	}
}

func TestCallsThatDifferBetweenTwoSolversAreNotBlamedOnTheGame(t *testing.T) {
	g := newGame(t).streamed(recording.Options{})
	launch(ulpMore(2))(g.play(20, 0))
	g.play(5, 0).run()
	later := must(open(rewritten(g.file.Bytes(), nextRevision, nil)))
	c := compare(recordedOn(t, "linux/amd64", launch(2)), later)
	if c.Cause != recording.CauseCalls || !strings.HasPrefix(c.Advice, "The runs have different solver revisions") || strings.Contains(c.Advice, "which is rounding") {
		t.Error(c)
	}
}
