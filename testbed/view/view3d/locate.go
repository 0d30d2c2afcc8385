package view3d

import (
	"slices"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render/draw3d"
	"github.com/retrace/retrace/testbed/view"
)

// place is where an object is: some shapes, some points or a box.
type place struct {
	shapes []physics3d.ShapeID
	points []geom3d.Pos
	wheels []wheelRef
	box    *geom3d.Bounds // of a volume

	softBody physics3d.SoftBodyID
}

// bounds returns the box around a place in w, if it is anywhere. An endless plane counts as some meters about its point.
func (p place) bounds(w *physics3d.World) (all geom3d.Bounds, ok bool) {
	const planeSample = 5 // m
	add := func(b geom3d.Bounds) {
		if !ok {
			all = b
			ok = true
		}
		all = all.Union(b)
	}
	if soft := w.SoftBody(p.softBody); soft.Valid() {
		add(soft.Bounds())
	}
	if p.box != nil {
		add(*p.box)
	}
	for _, r := range p.wheels {
		hub := r.in(w).Pose().Position
		add(geom3d.Bounds{Min: hub, Max: hub}.Grow(float64(r.in(w).Radius())))
	}
	for _, point := range p.points {
		add(geom3d.Bounds{Min: point, Max: point})
	}
	for _, id := range p.shapes {
		shape := w.Shape(id)
		if plane, endless := shape.Geometry().(geom3d.Plane); endless {
			point := w.Body(shape.Body()).Pose().ToWorld(plane.Point)
			add(geom3d.Bounds{Min: point, Max: point}.Grow(planeSample))
		} else {
			add(shape.Bounds())
		}
	}
	return all, ok
}

// locate finds an object in a world. Some, like the game block, are nowhere.
func locate(w *physics3d.World, o recording.Object) (p place) {
	state := recording.InspectAny(w)
	if !state.Has(o) {
		return p
	}
	switch o.Kind {
	case "body", "character":
		id, _ := bodyOf(w, o)
		body := w.Body(id)
		p.shapes = slices.Collect(body.Shapes())
		if len(p.shapes) == 0 {
			p.points = []geom3d.Pos{body.Position()}
		}
	case "shape":
		p.shapes = []physics3d.ShapeID{view.WithIndex(w.Shapes(), o.Index)}
	case "volume":
		p.box = new(draw3d.WaterBounds(w.Volume(view.WithIndex(w.Volumes(), o.Index))))
	case "vehicle", "wheel":
		p.wheels = wheelsOf(w, o)
	case "softBody", "particle", "anchor":
		p = locateSoft(w, o)
	case "joint":
		a, b := w.Joint(view.WithIndex(w.Joints(), o.Index)).WorldAnchors()
		p.points = []geom3d.Pos{a, b}
	case "grid", "chunk", "strip": // These are where the object that owns them is.
		p = locate(w, state.Related(o)[0])
	default: // A contact or an event is where its shapes are.
		for _, other := range state.Related(o) {
			if other.Kind == "shape" {
				p.shapes = append(p.shapes, locate(w, other).shapes...)
			}
		}
	}
	return p
}

// bodyOf returns the body that an object is, or the first that it is related to.
func bodyOf(w *physics3d.World, o recording.Object) (id physics3d.BodyID, ok bool) {
	if wheels := wheelsOf(w, o); len(wheels) > 0 { // A wheel is related to its ground, too.
		return w.Vehicle(wheels[0].vehicle).Body(), true
	}
	state := recording.InspectAny(w)
	for _, other := range append([]recording.Object{o}, state.Related(o)...) {
		if other.Kind == "body" && state.Has(other) {
			return view.WithIndex(w.Bodies(), other.Index), true
		}
	}
	return id, false
}

// boundsOf returns the box around an object, if it is anywhere.
func boundsOf(w *physics3d.World, o recording.Object) (geom3d.Bounds, bool) {
	return locate(w, o).bounds(w)
}

// centerOf returns the center of mass of an object's body, if it has one.
func centerOf(w *physics3d.World, o recording.Object) (geom3d.Pos, bool) {
	if soft := w.SoftBody(locate(w, o).softBody); soft.Valid() {
		return soft.Center(), true
	}
	id, ok := bodyOf(w, o)
	if !ok {
		return geom3d.Pos{}, false
	}
	return w.Body(id).Center(), true
}

// drawnAt returns where the middle of an object is drawn, if it is anywhere.
func drawnAt(s view.Subject, o recording.Object) (geom3d.Pos, bool) {
	w := worldOf(s)
	box, ok := boundsOf(w, o)
	if !ok {
		return geom3d.Pos{}, false
	}
	at := middle(box)
	id, _ := bodyOf(w, o)
	if body := w.Body(id); o.Kind == "body" && body.Type() == physics3d.Dynamic { // Its box would wobble as it turns.
		at = body.Center()
	}
	return s.Blend3D.Point(w, id, at), true
}

func middle(b geom3d.Bounds) geom3d.Pos {
	return geom3d.Pos{X: b.Min.X/2 + b.Max.X/2, Y: b.Min.Y/2 + b.Max.Y/2, Z: b.Min.Z/2 + b.Max.Z/2}
}
