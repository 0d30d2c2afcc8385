package fault

import (
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

type nudge2D = nudgeOf[*physics.World]

// nudges2D lists the ways to plant a kind of fault in the physics of a 2D world.
func nudges2D(kind string, w *physics.World) []nudge2D {
	switch kind {
	case "world":
		return worldNudges(w)
	case "bodies":
		return bodyNudges(w)
	case "joints":
		return jointNudges(w)
	case "particles":
		return particleNudges(w)
	case "volumes":
		return volumeNudges(w)
	}
	return nil
}

// nudged returns a vector whose larger component is one ulp larger.
func nudged(v geom.Vec) geom.Vec {
	if max(v.X, -v.X) >= max(v.Y, -v.Y) {
		return geom.Vec{X: ulpMore(v.X), Y: v.Y}
	}
	return geom.Vec{X: v.X, Y: ulpMore(v.Y)}
}

// worldNudges changes the gravity.
func worldNudges(*physics.World) []nudge2D {
	return []nudge2D{{apply: func(w *physics.World) { w.SetGravity(nudged(w.Gravity())) }, persists: partDiffers[*physics.World](physics.PartWorld)}}
}

// bodyNudges prefers fast bodies, which are awake already, so that the call changes only their velocity.
func bodyNudges(w *physics.World) (nudges []nudge2D) {
	for id := range w.Bodies() {
		if body := w.Body(id); body.Type() != physics.Static && body.Enabled() {
			nudges = append(nudges, nudge2D{
				apply: func(w *physics.World) { w.Body(id).SetVelocity(nudged(w.Body(id).Velocity())) },
				persists: func(a, b *physics.World) bool {
					p, q := a.Body(id), b.Body(id)
					return p.Velocity() != q.Velocity() || p.Pose() != q.Pose() || p.Awake() != q.Awake()
				},
				priority: body.Velocity().Len(),
			})
		}
	}
	return nudges
}

// jointNudges moves an anchor. It prefers one away from the origin, where an ulp is larger.
func jointNudges(w *physics.World) (nudges []nudge2D) {
	for id := range w.Joints() {
		anchor, _ := w.Joint(id).Anchors()
		nudges = append(nudges, nudge2D{
			apply: func(w *physics.World) {
				a, b := w.Joint(id).Anchors()
				w.Joint(id).SetAnchors(nudged(a), b)
			},
			persists: func(a, b *physics.World) bool {
				p, _ := a.Joint(id).Anchors()
				q, _ := b.Joint(id).Anchors()
				return p != q
			},
			priority: min(anchor.Len(), 1),
		})
	}
	return nudges
}

// particleNudges prefers fast particles.
func particleNudges(w *physics.World) (nudges []nudge2D) {
	for id := range w.Particles() {
		nudges = append(nudges, nudge2D{
			apply: func(w *physics.World) { w.Particle(id).SetVelocity(nudged(w.Particle(id).Velocity())) },
			persists: func(a, b *physics.World) bool {
				p, q := a.Particle(id), b.Particle(id)
				return p.Velocity() != q.Velocity() || p.Position() != q.Position()
			},
			priority: w.Particle(id).Velocity().Len(),
		})
	}
	return nudges
}

// volumeNudges falls back on the user data, since a tide sets flow and surface on every step.
func volumeNudges(w *physics.World) (nudges []nudge2D) {
	persists := partDiffers[*physics.World](physics.PartVolumes)
	for id := range w.Volumes() {
		flow := w.Volume(id).Flow()
		surface := w.Volume(id).Surface()
		nudges = append(nudges,
			nudge2D{func(w *physics.World) { w.Volume(id).SetFlow(nudged(flow)) }, persists, flow.Len()},
			nudge2D{func(w *physics.World) { w.Volume(id).SetSurface(math.Nextafter(surface, surface-1)) }, persists, 1e-3},
			nudge2D{func(w *physics.World) { w.Volume(id).SetUserData(w.Volume(id).UserData() ^ 1) }, persists, -1})
	}
	return nudges
}
