package view3d

import (
	"math"
	"slices"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit3d"
	"github.com/retrace/retrace/testbed/view"
)

// everyCategory is that of a ray which no shape's mask leaves out.
const everyCategory = math.MaxUint64

func (c *camera) rayAt(at render.Point) kit.Ray {
	eye, direction := c.projection.Ray(at)
	return kit.Ray{Origin: eye, Direction: direction}
}

// seeThrough returns the shapes that are drawn see-through because they are in the way.
func (c *camera) seeThrough(s view.Subject) []physics3d.ShapeID {
	shapes, _ := sight{worldOf(s), c.projection}.inTheWay(kit3d.FormOf(s.Art))
	return shapes
}

// hitsAt returns the shapes that are drawn at a point, or would be if nothing hid them, the nearest first. Sensors, glass
// and see-through shapes hide nothing, and come apart. It asks the world and not the picture, so that it needs no picture
// to have been painted.
func (c *camera) hitsAt(w *physics3d.World, at render.Point, seeThrough []physics3d.ShapeID) (opaque, transparent []physics3d.CastHit) {
	r := c.rayAt(at)
	reach := sight{w, c.projection}.reach()
	hits := w.CastRayAll(r.Origin, r.Direction.Scale(reach), physics3d.Filter{Category: everyCategory}, nil)
	for _, hit := range hits {
		shape := w.Shape(hit.Shape)
		if shape.Sensor() || shape.Filter().Category == kit3d.Glass.Category || slices.Contains(seeThrough, hit.Shape) {
			transparent = append(transparent, hit)
		} else {
			opaque = append(opaque, hit)
		}
	}
	return opaque, transparent
}

// pivotAt returns the place that a move of the camera from a point is about: what is followed, or else
// what is drawn there. For the sky and the far distance it is the place at the target's depth, which is not solid.
func (c *camera) pivotAt(s view.Subject, at render.Point) (pivot geom3d.Pos, solid bool) {
	const farthest = 1.5 // times the target's depth
	if c.travels() {
		return c.projection.Target, true
	}
	hits, _ := c.hitsAt(worldOf(s), at, c.seeThrough(s))
	if hit, found := c.softHitAt(worldOf(s), at, hits); found {
		return hit.Point, true
	}
	if len(hits) > 0 && c.projection.Depth(hits[0].Point) < farthest*c.projection.Distance {
		return hits[0].Point, true
	}
	return c.projection.ToWorld(at, c.projection.Distance), false
}

// Pick implements [view.Viewport]. A joint comes first where its anchor shows. Then comes what is at the
// point, from front to back. A moving body within reach comes before scenery, so that a small one can be hit.
// Water comes last, as in 2D.
func (v *Viewport) Pick(s view.Subject, at render.Point, reach int) (found []recording.Object) {
	w := worldOf(s)
	add := func(o recording.Object) {
		if !slices.Contains(found, o) {
			found = append(found, o)
		}
	}
	seeThrough := v.seeThrough(s)
	hits, transparent := v.hitsAt(w, at, seeThrough)
	clearTo := math.Inf(1)
	if len(hits) > 0 {
		clearTo = v.projection.Depth(hits[0].Point)
	}
	volumes := v.volumesAt(w, at, hits)
	found = v.softObjectsAt(w, at, hits)
	shown, hidden := v.jointsAt(w, at, reach, clearTo)
	if len(hits) == 0 || w.Body(hits[0].Body).Type() == physics3d.Static {
		hits = append(v.movingBodiesAround(w, at, reach, seeThrough), hits...)
	}
	for _, joint := range shown {
		add(joint)
	}
	for _, o := range v.wheelsAt(w, at, clearTo) {
		add(o)
	}
	for _, hit := range append(hits, transparent...) {
		add(recording.ObjectOf(hit.Body))
		if character := w.CharacterOf(hit.Body); w.Character(character).Valid() {
			add(recording.ObjectOf(character))
		}
		add(recording.ObjectOf(hit.Shape))
		for _, joint := range hidden { // They are likely to be inside the first body.
			add(joint)
		}
	}
	return append(found, volumes...)
}

// movingBodiesAround returns the shapes of bodies that can move, that show on a circle about a point.
func (c *camera) movingBodiesAround(w *physics3d.World, at render.Point, radius int, seeThrough []physics3d.ShapeID) (found []physics3d.CastHit) {
	const samples = 8
	for i := range samples {
		offset := geom.RotOf(2 * math.Pi * float32(i) / samples).Apply(geom.Vec{X: float32(radius)})
		hits, _ := c.hitsAt(w, render.Point(geom.Vec(at).Add(offset)), seeThrough)
		if len(hits) > 0 && w.Body(hits[0].Body).Type() != physics3d.Static {
			found = append(found, hits[0])
		}
	}
	return found
}

// jointsAt returns the joints with an anchor within some pixels of a point: those nearer than a depth, and the rest.
func (c *camera) jointsAt(w *physics3d.World, at render.Point, reach int, depth float64) (nearer, farther []recording.Object) {
	for id := range w.Joints() {
		joint := w.Joint(id)
		a, b := joint.WorldAnchors()
		for _, anchor := range [...]geom3d.Pos{a, b} {
			drawn, ahead := c.projection.ToScreen(anchor)
			switch {
			case !ahead || joint.Kind() == physics3d.MouseJoint || geom.Vec(drawn).Sub(geom.Vec(at)).Len() > float32(reach):
			case c.projection.Depth(anchor) <= depth:
				nearer = append(nearer, recording.ObjectOf(id))
			default:
				farther = append(farther, recording.ObjectOf(id))
			}
		}
	}
	return nearer, farther
}
