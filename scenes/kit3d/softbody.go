package kit3d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
)

// SoftMesh returns a mesh that has just been made, and keeps the error of that.
func (b *Builder) SoftMesh(mesh geom3d.SoftMesh, err error) geom3d.SoftMesh {
	b.Check(err)
	return mesh
}

// SoftBody creates a soft body.
func (b *Builder) SoftBody(mesh geom3d.SoftMesh, def physics3d.SoftBodyDef) physics3d.SoftBodyID {
	id, err := b.World.CreateSoftBody(mesh, def)
	b.Check(err)
	return id
}

// Anchor ties some particles of a soft body to a body, where they are.
func (b *Builder) Anchor(soft physics3d.SoftBodyID, body physics3d.BodyID, particles ...int) {
	for _, particle := range particles {
		_, err := b.World.CreateAnchor(physics3d.AnchorDef{SoftBody: soft, Particle: particle, Body: body})
		b.Check(err)
	}
}

// PointedSoft returns where a ray meets a soft body, if no shape hides that.
func PointedSoft(w *physics3d.World, ray kit.Ray) (physics3d.SoftHit, bool) {
	hit, found := w.CastRaySoft(ray.Origin, ray.Direction.Unit().Scale(pointerReach), Opaque)
	if !found {
		return hit, false
	}
	shape, meetsShape := Pointed(w, ray)
	return hit, !meetsShape || hit.Fraction < shape.Fraction
}

// Grabbable reports whether a drag that started along a ray would take hold of a body or a soft body.
func Grabbable(w *physics3d.World, ray kit.Ray) bool {
	_, onBody := Draggable(w, ray)
	_, onSoftBody := PointedSoft(w, ray)
	return onBody || onSoftBody
}

// dragSoft is [Form.drag] for soft bodies. It holds the particle that is nearest to the pointer by an anchor.
func (f *Form) dragSoft(w *physics3d.World, in kit.Input) error {
	for id := range w.Anchors() {
		switch anchor := w.Anchor(id); {
		case in.Drag == kit.DragNone || !isDragAnchor(anchor):
		case in.Drag != kit.DragMove:
			anchor.Destroy()
		case f.View.faces(in.Ray):
			anchor.SetTarget(onRay(in.Ray, anchor.Target()))
		}
	}
	if in.Drag != kit.DragStart {
		return nil
	}
	hit, ok := PointedSoft(w, in.Ray)
	if !ok {
		return nil
	}
	// The pull can lift all of it, and something that hangs from it. More would draw the one particle out to a spike.
	const ofWhole, ofParticle = 300, 25_000 // m/s²
	soft := w.SoftBody(hit.SoftBody)
	force := min(ofWhole, ofParticle/float32(soft.ParticleCount())) * soft.Mass()
	_, err := w.CreateAnchor(physics3d.AnchorDef{SoftBody: hit.SoftBody, Particle: hit.Particle, MaxForce: min(force, physics.MaxForce)})
	return err
}

func isDraggingSoft(w *physics3d.World) bool {
	for id := range w.Anchors() {
		if isDragAnchor(w.Anchor(id)) {
			return true
		}
	}
	return false
}

// isDragAnchor tells the anchor of a drag from a scene's own, which have a body, a role or no limit.
func isDragAnchor(anchor physics3d.Anchor) bool {
	return anchor.Body() == physics3d.BodyID{} && anchor.UserData() == 0 && anchor.MaxForce() > 0
}
