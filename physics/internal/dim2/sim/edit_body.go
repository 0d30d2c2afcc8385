package sim

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// removeBody removes a body with its joints, shapes, chains and character.
func (s *Sim) removeBody(body int32) {
	s.jointSet.EachOfBody(body, s.removeJoint)
	for shape := range s.shapeCache.Of(body) {
		s.removeShape(shape)
	}
	s.broadPhase.Commit()
	for i := range s.Chains.Rows {
		if chain := &s.Chains.Rows[i]; chain.Live() && chain.Body == body {
			pool.Remove(&s.Chains, &s.FreeChains.Row, int32(i))
		}
	}
	s.removeCharacter(body)
	s.bodyCache.Remove(body)
}

// teleport puts a body at a pose, and wakes what it leaves and what it meets.
func (s *Sim) teleport(body int32, pose geom.Pose) {
	s.islands.WakeWithNeighbors(body)
	row := s.Bodies.Edit(body)
	row.Position = pose.Position
	row.Rotation = pose.Rotation
	s.bodyCache.Update(body)
	s.contactSet.RemovePassing(body) // where it is put, it is on its way through nothing
	for shape := range s.shapeCache.Of(body) {
		s.broadPhase.Place(shape)
	}
	s.broadPhase.Commit()
	s.islands.WakeOverlapping(body)
	s.forgetPlace(body)
}

// setBodySettings changes a body's settings, and wakes it and what it touches.
func (s *Sim) setBodySettings(body int32, settings *state.BodySettings) {
	s.islands.WakeWithNeighbors(body)
	row := s.Bodies.Edit(body)
	// Which tree a body's shapes are in, and which contacts and colors it may have, follow from these two.
	changesRole := row.Type != settings.Type || row.Disabled != settings.Disabled
	if changesRole {
		s.suspendBody(body)
	}
	if changesRole && row.Character {
		s.Characters.Edit(s.CharacterOf(body)).ForgetPlace()
	}
	row.BodySettings = *settings
	row.ConstrainMotion()
	if changesRole {
		s.resumeBody(body)
	}
	s.updateMass(body)
	for shape := range s.shapeCache.Of(body) {
		s.touches.Refresh(shape)
	}
	if changesRole {
		s.islands.WakeOverlapping(body)
	}
}

// suspendBody destroys a body's contacts, and takes its shapes and joints out of the step.
func (s *Sim) suspendBody(body int32) {
	for shape := range s.shapeCache.Of(body) {
		s.touches.DestroyContactsOf(shape)
		s.broadPhase.Remove(shape)
	}
	s.jointSet.Suspend(body)
}

// resumeBody puts a suspended body's shapes and joints back, as its new settings call for.
func (s *Sim) resumeBody(body int32) {
	s.bodyCache.UpdateAwake(body)
	s.jointSet.Resume()
	for shape := range s.shapeCache.Of(body) {
		s.broadPhase.Place(shape)
	}
}

// updateMass ends each call that changes a body's shapes or its type.
func (s *Sim) updateMass(body int32) {
	oldCenter := s.Bodies.At(body).Center
	s.bodyCache.ComputeMass(body)
	s.followMass(body, oldCenter)
}

// followMass brings the caches up to date with a body's mass data, and commits the broad phase.
func (s *Sim) followMass(body int32, oldCenter geom.Vec) {
	row := s.Bodies.Edit(body)
	if !schema.SameBits(&row.Center, &oldCenter) {
		// The body moves as before, but its velocity is that of another point.
		offset := row.Rotation.Apply(row.Center.Sub(oldCenter))
		row.Velocity = state.Saturate(row.Velocity.AddScaled(offset.Left(), row.Spin), limit.Speed)
		for shape := range s.shapeCache.Of(body) {
			s.rebuildShape(shape)
		}
	}
	// A body that was made asleep may be given its shapes without waking, until it is part of something.
	if row.Asleep && s.islands.HasNeighbors(body) {
		s.islands.Wake(body)
	}
	s.bodyCache.Update(body)
	s.broadPhase.Commit()
}
