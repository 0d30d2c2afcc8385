package fault

import "github.com/retrace/retrace/physics/physics3d"

// particleNudges3D prefers fast particles, which are awake already, so that the call changes only their velocity.
func particleNudges3D(w *physics3d.World) (nudges []nudge3D) {
	for id := range w.SoftBodies() {
		for number := range w.SoftBody(id).ParticleCount() {
			in := func(w *physics3d.World) physics3d.Particle { return w.SoftBody(id).Particle(number) }
			if in(w).Pinned() {
				continue
			}
			nudges = append(nudges, nudge3D{
				apply: func(w *physics3d.World) { in(w).SetVelocity(nudged3D(in(w).Velocity())) },
				persists: func(a, b *physics3d.World) bool {
					return in(a).Velocity() != in(b).Velocity() || in(a).Position() != in(b).Position()
				},
				priority: in(w).Velocity().Len(),
			})
		}
	}
	return nudges
}
