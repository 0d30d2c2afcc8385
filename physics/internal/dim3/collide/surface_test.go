package collide

import (
	"math"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// terrains returns gentle, rough and closed surfaces.
func terrains(d dice) []specimen {
	rough := func(float32, float32) float32 { return d.between(-0.2, 0.2) }
	return []specimen{
		grid(16, 0.5, hills),
		field(12, 0.7, rough),
		grid(8, 1.5, level).placed(d.vec(0.5), at(0, 0, 0).turned(d.direction(), 0.3).Rotation, d.vec(0.5)),
		skinOf(d.rock(20, 2)),
	}
}

func TestSurfaceContactsAgreeWithBruteForce(t *testing.T) {
	d := newDice(10)
	for kind, a := range terrains(d) {
		pieces := a.pieces()
		for i := range 400 {
			b := d.convex()
			pose := d.poseAtGap(a, b, d.between(-0.03, 0.03))
			want := leastSeparationFrom(pieces, b.model(pose), 1)
			r := collide(a, b, pose, Vec{})
			checkForm(t, r)
			checkPoints(t, r, pieces, b, pose, tuning.LinearSlop)
			// The front of a triangle stands in for an axis that is better by up to a graze.
			within := float32(GrazeDepth)
			if b.isRound() {
				within = 2 * tolerance
			}
			switch {
			case r.Count == 0 && (want < -within || r.Separation > want+tolerance):
				t.Errorf("no points and a bound of %v, at a separation of %v", r.Separation, want)
			case r.Count > 0 && want < 0 && r.Separation > want+within, r.Separation < want-within-0.5*geom.Abs(want) && r.Count > 0:
				t.Errorf("separation %v, want %v", r.Separation, want)
			}
			if t.Failed() {
				t.Fatalf("terrain %d, case %d: %+v at %+v: %+v", kind, i, b.geometry, pose, r)
			}
		}
	}
}

func TestTheGapFromASurfaceIsATrueAndUsefulBound(t *testing.T) {
	d := newDice(12)
	for kind, a := range terrains(d) {
		pieces := a.pieces()
		var bounds, gaps float32
		for range 60 {
			b := d.convex()
			pose := d.poseAtGap(a, b, d.between(0.03, 0.1))
			want := leastSeparationFrom(pieces, b.model(pose), 1)
			var r Result
			r.Collide(a.Shape, b.Shape, pose, apartBit, Vec{})
			if r.Count == 0 && r.Separation > want+tolerance {
				t.Fatalf("terrain %d: %+v at %+v has a bound of %v, at a gap of %v", kind, b.geometry, pose, r.Separation, want)
			}
			bounds += r.Separation
			gaps += want
		}
		if bounds < 0.6*gaps {
			t.Errorf("terrain %d: the bounds add up to %v, and the gaps to %v", kind, bounds, gaps)
		}
	}
}

func TestABallInAFunnelIsHeldOnAllSidesWhicheverItHasSunkInto(t *testing.T) {
	funnel := grid(40, 0.1, func(x, z float32) float32 { return 2 * geom.Sqrt(x*x+z*z) })
	d := newDice(13)
	for range 20 {
		pose := at(d.between(-0.005, 0.005), 1.1, d.between(-0.005, 0.005))
		r := collide(funnel, sphere(0.5), pose, Vec{})
		for range 50 {
			sideways := vec(d.between(-1, 1), 0, d.between(-1, 1))
			if !slices.ContainsFunc(r.Manifolds[:r.Count], func(m Manifold) bool { return m.Normal.Dot(sideways) < 0 }) {
				t.Fatalf("at %v nothing holds it along %v: %+v", pose.Position, sideways, r)
			}
		}
	}
}

func TestALargeBoxStandsOnItsCornersOnAFineMesh(t *testing.T) {
	floor, crate := grid(120, 0.05, level), box(2, 1, 2)
	for _, depth := range []float32{-0.01, 0.001, 0.05, 0.9} {
		pose := at(0.013, 1-depth, 0.02).turned(up, 0.3).turned(vec(1, 0, 2), 1e-4)
		r := collide(floor, crate, pose, Vec{})
		if m := &r.Manifolds[0]; r.Count != 1 || m.Normal != up || !near(areaOf(m), 16, 0.05) || !near(r.Separation, -depth, 0.001) {
			t.Errorf("%v deep: %d manifolds, the first %+v", depth, r.Count, m)
		}
	}
}

func TestASunkenShapeOnLevelGroundHasOneNormal(t *testing.T) {
	d := newDice(11)
	for _, floor := range []specimen{grid(24, 0.25, level), field(6, 1, level)} {
		for range 500 {
			b := d.convex()
			depth := d.between(0, 0.9*b.Inradius)
			pose := d.poseAtGap(floor, b, -depth)
			if pose.Apply(b.Centroid).Len() > 1.8 {
				continue // It may be over the rim.
			}
			r := collide(floor, b, pose, d.vec(0.1))
			// A slanted tip can be under a triangle that the shape does not touch, and is then not seen.
			seen := r.Separation > -depth-tolerance && r.Separation < 2*tolerance-depth/2
			if r.Count != 1 || r.Manifolds[0].Normal != up || !seen {
				t.Fatalf("%+v at %+v, %v deep: %+v", b.geometry, pose, depth, r)
			}
		}
	}
}

func TestLowBumpsWinOverHighCorners(t *testing.T) {
	// Four bumps hold the box, and its corners are in range but in the air.
	floor := grid(12, 0.25, func(x, z float32) float32 {
		if geom.Abs(x) == 0.5 && geom.Abs(z) == 0.5 {
			return 0.008
		}
		return 0
	})
	crate, pose := box(1, 0.5, 1), at(0, 0.5079, 0)
	r := collide(floor, crate, pose, Vec{})
	m := &r.Manifolds[0]
	for i := range MaxPoints {
		if r.Count != 1 || m.Count != MaxPoints || m.separationAt(i, crate, pose) > 0 {
			t.Fatalf("%+v", r)
		}
	}
}

func TestACreaseGivesAManifoldForEachSide(t *testing.T) {
	valley := grid(8, 0.5, func(x, _ float32) float32 { return geom.Abs(x) })
	for name, c := range map[string]struct {
		b      specimen
		height float32
		points int
	}{
		"ball":    {sphere(0.5), 0.5 * math.Sqrt2, 1},
		"capsule": {capsule(vec(0, 0, 1), 0.5), 0.5 * math.Sqrt2, 2},
		"box":     {box(0.4, 0.4, 0.4), 0.8, 2},
	} {
		r := collide(valley, c.b, at(0, c.height-0.001, 0.1), Vec{})
		checkForm(t, r)
		first, second := &r.Manifolds[0], &r.Manifolds[1]
		if r.Count != 2 || first.Count != c.points || second.Count != c.points || !nearVec(first.Normal.Add(second.Normal), vec(0, math.Sqrt2, 0), 1e-5) {
			t.Errorf("%s: %+v", name, r)
		}
	}
}

func TestABallInABowlKeepsTheDeepestOfManyContacts(t *testing.T) {
	const radius = 1.02
	bowl := grid(30, 0.04, func(x, z float32) float32 { return -geom.Sqrt(radius*radius - x*x - z*z) })
	ball, pose := sphere(1), at(0.01, -0.022, 0)
	r := collide(bowl, ball, pose, Vec{})
	checkForm(t, r)
	if want := leastSeparationFrom(bowl.pieces(), ball.model(pose), 1); r.Count != MaxManifolds || !near(r.Separation, want, 1e-5) {
		t.Errorf("want a separation of %v: %+v", want, r)
	}
}

func TestAPlankRestsOnTwoRailsThatSlantApart(t *testing.T) {
	var def mesh.Def
	for _, x := range []float32{-1, 1} {
		// Each rail is a ridge along z, which climbs one way or the other.
		n := uint32(len(def.Vertices))
		for _, z := range []float32{-1, 1} {
			y := 0.2 * x * z
			def.Vertices = append(def.Vertices, mesh.Vec{X: x - 0.2, Y: y - 0.5, Z: z}, mesh.Vec{X: x, Y: y, Z: z}, mesh.Vec{X: x + 0.2, Y: y - 0.5, Z: z})
		}
		def.Indices = append(def.Indices, n, n+3, n+1, n+1, n+3, n+4, n+1, n+4, n+2, n+2, n+4, n+5)
	}
	onEdge := at(0, 0.1*math.Sqrt2-0.002, 0).turned(vec(1, 0, 0), math.Pi/4).turned(vec(0, 0, 1), 0.0005)
	if r := collide(meshOf(def), box(2, 0.1, 0.1), onEdge, Vec{}); r.Count != 2 {
		t.Errorf("%+v", r)
	}
}

func TestTheTipOfASmoothConeHoldsWhatFallsOnIt(t *testing.T) {
	const sides = 100
	def := mesh.Def{Vertices: []mesh.Vec{{}}}
	for i := range uint32(sides) {
		sin, cos := geom.SinCos(2 * math.Pi * float32(i) / sides)
		def.Vertices = append(def.Vertices, mesh.Vec{X: sin, Y: -3, Z: cos})
		def.Indices = append(def.Indices, 0, 1+i, 1+(i+1)%sides)
	}
	cone := meshOf(def)
	for _, s := range sliders() {
		r := collide(cone, s.specimen, s.rest.moved(vec(0.001, -0.003, 0)), Vec{})
		if r.Count == 0 || r.Manifolds[0].Normal.Y < 0.99 || !near(r.Separation, -0.003, tolerance) {
			t.Errorf("%s: %+v", s.name, r)
		}
	}
}

func TestTrianglesCollideOnlyOnTheirFronts(t *testing.T) {
	floor := grid(8, 1, level)
	for _, s := range sliders() {
		if r := collide(floor, s.specimen, at(0.2, -0.01, 0.1), Vec{}); r.Count != 0 || r.Slack > 0.01+1e-6 {
			t.Errorf("%s from behind: %+v", s.name, r)
		}
		if r := collide(floor, s.specimen, at(0.2, 0.01, 0.1), Vec{}); r.Count != 1 || r.Manifolds[0].Normal != up {
			t.Errorf("%s in front: %+v", s.name, r)
		}
	}
}

func TestEachMaterialHasItsOwnManifold(t *testing.T) {
	def := gridDef(2, 2, level)
	def.Materials = []mesh.Material{{Friction: 0.1}, {Friction: 0.9}}
	def.TriangleMaterials = []uint8{0, 0, 1, 1, 0, 0, 1, 1}
	floor := meshOf(def)
	pose := at(0, 0.499, 0.7)
	r := collide(floor, box(0.5, 0.5, 0.5), pose, Vec{})
	checkForm(t, r)
	if r.Count != 2 || r.Manifolds[0].Material == r.Manifolds[1].Material {
		t.Fatalf("%+v", r)
	}
	for _, m := range r.Manifolds[:2] {
		material, own := floor.Material(m.Material)
		if !own || material != def.Materials[def.TriangleMaterials[m.Triangle]] || !near(areaOf(&m), 0.5, 1e-3) {
			t.Errorf("%+v is of %v", m, material)
		}
	}
	if _, own := grid(1, 1, level).Material(0); own {
		t.Error("a mesh without materials has one")
	}
}
