package recording_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
)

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
	allocs := testing.AllocsPerRun(5, func() { gap = recording.Gap(a.World, b.World) })
	if allocs > 0 || math.Abs(gap-0.05) > 1e-9 {
		t.Errorf("the gap is %v, for %v allocations", gap, allocs)
	}
}

func TestADifferenceReadsAsBothValuesAndTheirGap(t *testing.T) {
	create := func(g *game) { g.addBall(9) }
	retype := func(to physics.BodyType) func(*game) { return func(g *game) { g.Body(g.other).SetType(to) } }
	for want, runs := range map[string][2]func(*game){
		"velocity.x: 7 against 6, 1 m/s apart":         {launch(7), launch(6)},
		"velocity.x: 7 against 7.0000005, 1 ulp apart": {launch(7), launch(ulpMore(7))},
		"only in B": {nothing, create},
	} {
		if got := compareAfter(t, runs[0], runs[1]).Objects[0].Summary(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	fields := compareAfter(t, retype(physics.Static), retype(physics.Kinematic)).Objects[0].Fields
	if !slices.ContainsFunc(fields, func(f recording.FieldDiff) bool { return f.String() == "Static against Kinematic" }) {
		t.Errorf("the fields are %v", fields)
	}
}

func TestTwoObjectsThatShareAReusedSlotHaveNoGap(t *testing.T) {
	a, b := newGame(t), newGame(t)
	b.Body(b.other).Destroy()
	b.addBall(9)
	d := recording.Diff(a.World, b.World)[0]
	if d.Object != recording.ObjectOf(a.other) || d.Summary() != "another body in each run" || d.Gap != 0 {
		t.Errorf("%v is %q, with a gap of %v", d.Object, d.Summary(), d.Gap)
	}
	if gap := recording.Gap(a.World, b.World); gap != 0 {
		t.Errorf("the worlds are %v m apart", gap)
	}
}
