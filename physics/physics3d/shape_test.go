package physics3d_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// funnel is a mesh that a ball of radius 0.5 rests in on four sides, with its center at y = 0.866.
func funnel() geom3d.Mesh {
	return must(geom3d.NewMesh(
		[]geom3d.Vec{{}, {X: 3, Y: 3}, {Y: 3, Z: -3}, {X: -3, Y: 3}, {Y: 3, Z: 3}},
		[]uint32{0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1}))
}

func TestTheGroundChangesFromAnyKindToAnyOtherUnderABall(t *testing.T) {
	grounds := openGrounds()
	grounds["box"] = geom3d.Box(8, 1, 8).At(geom3d.Vec{Y: -1}, geom3d.Quat{})
	grounds["hull"] = must(geom3d.NewCylinder(3, 1, 6)).At(geom3d.Vec{Y: -1}, geom3d.Quat{})
	grounds["sphere"] = geom3d.Sphere{Center: geom3d.Vec{Y: -20}, Radius: 20}
	grounds["funnel"] = funnel().At(geom3d.Vec{Y: -0.366}, geom3d.Quat{})
	for oldName, old := range grounds {
		for newName, next := range grounds {
			t.Run(oldName+" to "+newName, func(t *testing.T) {
				w := onEarth(t)
				ground := w.Shape(w.soleShape(w.add(physics3d.BodyDef{}, old, physics3d.ShapeDef{})))
				ball := w.Body(w.add(dynamicAt(0, 0.5, 0), geom3d.Sphere{Radius: 0.5}, physics3d.ShapeDef{}))
				w.expectStory(40, "begin 0-1")
				ground.SetGeometry(next)
				w.check(w.LastMisuse())
				twin := onEarth(t)
				twin.check(twin.Restore(w.snapshot()))
				if story := w.story(40); story != "" && story != "end 0-1, begin 0-1" {
					t.Errorf("the events are %q", story)
				}
				twin.run(40)
				expectPlace(t, "the ball", ball.Position(), geom3d.Pos{Y: 0.5}, 0.01)
				_, hasTriangles := next.(triangles)
				if contacts := ball.Contacts(nil); (contacts[0].Triangle >= 0) != hasTriangles || twin.Hash() != w.Hash() {
					t.Errorf("the contacts are %+v, and a restored world is the same: %v", contacts, twin.Hash() == w.Hash())
				}
			})
		}
	}
}

func TestABodyChangesItsShapeAndMassWithoutLosingTouch(t *testing.T) {
	w := onEarth(t)
	w.add(staticAt(0, -0.6, 0), geom3d.Box(0.6, 0.6, 0.6), physics3d.ShapeDef{})
	crate := w.crate(0, 0.5, 0)
	w.expectStory(10, "begin 0-1")
	for _, next := range []struct {
		shape geom3d.Shape
		mass  float64
	}{
		{geom3d.Sphere{Radius: 0.5}, 0.5236},
		{geom3d.Box(2, 0.5, 2).At(geom3d.Vec{}, geom3d.NoRot()), 16}, // it is now the larger of the two
		{geom3d.Capsule{A: xAxis.Scale(0.5), B: xAxis.Scale(-0.5), Radius: 0.5}, 1.309},
		{must(geom3d.NewCylinder(1, 0.5, 4)).At(geom3d.Vec{}, geom3d.NoRot()), 2},
	} {
		shape := w.Shape(w.soleShape(crate))
		shape.SetGeometry(next.shape)
		w.check(w.Validate())
		w.expectStory(20, "")
		near(t, "the mass", w.Body(crate).Mass(), next.mass, 1e-3)
		expectPlace(t, "the body", w.Body(crate).Position(), geom3d.Pos{Y: 0.5}, 0.01)
		if shape.Geometry() != next.shape {
			t.Errorf("the geometry is %v, want %v", shape.Geometry(), next.shape)
		}
	}
}

func TestGeometriesAreCountedOnceAndReleasedWithTheirLastShape(t *testing.T) {
	w := newTestWorld(t, physics3d.WorldDef{Capacity: physics3d.Capacity{Bodies: 8, Geometries: 2}})
	expectCount := func(when string, want int) {
		t.Helper()
		w.check(w.Validate())
		if got := w.Counters().Geometries; got != want {
			t.Errorf("%s there are %d geometries, want %d", when, got, want)
		}
	}
	prism := func(sides int) geom3d.Hull { return must(geom3d.NewCylinder(1, 1, sides)) }
	first := w.add(physics3d.BodyDef{}, prism(3), physics3d.ShapeDef{})
	second := w.add(physics3d.BodyDef{}, prism(3).At(xAxis, geom3d.Quat{}), physics3d.ShapeDef{})
	expectCount("with equal hulls", 1)
	third := w.Shape(w.soleShape(w.add(physics3d.BodyDef{}, funnel(), physics3d.ShapeDef{})))
	full := w.snapshot()

	_, err := w.CreateShape(first, prism(4), physics3d.ShapeDef{})
	if !errors.Is(err, physics.ErrCapacity) || !strings.Contains(err.Error(), "Geometries") {
		t.Errorf("a third geometry gives %v", err)
	}
	third.SetGeometry(prism(5))
	if hull, ok := third.Geometry().(geom3d.Hull); !ok || hull.Digest() != prism(5).Digest() {
		t.Errorf("the last user of a geometry cannot take its place: it is a %T", third.Geometry())
	}
	third.SetGeometry(unitCube)
	expectCount("after a change to a box", 1)
	w.Body(first).Destroy()
	expectCount("with one user left", 1)
	w.Shape(w.soleShape(second)).Destroy()
	expectCount("with none left", 0)

	w.check(w.Restore(full))
	expectCount("after a restore", 2)
	if mesh, ok := third.Geometry().(geom3d.Mesh); !ok || mesh.Digest() != funnel().Digest() {
		t.Errorf("the mesh came back as a %T", third.Geometry())
	}
}

