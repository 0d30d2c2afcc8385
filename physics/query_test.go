package physics_test

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// signedDistance is the brute-force distance from a point to a shape's surface. It is
// negative inside the shape.
func signedDistance(w testWorld, id physics.ShapeID, place geom.Pos) float32 {
	core := w.Shape(id).Geometry()
	p := w.Body(w.Shape(id).Body()).Pose().ToLocal(place)
	points := core.Points[:core.Count]
	inside := core.Count > 2
	nearest := float32(math.MaxFloat32)
	for i, a := range points {
		side := points[(i+1)%len(points)].Sub(a)
		inside = inside && side.Cross(p.Sub(a)) > 0
		fraction := geom.Clamp(p.Sub(a).Dot(side)/max(side.Dot(side), 1e-12), 0, 1)
		closest := a.AddScaled(side, fraction)
		nearest = min(nearest, p.Sub(closest).Len())
	}
	if inside {
		nearest = -nearest
	}
	return nearest - core.Radius
}

// eachProbe calls probe 100 times in each of some random worlds, with the shapes that queries can find.
func eachProbe(t *testing.T, probe func(w walker, shapes []physics.ShapeID)) {
	for seed := range *walks {
		w := startWalk(t, seed)
		w.frames(60)
		w.rand = rand.New(rand.NewPCG(seed, 1))
		enabled := slices.DeleteFunc(slices.Collect(w.Shapes()), func(id physics.ShapeID) bool { return !w.Body(w.Shape(id).Body()).Enabled() })
		for range 100 {
			probe(w, enabled)
		}
	}
}

func TestOverlapsAgreeWithBruteForce(t *testing.T) {
	found := 0
	eachProbe(t, func(w walker, shapes []physics.ShapeID) {
		p := w.position()
		box := geom.Bounds{Min: p, Max: p}.Grow(float64(w.between(0, 2)))
		var inBox, atPoint []physics.ShapeID
		got := w.OverlapPoint(p, physics.Filter{}, nil)
		for _, id := range shapes {
			if w.Shape(id).Bounds().Overlaps(box) {
				inBox = append(inBox, id)
			}
			// Within rounding of the surface, either answer is right.
			distance := signedDistance(w.testWorld, id, p)
			if distance < -1e-4 || distance < 1e-4 && slices.Contains(got, id) {
				atPoint = append(atPoint, id)
			}
		}
		found += len(got)
		if !slices.Equal(got, atPoint) || !slices.Equal(w.OverlapBounds(box, physics.Filter{}, nil), inBox) {
			t.Fatalf("at %v: found %v, want %v; or the box's finds are not %v", p, got, atPoint, inBox)
		}
	})
	above(t, "shapes found", float64(found), 50)
}

func TestARayStopsAtTheFirstSurface(t *testing.T) {
	hits := 0
	eachProbe(t, func(w walker, shapes []physics.ShapeID) {
		from := w.position()
		by := w.vec(6)
		hit, ok := w.CastRay(from, by, physics.Filter{})
		if ok {
			hits++
			onSurface := geom.Abs(signedDistance(w.testWorld, hit.Shape, hit.Point)) <= 1e-3
			pointsOut := hit.Normal.Dot(by) <= 0 && signedDistance(w.testWorld, hit.Shape, hit.Point.Add(hit.Normal)) >= 0.99
			if !onSurface || !pointsOut {
				t.Fatalf("%+v is not on the surface, or its normal does not point out", hit)
			}
		} else {
			hit.Fraction = 1
		}
		for _, id := range shapes {
			if w.Shape(id).Sensor() || signedDistance(w.testWorld, id, from) < 1e-3 {
				continue
			}
			for i := range 50 {
				if signedDistance(w.testWorld, id, from.Add(by.Scale(hit.Fraction*float32(i)/50))) < -1e-3 {
					t.Fatalf("the ray from %v by %v passes through shape %d before %+v", from, by, id.Index(), hit)
				}
			}
		}
	})
	above(t, "hits", float64(hits), 300)
}

func TestEveryHitOfARayComesInOrderFromTheFirst(t *testing.T) {
	eachProbe(t, func(w walker, shapes []physics.ShapeID) {
		from := w.position()
		by := w.vec(8)
		first, ok := w.CastRay(from, by, physics.Filter{})
		all := w.CastRayAll(from, by, physics.Filter{}, nil)
		sorted := slices.IsSortedFunc(all, func(a, b physics.CastHit) int { return cmp.Compare(a.Fraction, b.Fraction) })
		if ok != (len(all) > 0) || ok && all[0] != first || !sorted {
			t.Fatalf("the first hit is %+v, and all are %+v", first, all)
		}
		for _, id := range shapes {
			wasHit := slices.ContainsFunc(all, func(h physics.CastHit) bool { return h.Shape == id })
			startsOutside := signedDistance(w.testWorld, id, from) > 1e-3
			if wasHit || !startsOutside || w.Shape(id).Sensor() {
				continue
			}
			for i := range 30 {
				point := from.Add(by.Scale(float32(i) / 30))
				if signedDistance(w.testWorld, id, point) < -1e-3 {
					t.Fatalf("the ray from %v by %v misses shape %d", from, by, id.Index())
				}
			}
		}
	})
}

