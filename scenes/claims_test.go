package scenes

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// bodiesWhere counts the dynamic bodies of which something is true.
func bodiesWhere(w *physics.World, is func(physics.Body) bool) (n int) {
	for id := range w.Bodies() {
		if body := w.Body(id); body.Type() == physics.Dynamic && is(body) {
			n++
		}
	}
	return n
}

func outside(box geom.Bounds) func(physics.Body) bool {
	return func(b physics.Body) bool { return !box.Contains(geom.Bounds{Min: b.Position(), Max: b.Position()}) }
}

func TestTheMachineKeepsDeliveringAndLosesNoBall(t *testing.T) {
	for _, dt := range []float32{Dt, 2 * Dt} {
		p := start(t, &machinery)
		var before uint32
		for round := range 8 {
			hold(t, p, 0, 30, dt)
			now, lost := gameOf[mill](t, p).Delivered, bodiesWhere(p.World, outside(view(-12, 0, 12, 11)))
			if now-before < millBalls/2 || lost > 0 {
				t.Fatalf("dt %v, round %d: %d delivered, %d lost", dt, round, now-before, lost)
			}
			before = now
		}
	}
}

func TestTheRatchetHoldsTheLoadedWheel(t *testing.T) {
	slip := func(ratchet bool) float32 {
		p := start(t, &machinery)
		hold(t, p, 0, 5, Dt)
		if !ratchet {
			jointsByKind(p.World)[physics.RatchetJoint].Destroy()
		}
		axle := p.World.Joint(gameOf[mill](t, p).Axle)
		farthest := axle.Angle()
		for range 300 {
			check(t, p.Step(Input{Held: Fire}, Dt))
			farthest = min(farthest, axle.Angle())
		}
		return axle.Angle() - farthest
	}
	if held, free := slip(true), slip(false); held > ratchetPitch+0.01 || free < 3*ratchetPitch {
		t.Errorf("it runs back %.2f rad, and %.2f without the ratchet; a tooth is %.2f", held, free, ratchetPitch)
	}
}

func TestRagdollsKeepTheirLimitsUnlessTheyAreOff(t *testing.T) {
	excess := func(limits float32) (most float32) {
		p := start(t, &ragdolls)
		adjust(t, p, "Limits", limits)
		for range 900 {
			check(t, p.Run(1, 1))
			for id := range p.World.Joints() {
				if joint := p.World.Joint(id); joint.UserData() == roleExhibit {
					_, lower, upper := joint.Limit()
					most = max(most, lower-joint.Angle(), joint.Angle()-upper)
				}
			}
		}
		return most
	}
	// Limits are soft, so a hard landing passes them for a moment.
	if on, off := excess(1), excess(0); on > 0.3 || off < 1 {
		t.Errorf("joints pass their limits by %.2f rad, and by %.2f with them off", on, off)
	}
}

func TestTheLastDominoSleepsUntilItsTurnAndFalls(t *testing.T) {
	for _, dt := range []float32{Dt, 2 * Dt} {
		p := start(t, &dominoes)
		var last physics.Body
		for id := range p.World.Bodies() {
			if body := p.World.Body(id); body.UserData() == roleDomino {
				last = body
			}
		}
		hold(t, p, 0, 8, dt)
		if fallen, all := countFallen(p.World); last.Awake() || fallen < 10 || p.World.Counters().AwakeBodies > all/2 {
			t.Errorf("dt %v, after 8 s: %s; the last is awake: %v", dt, dominoes.Status(p.World), last.Awake())
		}
		hold(t, p, 0, 22, dt)
		if fallen, all := countFallen(p.World); fallen != all || geom.Abs(last.Angle()) < 1.5 {
			t.Errorf("dt %v, after 30 s: %s; the last is at %v rad", dt, dominoes.Status(p.World), last.Angle())
		}
	}
}

func TestTheCurtainBlowsDownwindAndTearsOnlyWhenPulled(t *testing.T) {
	p := start(t, &curtain)
	w := p.World
	threads := w.Counters().Joints
	hem, _ := Draggable(w, knotAt(clothColumns/2, clothRows-1))
	home := w.Body(hem).Position()
	for _, wind := range []float32{8, -8} {
		adjust(t, p, "Wind", wind)
		hold(t, p, 0, 5, Dt)
		if moved := w.Body(hem).Position().Sub(home).X; moved/wind < 0.2 || w.Counters().Joints != threads {
			t.Fatalf("in a wind of %v m/s the hem moves %v m, and %d of %d threads hold", wind, moved, w.Counters().Joints, threads)
		}
	}
	check(t, p.Step(Input{Drag: DragStart, Pointer: w.Body(hem).Position()}, Dt))
	for range 180 {
		check(t, p.Step(Input{Drag: DragMove, Pointer: geom.Pos{X: 20, Y: 1}}, Dt))
	}
	check(t, p.Step(Input{Drag: DragEnd}, Dt))
	if w.Counters().Joints >= threads {
		t.Error("a hard pull tears nothing")
	}
}

func TestTheTowersStandUntilTheirChargesAndShatterWithoutLoss(t *testing.T) {
	p := start(t, &demolition)
	weigh := func() (mass float64) {
		for id := range p.World.Bodies() {
			mass += float64(p.World.Body(id).Mass())
		}
		return mass
	}
	high := func(b physics.Body) bool { return b.Position().Y > 12 }
	mass, standing := weigh(), bodiesWhere(p.World, high)
	hold(t, p, 0, 1.1, Dt)
	if bodiesWhere(p.World, high) != standing || gameOf[site](t, p).Shattered > 0 {
		t.Errorf("before the first charge: %s", demolition.Status(p.World))
	}
	hold(t, p, 0, 15, Dt)
	if left, g := bodiesWhere(p.World, high), gameOf[site](t, p); left > 0 || g.Shattered < 50 || math.Abs(weigh()/mass-1) > 1e-3 {
		t.Errorf("%d of %d blocks are still high, %d shattered, and %.1f of %.1f kg remain", left, standing, g.Shattered, weigh(), mass)
	}
}

func TestTheProbesQueriesAgreeWithEachOther(t *testing.T) {
	p := start(t, &queries)
	w, overlapping := p.World, 0
	for range 60 {
		check(t, p.Run(1, 15))
		g := gameOf[probe](t, p)
		nearest, _ := w.ClosestPoint(g.At, probeReach, physics.Filter{})
		if n := len(g.overlaps(w)); (n > 0) != (nearest.Distance <= g.Radius) {
			t.Fatalf("%d shapes are within %v m, but the nearest is %v m off", n, g.Radius, nearest.Distance)
		} else if n > 0 {
			overlapping++
		}
		for i := range int(g.Rays) {
			by, hit, found := g.ray(w, i)
			if !found || by.Len()*hit.Fraction < nearest.Distance-1e-3 {
				t.Fatalf("ray %d from %v leaves the room, or hits before the nearest point: %+v", i, g.At, hit)
			}
		}
		if _, to, hit, found := g.cast(w); !found || hit.Fraction > 0 && hit.Point.Sub(to.Position).Len() > 0.66 {
			t.Fatalf("the box stops at %v, against %+v", to.Position, hit)
		}
	}
	if g := gameOf[probe](t, p); overlapping == 0 || g.At != queries.Script(1, 900).Pointer {
		t.Errorf("the circle found something %d times, and ends at %v", overlapping, g.At)
	}
}
