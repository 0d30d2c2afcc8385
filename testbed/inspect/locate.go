// Package inspect is the logic under the outliner, the inspector and the plots:
// finding objects, listing and editing their fields, and following them over time.
package inspect

import (
	"fmt"
	"iter"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
)

// Object names a row of a world's state. The zero value is nothing.
type Object = recording.Object

// Name reads like `body 17 "player 2"`.
func Name(run *recording.Run, w *physics.World, o Object) string {
	if label := run.Label(w, o); label != "" {
		return fmt.Sprintf("%s %q", o, label)
	}
	return o.String()
}

// at returns the id with an index, or the zero id.
func at[ID recording.ID](ids iter.Seq[ID], index int) (none ID) {
	for id := range ids {
		if id.Index() == index {
			return id
		}
	}
	return none
}

// Place is where an object is: some shapes, some points, or a box.
type Place struct {
	Shapes []physics.ShapeID
	Points []geom.Pos
	Box    *geom.Bounds
}

// Bounds returns the box around a place in w, if it is anywhere.
func (p Place) Bounds(w *physics.World) (all geom.Bounds, ok bool) {
	add := func(b geom.Bounds) {
		if !ok {
			all, ok = b, true
		}
		all = all.Union(b)
	}
	for _, point := range p.Points {
		add(geom.Bounds{Min: point, Max: point})
	}
	for _, id := range p.Shapes {
		add(w.Shape(id).Bounds())
	}
	if p.Box != nil {
		add(*p.Box)
	}
	return all, ok
}

// Locate finds an object in a world. Some, like the game block, are nowhere.
func Locate(w *physics.World, o Object) (p Place) {
	view := recording.Inspect(w)
	if !view.Has(o) {
		return p
	}
	switch o.Kind {
	case "body", "character":
		id, _ := view.Body(o)
		p.Shapes = slices.Collect(w.Body(id).Shapes())
		if len(p.Shapes) == 0 {
			p.Points = []geom.Pos{w.Body(id).Position()}
		}
	case "shape":
		p.Shapes = []physics.ShapeID{at(w.Shapes(), o.Index)}
	case "chain":
		p.Shapes = slices.Collect(w.Chain(at(w.Chains(), o.Index)).Links())
	case "joint":
		a, b := w.Joint(at(w.Joints(), o.Index)).WorldAnchors()
		p.Points = []geom.Pos{a, b}
	case "volume":
		p.Box = new(w.Volume(at(w.Volumes(), o.Index)).Bounds())
	case "particle":
		x, _ := view.Field(o, "position.x")
		y, _ := view.Field(o, "position.y")
		p.Points = []geom.Pos{{X: x.Float(), Y: y.Float()}}
	default: // contacts and events
		for _, other := range view.Related(o) {
			if other.Kind == "shape" {
				p.Shapes = append(p.Shapes, Locate(w, other).Shapes...)
			}
		}
	}
	return p
}

// Pick returns what lies within a reach in metres of a place, the likeliest to be meant first.
func Pick(w *physics.World, p geom.Pos, reach float32) (found []Object) {
	add := func(o Object) {
		if !slices.Contains(found, o) {
			found = append(found, o)
		}
	}
	for id := range w.Joints() {
		joint := w.Joint(id)
		if a, b := joint.WorldAnchors(); joint.Kind() != physics.MouseJoint && min(a.Sub(p).Len(), b.Sub(p).Len()) <= reach {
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

func nearestParticle(w *physics.World, p geom.Pos, reach float32) (nearest Object, ok bool) {
	for id := range w.ParticlesIn(geom.Bounds{Min: p, Max: p}.Grow(float64(reach))) {
		if distance := w.Particle(id).Position().Sub(p).Len(); distance < reach {
			nearest = recording.ObjectOf(id)
			reach = distance
			ok = true
		}
	}
	return nearest, ok
}

// Relatives returns the objects that one names, and for a body its shapes and joints.
func Relatives(w *physics.World, o Object) []Object {
	view := recording.Inspect(w)
	if !view.Has(o) {
		return nil
	}
	related := view.Related(o)
	if id, ok := view.Body(o); ok && o.Kind == "body" {
		for shape := range w.Body(id).Shapes() {
			related = append(related, recording.ObjectOf(shape))
		}
		for _, joint := range w.Body(id).Joints(nil) {
			related = append(related, recording.ObjectOf(joint))
		}
	}
	return slices.Compact(related)
}
