package kit2d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
)

// Draggable returns the body that a drag starting at a place would take.
func Draggable(w *physics.World, at geom.Pos) (physics.BodyID, bool) {
	for _, id := range w.OverlapPoint(at, physics.Filter{}, nil) {
		if body := w.Shape(id).Body(); w.Body(body).Type() == physics.Dynamic {
			return body, true
		}
	}
	return physics.BodyID{}, false
}

// drag starts, moves or ends a drag. It finds its mouse joint by searching, so that there is no id
// to keep in step with a rewind.
func (f *Form) drag(w *physics.World, in kit.Input) error {
	if in.Drag == kit.DragNone {
		return nil
	}
	for id := range w.Joints() {
		switch joint := w.Joint(id); {
		case !isDragJoint(joint):
		case in.Drag == kit.DragMove:
			joint.SetTarget(in.Pointer)
		default:
			joint.Destroy()
		}
	}
	if in.Drag != kit.DragStart {
		return nil
	}
	body, ok := Draggable(w, in.Pointer)
	if !ok {
		return nil
	}
	// A light body may be tied to much else, so the pull is at least that for a dropped shape.
	const acceleration = 1000 // m/s²
	size := f.ToySize()
	mass := max(w.Body(body).Mass(), size*size*f.toyDensity())
	_, err := w.CreateJoint(physics.MouseDef{
		Body: body, Anchor: w.Body(body).Pose().ToLocal(in.Pointer), Target: in.Pointer,
		MaxForce: physics.Some(min(acceleration*mass, physics.MaxForce)),
	})
	return err
}

// Dragging reports whether a drag holds a body.
func (*Form) Dragging(world physics.AnyWorld) bool {
	w := world.(*physics.World)
	for id := range w.Joints() {
		if isDragJoint(w.Joint(id)) {
			return true
		}
	}
	return false
}

// isDragJoint tells the joint of a drag from a scene's own mouse joints, which have a role.
func isDragJoint(joint physics.Joint) bool {
	return joint.Kind() == physics.MouseJoint && joint.UserData() == 0
}
