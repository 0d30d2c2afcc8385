package stage

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
)

// Add stores a soft body whose mesh is in use, in its rest shape at a pose.
func (sb *SoftBodies) Add(row state.SoftBody, pose geom3d.Pose, velocity geom3d.Vec) {
	row.First = int32(sb.state.Particles.Len())
	slot := pool.Add(&sb.state.SoftBodies, &sb.state.FreeSoftBodies.Row, row)
	for range row.Count {
		sb.state.Particles.Add(state.Particle{SoftBody: uint16(slot), Velocity: velocity})
	}
	sb.place(slot, pose)
}

// Remove removes a soft body with its anchors, and closes the gap that its particles leave.
func (sb *SoftBodies) Remove(slot int32) {
	for i := range int32(sb.state.Anchors.Len()) {
		if anchor := sb.state.Anchors.At(i); anchor.Live() && anchor.SoftBody == slot {
			sb.RemoveAnchor(i)
		}
	}
	sb.wakeAround(slot)
	first, count := sb.state.SoftBodies.At(slot).First, sb.state.SoftBodies.At(slot).Count
	pool.Remove(&sb.state.SoftBodies, &sb.state.FreeSoftBodies.Row, slot)

	later := sb.state.Particles.EditRange(int(first), sb.state.Particles.Len())
	copy(later, later[count:])
	sb.state.Particles.Truncate(sb.state.Particles.Len() - int(count))
	for other, row := range sb.each {
		if row.First > first {
			sb.state.SoftBodies.Edit(other).First -= count
		}
	}
}

// Wake wakes a soft body that a call has set moving, or may have. The next step wakes what it touches.
func (sb *SoftBodies) Wake(slot int32) {
	sb.wake(slot)
	sb.state.SoftBodies.Edit(slot).Moving = true
}

// wakeAround wakes all that may rest on a soft body, before a call takes that away.
func (sb *SoftBodies) wakeAround(slot int32) {
	row := sb.state.SoftBodies.At(slot)
	sb.wakeBodiesIn(reachOf(row, 0), row)
	sb.wakeSoftBodiesNear(reachOf(row, 0))
}

// wakeBodiesIn wakes the dynamic bodies within some bounds that collide with a soft body.
func (sb *SoftBodies) wakeBodiesIn(bounds geom3d.Bounds, row *state.SoftBody) {
	filter := row.Filter()
	sb.queries.EachNear(bounds, &filter, func(shape int32) { sb.wakeIfDynamic(sb.state.Shapes.At(shape).Body) })
}

func (sb *SoftBodies) wakeSoftBodiesNear(bounds geom3d.Bounds) {
	for slot, row := range sb.each {
		if row.Asleep && reachOf(row, 0).Overlaps(bounds) {
			sb.wake(slot)
		}
	}
}

// WakeNearCells wakes the soft bodies near some cells of a grid that have changed. The hash of their surroundings has no cells.
func (sb *SoftBodies) WakeNearCells(shape int32, cells voxel.Box) {
	body, part := sb.state.Bodies.At(sb.state.Shapes.At(shape).Body), sb.shapes.Collider(shape).Part(cells)
	sb.wakeSoftBodiesNear(part.AABB(body.WorldCenter(), body.Rotation))
}

// SetSettings changes a soft body's settings. A change of any but the user data wakes it.
func (sb *SoftBodies) SetSettings(slot int32, settings *state.SoftBodySettings) {
	row := sb.state.SoftBodies.Edit(slot)
	row.UserData = settings.UserData
	if row.SoftBodySettings == *settings {
		return
	}
	if row.Filter() != settings.Filter() || row.Radius != settings.Radius {
		sb.wakeAround(slot)
	}
	row.SoftBodySettings = *settings
	sb.Wake(slot)
}

// SetPose gives a soft body its rest shape at a pose, and stops it.
func (sb *SoftBodies) SetPose(slot int32, pose geom3d.Pose) {
	sb.wakeAround(slot)
	sb.place(slot, pose)
	sb.SetVelocity(slot, geom3d.Vec{})
}

func (sb *SoftBodies) place(slot int32, pose geom3d.Pose) {
	points := sb.Stored(slot).Mesh.Points
	sb.reposition(slot, func(i int, _ geom3d.Pos) geom3d.Pos { return pose.ToWorld(geom3d.Vec(points[i])) })
}

// MoveBy moves all of a soft body's particles, pinned ones too.
func (sb *SoftBodies) MoveBy(slot int32, offset geom3d.Vec) {
	sb.wakeAround(slot)
	sb.reposition(slot, func(_ int, old geom3d.Pos) geom3d.Pos { return old.Add(offset) })
}

func (sb *SoftBodies) reposition(slot int32, to func(particle int, old geom3d.Pos) geom3d.Pos) {
	row := sb.state.SoftBodies.Edit(slot)
	particles := sb.state.EditParticlesOf(row)
	for i := range particles {
		position := to(i, particles[i].Position)
		particles[i].Position = position
		if i == 0 {
			row.Bounds = geom3d.Bounds{Min: position, Max: position}
		}
		row.Bounds = row.Bounds.Union(geom3d.Bounds{Min: position, Max: position})
	}
	sb.Wake(slot)
}

// SetVelocity gives all of a soft body's particles one velocity.
func (sb *SoftBodies) SetVelocity(slot int32, velocity geom3d.Vec) {
	row := sb.state.SoftBodies.At(slot)
	for particle := row.First; particle < row.First+row.Count; particle++ {
		sb.SetParticleVelocity(particle, velocity)
	}
}