func TestAStepWithTooFewContactSlotsCompletesAndCatchesUpOnceThereIsRoom(t *testing.T) {
	w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Capacity: physics3d.Capacity{Bodies: 8, Contacts: 2}})
	w.floor(physics3d.ShapeDef{})
	first, _, last := w.crate(0, 0.5, 0), w.crate(3, 0.5, 0), w.crate(6, 0.5, 0)
	err := w.Step(dt, 4)
	if !errors.Is(err, physics.ErrCapacity) || !strings.Contains(err.Error(), "Capacity.Contacts") || physics.Needed(err) != 3 || w.StepCount() != 1 {
		t.Fatalf("step %d gives %v", w.StepCount(), err)
	}
	w.check(w.Validate())
	w.Body(first).Destroy()
	w.expectStory(60, "end 0-1, begin 0-3")
	near(t, "the height of the crate that had no slot", w.Body(last).Position().Y, 0.5, 0.01)
}

func TestTheFurtherManifoldsOfAMeshNeedSlotsToo(t *testing.T) {
	def := physics3d.WorldDef{Gravity: gravity, Capacity: physics3d.Capacity{Bodies: 8, Contacts: 4}}
	w, twin := newTestWorld(t, def), newTestWorld(t, def)
	w.add(physics3d.BodyDef{}, funnel(), physics3d.ShapeDef{})
	ball := w.Body(w.add(dynamicAt(0, 0.866, 0), geom3d.Sphere{Radius: 0.5}, physics3d.ShapeDef{}))
	shelf := w.Body(w.add(staticAt(9, 0, 0), unitCube, physics3d.ShapeDef{}))
	w.crate(9, 1, 0)
	err := w.Step(dt, 4)
	if !errors.Is(err, physics.ErrCapacity) || physics.Needed(err) != 5 || len(ball.Contacts(nil)) != 3 {
		t.Fatalf("the step gives %v, and the ball has %d contacts", err, len(ball.Contacts(nil)))
	}
	twin.check(twin.Restore(w.snapshot()))
	errs := [2]error{w.Step(dt, 4), twin.Step(dt, 4)}
	if !errors.Is(errs[0], physics.ErrCapacity) || !errors.Is(errs[1], physics.ErrCapacity) || w.Hash() != twin.Hash() {
		t.Errorf("the next step gives %v, and the same bits after a restore: %v", errs, w.Hash() == twin.Hash())
	}

	shelf.Destroy()
	w.expectStory(40, "end 2-3")
	if contacts := ball.Contacts(nil); len(contacts) != 4 {
		t.Errorf("with room the ball has %d contacts", len(contacts))
	}
	ball.Destroy()
	if left := w.Counters().Contacts; left != 0 {
		t.Errorf("%d slots are still in use", left)
	}
}

func TestSlotsAreReusedOldestFirstAndAStaleIDReachesNothing(t *testing.T) {
	w := inSpace(t)
	a, b, c := w.crate(0, 0, 0), w.crate(2, 0, 0), w.crate(4, 0, 0)
	shape := w.soleShape(b)
	w.Body(b).Destroy()
	w.Body(a).Destroy()
	d, e := w.crate(6, 0, 0), w.crate(8, 0, 0)
	if got := slices.Collect(w.Bodies()); !slices.Equal(got, []physics3d.BodyID{e, d, c}) || d.Index() != b.Index() {
		t.Errorf("the bodies are %v", got)
	}

	stale, staleShape := w.Body(b), w.Shape(shape)
	if stale.Valid() || stale.Mass() != 0 || stale.Contacts(nil) != nil || staleShape.Geometry() != nil || staleShape.Body().Index() != -1 {
		t.Error("a stale id reads something")
	}
	w.check(w.LastMisuse())
	before := w.Hash()
	stale.SetVelocity(xAxis)
	stale.Destroy()
	staleShape.SetGeometry(unitCube)
	if !errors.Is(w.LastMisuse(), physics.ErrInvalid) || w.Counters().Misuses != 3 || w.Hash() != before {
		t.Errorf("three calls on stale ids count %d misuses, the last %v", w.Counters().Misuses, w.LastMisuse())
	}
}

func TestALoopMayDestroyWhatItVisits(t *testing.T) {
	w := inSpace(t)
	body := w.crate(0, 0, 0)
	w.crate(5, 0, 0)
	shapes := []physics3d.ShapeID{w.soleShape(body)}
	for range 3 {
		shapes = append(shapes, must(w.CreateShape(body, unitCube, physics3d.ShapeDef{})))
	}
	var seen []physics3d.ShapeID
	for shape := range w.Body(body).Shapes() {
		seen = append(seen, shape)
		w.Shape(shape).Destroy()
		if shape == shapes[0] {
			w.Shape(shapes[1]).Destroy()
		}
	}
	for body := range w.Bodies() {
		w.Body(body).Destroy()
	}
	if !slices.Equal(seen, slices.Delete(shapes, 1, 2)) || w.Counters() != (physics3d.Counters{}) {
		t.Errorf("the loop saw %v, and left %+v", seen, w.Counters())
	}
}