func TestTheClosestPointAgreesWithBruteForce(t *testing.T) {
	eachProbe(t, func(w walker, shapes []physics.ShapeID) {
		p := w.position()
		within := w.between(0, 1)
		want := inf
		for _, id := range shapes {
			if !w.Shape(id).Sensor() {
				want = min(want, max(signedDistance(w.testWorld, id, p), 0))
			}
		}
		got, ok := w.ClosestPoint(p, within, physics.Filter{})
		borderline := geom.Abs(want-within) <= 1e-4
		if ok != (want <= within) && !borderline {
			t.Fatalf("within %v of %v: found is %v, and the nearest shape is %v away", within, p, ok, want)
		}
		if !ok {
			return
		}
		distanceError := geom.Abs(got.Distance - want)
		pointError := geom.Abs(got.Point.Sub(p).Len() - want)
		offShape := signedDistance(w.testWorld, got.Shape, got.Point)
		if max(distanceError, pointError, offShape) > 1e-4 {
			t.Fatalf("within %v of %v: found %+v, want a distance of %v", within, p, got, want)
		}
	})
}

// gapTo is the brute-force gap from a capsule at a pose to a shape, to within 0.005 m.
func gapTo(w testWorld, id physics.ShapeID, capsule geom.Capsule, at geom.Pose) float32 {
	gap := inf
	if reach := w.Shape(id).Bounds().Grow(1.5); reach.Overlaps(geom.Bounds{Min: at.Position, Max: at.Position}) {
		for i := range 101 {
			gap = min(gap, signedDistance(w, id, at.ToWorld(capsule.A.Lerp(capsule.B, float32(i)/100)))-capsule.Radius)
		}
	}
	return gap
}

func TestShapeOverlapsAndCastsAgreeWithBruteForce(t *testing.T) {
	capsule := geom.Capsule{A: geom.Vec{X: -0.3}, B: geom.Vec{X: 0.6}, Radius: 0.2}
	hits := 0
	eachProbe(t, func(w walker, shapes []physics.ShapeID) {
		from := geom.Pose{Position: w.position(), Rotation: geom.RotOf(w.between(0, 7))}
		by := w.vec(3)
		along := func(fraction float32) geom.Pose {
			return geom.Pose{Position: from.Position.Add(by.Scale(fraction)), Rotation: from.Rotation}
		}
		overlaps := w.OverlapShape(capsule, from, physics.Filter{}, nil)
		all := w.CastShapeAll(capsule, from, by, physics.Filter{}, nil)
		if first, ok := w.CastShape(capsule, from, by, physics.Filter{}); ok != (len(all) > 0) || ok && first != all[0] {
			t.Fatalf("the first hit is %+v, and all are %+v", first, all)
		}
		for _, id := range shapes {
			gap := gapTo(w.testWorld, id, capsule, from)
			until := float32(1)
			if geom.Abs(gap) > 0.005 && slices.Contains(overlaps, id) != (gap < 0) {
				t.Fatalf("shape %d is %v away, and the overlaps are %v", id.Index(), gap, overlaps)
			}
			if gap < 0.01 || w.Shape(id).Sensor() {
				continue
			}
			if i := slices.IndexFunc(all, func(h physics.CastHit) bool { return h.Shape == id }); i >= 0 {
				hits++
				until = all[i].Fraction
				if geom.Abs(gapTo(w.testWorld, id, capsule, along(until))-0.005) > 0.005 {
					t.Fatalf("%+v is not where the shapes meet", all[i])
				}
			}
			if w.Shape(id).Chain() != (physics.ChainID{}) {
				continue // a link stops only what comes from one side
			}
			for i := range 10 {
				if gapTo(w.testWorld, id, capsule, along(until*float32(i)/10)) < 0 {
					t.Fatalf("the cast passes through shape %d", id.Index())
				}
			}
		}
	})
	above(t, "hits", float64(hits), 300)
}

func TestContactsGiveTheWeightThatTheyCarry(t *testing.T) {
	w := onEarth(t)
	floor := w.floor()
	box := w.crate(0, 0.5)
	w.run(25)
	contacts := w.Body(box).Contacts(nil)
	if len(contacts) != 1 || contacts[0].BodyA != floor || contacts[0].Count != 2 {
		t.Fatalf("the contacts are %+v", contacts)
	}
	near(t, "normal", contacts[0].Normal.Y, 1, 1e-6)
	for _, p := range contacts[0].Points {
		near(t, "corner", math.Abs(p.Position.X), 0.5, 1e-3)
		near(t, "force", p.NormalImpulse/(dt/4), 5, 0.01)
	}
}

func TestNoArgumentMakesAQueryPanicOrAnswerWithANaN(t *testing.T) {
	w := newAPIWorld(t)
	w.SetWind(physics.Wind{Velocity: gravity, Drag: 1, Gust: 1, GustHertz: 1})
	w.run(2)
	before := w.snapshot()
	for _, c := range w.reads() {
		w.checkFiniteResults(c, c.args(), "its sample")
		for _, x := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), math.MaxFloat64, -math.MaxFloat64, 1e9, -1e5, 1e-45, 1e-20, -1} {
			all := map[string]float64{}
			for _, n := range c.floatArgs() {
				all[n.path] = x
				if !math.IsInf(x, 0) {
					all[n.path] = n.rounded(x)
				}
				w.checkFiniteResults(c, c.with(map[string]float64{n.path: all[n.path]}), fmt.Sprint(n.path, " = ", x))
				w.checkFiniteResults(c, c.with(all), fmt.Sprint("all up to ", n.path, " = ", x))
			}
		}
		if !bytes.Equal(w.snapshot(), before) || w.LastMisuse() != nil {
			t.Fatalf("%s changes the world, or counts the misuse %v", c.name, w.LastMisuse())
		}
	}
}
