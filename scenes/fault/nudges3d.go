package fault

import (
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

type nudge3D = nudgeOf[*physics3d.World]

// nudges3D lists the ways to plant a kind of fault in the physics of a 3D world.
func nudges3D(kind string, w *physics3d.World) []nudge3D {
	switch kind {
	case "world":
		apply := func(w *physics3d.World) { w.SetGravity(nudged3D(w.Gravity())) }
		return []nudge3D{{apply: apply, persists: partDiffers[*physics3d.World](physics.PartWorld)}}
	case "bodies":
		return bodyNudges3D(w)
	case "volumes":
		return volumeNudges3D(w)
	case "vehicles":
		return vehicleNudges3D(w)
	case "particles":
		return particleNudges3D(w)
	case "joints":
		return jointNudges3D(w)
	case "voxels":
		return voxelNudges(w)
	}
	return nil
}

// nudged3D returns a vector whose largest component is one ulp larger.
func nudged3D(v geom3d.Vec) geom3d.Vec {
	x, y, z := geom.Abs(v.X), geom.Abs(v.Y), geom.Abs(v.Z)
	switch {
	case x >= y && x >= z:
		v.X = ulpMore(v.X)
	case y >= z:
		v.Y = ulpMore(v.Y)
	default:
		v.Z = ulpMore(v.Z)
	}
	return v
}

// volumeNudges3D falls back on the user data, since a tide sets flow and surface on every step.
func volumeNudges3D(w *physics3d.World) (nudges []nudge3D) {
	persists := partDiffers[*physics3d.World](physics.PartVolumes)
	for id := range w.Volumes() {
		flow, surface, data := w.Volume(id).Flow(), w.Volume(id).Surface(), w.Volume(id).UserData()
		nudges = append(nudges,
			nudge3D{func(w *physics3d.World) { w.Volume(id).SetFlow(nudged3D(flow)) }, persists, flow.Len()},
			nudge3D{func(w *physics3d.World) { w.Volume(id).SetSurface(math.Nextafter(surface, surface-1)) }, persists, 1e-3},
			nudge3D{func(w *physics3d.World) { w.Volume(id).SetUserData(data ^ 1) }, persists, -1})
	}
	return nudges
}

// bodyNudges3D prefers fast bodies, which are awake already, so that the call changes only their velocity.
func bodyNudges3D(w *physics3d.World) (nudges []nudge3D) {
	for id := range w.Bodies() {
		if body := w.Body(id); body.Type() != physics3d.Static && body.Enabled() && !w.Character(w.CharacterOf(id)).Valid() {
			nudges = append(nudges, nudge3D{
				apply: func(w *physics3d.World) { w.Body(id).SetVelocity(nudged3D(w.Body(id).Velocity())) },
				persists: func(a, b *physics3d.World) bool {
					p, q := a.Body(id), b.Body(id)
					return p.Velocity() != q.Velocity() || p.Pose() != q.Pose() || p.Awake() != q.Awake()
				},
				priority: body.Velocity().Len(),
			})
		}
	}
	return nudges
}

// jointNudges3D moves an anchor. It prefers one away from the origin, where an ulp is larger.
func jointNudges3D(w *physics3d.World) (nudges []nudge3D) {
	for id := range w.Joints() {
		anchor, _ := w.Joint(id).Anchors()
		nudges = append(nudges, nudge3D{
			apply: func(w *physics3d.World) {
				a, b := w.Joint(id).Anchors()
				w.Joint(id).SetAnchors(nudged3D(a), b)
			},
			persists: func(a, b *physics3d.World) bool {
				p, _ := a.Joint(id).Anchors()
				q, _ := b.Joint(id).Anchors()
				return p != q
			},
			priority: min(anchor.Len(), 1),
		})
	}
	return nudges
}