// ApplyImpulse shares an impulse among a soft body's particles by their masses.
func (sb *SoftBodies) ApplyImpulse(slot int32, impulse geom3d.Vec) {
	row := sb.state.SoftBodies.At(slot)
	for particle := row.First; particle < row.First+row.Count; particle++ {
		sb.addVelocity(particle, impulse.Scale(1/row.Mass))
	}
}

// The methods on one particle take its row in the state's table.

// SetParticleVelocity sets the velocity of a particle that is not pinned. Any but zero wakes its soft body.
func (sb *SoftBodies) SetParticleVelocity(particle int32, velocity geom3d.Vec) {
	p := sb.state.Particles.Edit(particle)
	if p.Pinned {
		return
	}
	if velocity != (geom3d.Vec{}) {
		sb.Wake(int32(p.SoftBody))
	}
	p.Velocity = velocity
}

func (sb *SoftBodies) addVelocity(particle int32, change geom3d.Vec) {
	if change != (geom3d.Vec{}) {
		sb.SetParticleVelocity(particle, state.Saturate(sb.state.Particles.At(particle).Velocity.Add(change), limit.Speed))
	}
}

// ApplyParticleImpulse changes a particle's velocity at once.
func (sb *SoftBodies) ApplyParticleImpulse(particle int32, impulse geom3d.Vec) {
	soft := sb.Stored(int32(sb.state.Particles.At(particle).SoftBody))
	sb.addVelocity(particle, impulse.Scale(1/soft.MassOf(int(particle-soft.Row.First))))
}

// SetParticlePosition moves one particle, and wakes the bodies that may have rested on its faces.
func (sb *SoftBodies) SetParticlePosition(particle int32, position geom3d.Pos) {
	p := sb.state.Particles.Edit(particle)
	row := sb.state.SoftBodies.Edit(int32(p.SoftBody))
	reach := row.Radius + sb.Stored(int32(p.SoftBody)).Mesh.LongestEdge + tuning.SoftMargin
	sb.wakeBodiesIn(geom3d.Bounds{Min: p.Position, Max: p.Position}.Grow(float64(reach)), row)
	p.Position = position
	row.Bounds = row.Bounds.Union(geom3d.Bounds{Min: position, Max: position})
	sb.Wake(int32(p.SoftBody))
}

// SetPinned holds a particle where it is, or lets it go.
func (sb *SoftBodies) SetPinned(particle int32, pinned bool) {
	if p := sb.state.Particles.Edit(particle); p.Pinned != pinned {
		p.Pinned = pinned
		p.Velocity = geom3d.Vec{}
		sb.Wake(int32(p.SoftBody))
	}
}

// Explode applies an explosion's impulses, to each particle by its share of the area that faces the explosion.
func (sb *SoftBodies) Explode(e *Explosion) {
	for slot, row := range sb.each {
		if row.Category&e.Mask == 0 || !row.Bounds.Grow(float64(e.reach())).ContainsPoint(e.Position) {
			continue
		}
		soft := sb.Stored(slot)
		soft.EachShown(e.Position, func(particle int, away geom3d.Vec, area float32) {
			if distance := away.Len(); distance <= e.reach() {
				impulse := away.Unit().Scale(e.impulseOn(area, distance))
				sb.ApplyParticleImpulse(row.First+int32(particle), state.Saturate(impulse, limit.Impulse))
			}
		})
	}
}

// AddAnchor stores an anchor.
func (sb *SoftBodies) AddAnchor(anchor state.Anchor) {
	sb.wakeAnchor(pool.Add(&sb.state.Anchors, &sb.state.FreeAnchors.Row, anchor))
}

// RemoveAnchor wakes both ends of an anchor, and removes it.
func (sb *SoftBodies) RemoveAnchor(slot int32) {
	sb.wakeAnchor(slot)
	pool.Remove(&sb.state.Anchors, &sb.state.FreeAnchors.Row, slot)
}

// RemoveAnchorsOn removes the anchors of a body that is about to be destroyed.
func (sb *SoftBodies) RemoveAnchorsOn(body int32) {
	for slot := range int32(sb.state.Anchors.Len()) {
		if sb.state.Anchors.At(slot).Body == body+1 {
			sb.RemoveAnchor(slot)
		}
	}
}

// ResetAnchorsOn wakes the anchors of a body that is about to be disabled or enabled, and clears their forces.
func (sb *SoftBodies) ResetAnchorsOn(body int32) {
	for slot := range int32(sb.state.Anchors.Len()) {
		if anchor := sb.state.Anchors.At(slot); anchor.Body == body+1 {
			sb.state.Anchors.Edit(slot).Force = geom3d.Vec{}
			sb.Wake(anchor.SoftBody)
		}
	}
}

// SetAnchorSettings changes an anchor's settings. A change of any but the user data wakes both its ends.
func (sb *SoftBodies) SetAnchorSettings(slot int32, settings *state.AnchorSettings) {
	anchor := sb.state.Anchors.Edit(slot)
	anchor.UserData = settings.UserData
	if anchor.AnchorSettings != *settings {
		anchor.AnchorSettings = *settings
		sb.wakeAnchor(slot)
	}
}

func (sb *SoftBodies) wakeAnchor(slot int32) {
	anchor := sb.state.Anchors.At(slot)
	sb.Wake(anchor.SoftBody)
	if anchor.Body != 0 {
		sb.wakeIfDynamic(anchor.Body - 1)
	}
}
