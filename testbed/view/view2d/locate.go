package view2d

import (
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/view"
)

// place is where an object is: some shapes, some points, or a box.
type place struct {
	shapes []physics.ShapeID
	points []geom.Pos
	box    *geom.Bounds
}

// bounds returns the box around a place in w, if it is anywhere.
func (p place) bounds(w *physics.World) (all geom.Bounds, ok bool) {
	add := func(b geom.Bounds) {
		if !ok {
			all = b
			ok = true
		}
		all = all.Union(b)
	}
	for _, point := range p.points {
		add(geom.Bounds{Min: point, Max: point})
	}
	for _, id := range p.shapes {
		add(w.Shape(id).Bounds())
	}
	if p.box != nil {
		add(*p.box)
	}
	return all, ok
}

// locate finds an object in a world. Some, like the game block, are nowhere.
func locate(w *physics.World, o recording.Object) (p place) {
	state := recording.Inspect(w)
	if !state.Has(o) {
		return p
	}
	switch o.Kind {
	case "body", "character":
		id, _ := state.Body(o)
		p.shapes = slices.Collect(w.Body(id).Shapes())
		if len(p.shapes) == 0 {
			p.points = []geom.Pos{w.Body(id).Position()}
		}
	case "shape":
		p.shapes = []physics.ShapeID{view.WithIndex(w.Shapes(), o.Index)}
	case "chain":
		p.shapes = slices.Collect(w.Chain(view.WithIndex(w.Chains(), o.Index)).Links())
	case "joint":
		a, b := w.Joint(view.WithIndex(w.Joints(), o.Index)).WorldAnchors()
		p.points = []geom.Pos{a, b}
	case "volume":
		p.box = new(w.Volume(view.WithIndex(w.Volumes(), o.Index)).Bounds())
	case "particle":
		at, _ := centerOf(w, o)
		p.points = []geom.Pos{at}
	default: // A contact or an event is where its shapes are.
		for _, other := range state.Related(o) {
			if other.Kind == "shape" {
				p.shapes = append(p.shapes, locate(w, other).shapes...)
			}
		}
	}
	return p
}

// pick returns what lies within a reach in meters of a place, the likeliest to be meant first.
func pick(w *physics.World, p geom.Pos, reach float32) (found []recording.Object) {
	add := func(o recording.Object) {
		if !slices.Contains(found, o) {
			found = append(found, o)
		}
	}
	for id := range w.Joints() {
		joint := w.Joint(id)
		a, b := joint.WorldAnchors()
		distance := min(a.Sub(p).Len(), b.Sub(p).Len())
		if joint.Kind() != physics.MouseJoint && distance <= reach {
			add(recording.ObjectOf(id))
		}
	}
	shapes := w.OverlapPoint(p, physics.Filter{}, nil)
	if len(shapes) == 0 {
		if particle, ok := nearestParticle(w, p, reach+w.ParticleRadius()); ok {
			add(particle)
		}
		shapes = w.OverlapShape(geom.Circle{Radius: reach}, geom.Pose{Position: p, Rotation: geom.NoRot()}, physics.Filter{}, nil)
	}
	// Dynamic bodies come first, and static ones last.
	slices.SortStableFunc(shapes, func(a, b physics.ShapeID) int {
		return int(w.Body(w.Shape(b).Body()).Type()) - int(w.Body(w.Shape(a).Body()).Type())
	})
	for _, id := range shapes {
		shape := w.Shape(id)
		add(recording.ObjectOf(shape.Body()))
		for character := range w.Characters() {
			if w.Character(character).Body() == shape.Body() {
				add(recording.ObjectOf(character))
			}
		}
		add(recording.ObjectOf(id))
		if shape.Chain() != (physics.ChainID{}) {
			add(recording.ObjectOf(shape.Chain()))
		}
	}
	for id := range w.Volumes() {
		if w.Volume(id).Contains(p) {
			add(recording.ObjectOf(id))
		}
	}
	return found
}

func nearestParticle(w *physics.World, p geom.Pos, reach float32) (nearest recording.Object, ok bool) {
	for id := range w.ParticlesIn(geom.Bounds{Min: p, Max: p}.Grow(float64(reach))) {
		if distance := w.Particle(id).Position().Sub(p).Len(); distance < reach {
			nearest = recording.ObjectOf(id)
			reach = distance
			ok = true
		}
	}
	return nearest, ok
}

// boundsOf returns the box around an object, if it is anywhere.
func boundsOf(w *physics.World, o recording.Object) (geom.Bounds, bool) {
	return locate(w, o).bounds(w)
}

// centerOf returns the center of mass of an object's body, or else its own position, if it has either.
func centerOf(w *physics.World, o recording.Object) (geom.Pos, bool) {
	state := recording.Inspect(w)
	if body, ok := state.Body(o); ok {
		return w.Body(body).Center(), true
	}
	x, placed := state.Field(o, "position.x")
	y, _ := state.Field(o, "position.y")
	if !placed {
		return geom.Pos{}, false
	}
	return geom.Pos{X: x.Float(), Y: y.Float()}, true
}
