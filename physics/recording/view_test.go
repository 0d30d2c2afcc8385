package recording_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
)

func TestAStateIsReadByKindIndexAndName(t *testing.T) {
	g := newGame(t).play(200, 0)
	g.Body(g.other).Destroy()
	g.Body(g.ball).SetSpin(1.55)
	var s score
	s.Enemies[19].HP = 2
	g.block.Set(s)
	view, ball := recording.Inspect(g.World), recording.ObjectOf(g.ball)
	spin, _ := view.Field(ball, "spin")
	hp, _ := view.Field(recording.Object{Kind: "game"}, "Enemies[19].HP")
	contacts := slices.Collect(view.Objects("contact"))
	got := fmt.Sprintln(slices.Collect(view.Objects("body")), view.Slots("body"), spin, spin.Unit, spin.Hex(), hp.Float(),
		len(view.Fields(recording.Object{Kind: "game"})), len(contacts), view.Related(contacts[0]))
	if want := "[body 0 body 1] 3 1.55 rad/s 0x3fc66666 2 41 1 [shape 0 shape 1 body 0 body 1]\n"; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
	if body, _ := view.Body(recording.Object{Kind: "shape", Index: 1}); body != g.ball {
		t.Errorf("the ball's shape is on %v", body)
	}
	for _, o := range []recording.Object{recording.ObjectOf(g.other), {Kind: "body", Index: -1}, {Kind: "body", Index: 99}, {Kind: "cat"}, {Kind: "gameData"}} {
		if _, found := view.Body(o); view.Has(o) || view.Fields(o) != nil || found {
			t.Errorf("there is a %v", o)
		}
	}
}

// The names are in every recording, which later releases read by them.
func TestTheKindsOfObjectKeepTheirNames(t *testing.T) {
	for _, kind := range []string{"world", "body", "shape", "chain", "character", "contact", "event", "queued", "hit", "joint", "break", "particle", "volume", "game", "gameData"} {
		if !slices.Contains(recording.ObjectKinds(), kind) {
			t.Errorf("%s is not among %v", kind, recording.ObjectKinds())
		}
	}
}

func TestUlpsCountTheValuesBetweenTwo(t *testing.T) {
	single := func(x float32) recording.Field {
		return recording.Field{Type: reflect.Float32, Bits: uint64(math.Float32bits(x))}
	}
	double := func(x float64) recording.Field {
		return recording.Field{Type: reflect.Float64, Bits: math.Float64bits(x)}
	}
	const tiny = math.SmallestNonzeroFloat32
	for d, want := range map[recording.FieldDiff]uint64{
		{A: single(1), B: single(2)}:                    1 << 23,
		{A: single(-2), B: single(-1)}:                  1 << 23,
		{A: single(-tiny), B: single(tiny)}:             3,
		{A: double(1), B: double(math.Nextafter(1, 0))}: 1,
		{A: double(math.Copysign(0, -1)), B: double(0)}: 1,
		{A: recording.Field{Type: reflect.Int16, Bits: 0xfffe}, B: recording.Field{Type: reflect.Int16, Bits: 3}}: 5,
	} {
		if d.Ulps() != want {
			t.Errorf("%v and %v are %d apart, want %d", d.A, d.B, d.Ulps(), want)
		}
	}
}

func TestDifferingObjectsAreRankedByHowFarApartTheyAre(t *testing.T) {
	a, b := newGame(t), newGame(t)
	b.Body(b.ball).SetPose(geom.Pos{X: 0.01, Y: 3}, 0)
	b.Body(b.other).SetPose(geom.Pos{X: -5.04, Y: 3.03}, 0)
	b.addBall(9)
	var got []string
	for _, d := range recording.Diff(a.World, b.World) {
		got = append(got, fmt.Sprintf("%v %s %.2f", d.Object, d.Only, d.Gap))
	}
	if want := []string{"body 3 B 0.00", "shape 3 B 0.00", "body 2  0.05", "body 1  0.01"}; !slices.Equal(got[:4], want) {
		t.Errorf("they differ in %q", got)
	}
	var gap float64
	if allocs := testing.AllocsPerRun(5, func() { gap = recording.Gap(a.World, b.World) }); allocs > 0 || math.Abs(gap-0.05) > 1e-9 {
		t.Errorf("the gap is %v, for %v allocations", gap, allocs)
	}
}

func TestACursorStepsCallByCall(t *testing.T) {
	g := newGame(t).streamed(recording.Options{}).play(9, 0)
	g.Body(g.ball).SetSpin(3)
	g.play(1, 0).Body(g.ball).SetSpin(4)
	c := must(g.run().Cursor())
	check(t, c.Seek(9))
	var got []string
	for call, ok := c.NextCall(); ok; call, ok = c.NextCall() {
		got = append(got, fmt.Sprint(call.Name, call.Objects(), c.Step(), c.Applied(), c.World().Body(g.ball).Spin()))
	}
	if want := []string{"SetSpin[body 1] 9 1 3", "ApplyImpulse[body 1] 9 2 3", "Step[] 10 0 3", "SetSpin[body 1] 10 1 4"}; !slices.Equal(got, want) || c.Err() != nil {
		t.Errorf("it makes %q, and ends with %v", got, c.Err())
	}
	check(t, c.Seek(10))
	if c.World().Hash() != g.hashes[10] || c.Seek(11) == nil {
		t.Error("a seek does not take the call back")
	}
}

func TestASeekIsBoundedAndGoingBackwardsIsCheap(t *testing.T) {
	g := newGame(t).streamed(recording.Options{})
	c := must(g.play(1500, 0.001).run().Cursor())
	cost := func(step uint64) (steps int) {
		for !must(c.Approach(step, min(steps, 1))) {
			steps++
		}
		return steps
	}
	if steps := cost(1439); steps != 479 {
		t.Errorf("the step before a keyframe costs %d steps", steps)
	}
	total := 0
	for step := uint64(1438); step > 438; step-- {
		total += cost(step)
	}
	if total > 8000 {
		t.Errorf("a thousand steps back cost %d steps", total)
	}
}

func TestManyGoroutinesMayReadOneFile(t *testing.T) {
	g := newGame(t).streamed(recording.Options{})
	run := g.play(600, 0.01).run()
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			if err := run.Verify(t.Context()); err != nil || !compare(run, must(run.Range(5, 500))).Same {
				t.Error(err)
			}
		})
	}
	readers.Wait()
}
