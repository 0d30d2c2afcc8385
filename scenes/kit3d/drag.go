package kit3d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
)

// drag starts, moves or ends a drag. It finds its mouse joint by searching, so that there is no id
// to keep in step with a rewind.
func (f *Form) drag(w *physics3d.World, in kit.Input) error {
	if in.Drag == kit.DragNone {
		return nil
	}
	for id := range w.Joints() {
		switch joint := w.Joint(id); {
		case !isDragJoint(joint):
		case in.Drag == kit.DragMove:
			f.pull(joint, in.Ray)
		default:
			joint.Destroy()
		}
	}
	if in.Drag != kit.DragStart {
		return nil
	}
	hit, ok := Draggable(w, in.Ray)
	if !ok {
		return nil
	}
	// A light body may be tied to much else, so the pull is at least that for a dropped shape.
	const acceleration = 1000 // m/s²
	body := w.Body(hit.Body)
	size := f.ToySize()
	mass := max(body.Mass(), size*size*size*f.toyDensity())
	_, err := w.CreateJoint(physics3d.MouseDef{
		Body: hit.Body, Anchor: body.Pose().ToLocal(hit.Point), Target: hit.Point,
		MaxForce: physics.Some(min(acceleration*mass, physics.MaxForce)),
	})
	return err
}

// pull moves a drag's target onto a ray, and keeps it as far from the eye as it was. So the depth
// of a drag is in its joint, and rewinds with that.
func (f *Form) pull(joint physics3d.Joint, ray kit.Ray) {
	if !f.View.faces(ray) {
		return
	}
	joint.SetTarget(onRay(ray, joint.Target()))
}

// onRay returns the place on a ray that is as far from its origin as another.
func onRay(ray kit.Ray, other geom3d.Pos) geom3d.Pos {
	return ray.Origin.Add(ray.Direction.Unit().Scale(min(other.Sub(ray.Origin).Len(), pointerReach)))
}

// Dragging reports whether a drag holds a body or a soft body.
func (*Form) Dragging(world physics.AnyWorld) bool {
	w := world.(*physics3d.World)
	for id := range w.Joints() {
		if isDragJoint(w.Joint(id)) {
			return true
		}
	}
	return isDraggingSoft(w)
}

// isDragJoint tells the joint of a drag from a scene's own mouse joints, which have a role.
func isDragJoint(joint physics3d.Joint) bool {
	return joint.Kind() == physics3d.MouseJoint && joint.UserData() == 0
}
