package physics3d

import (
	"time"

	"github.com/retrace/retrace/physics/internal/core/pool"
)

// Counters is how much a world holds.
type Counters struct {
	Bodies, AwakeBodies, Shapes, Joints int
	Characters                          int
	Geometries                          int // different hulls, meshes, height fields and soft meshes in use
	Volumes                             int
	Vehicles                            int

	Chunks                                          int // of voxels
	SoftBodies, AwakeSoftBodies, Particles, Anchors int

	Contacts int // slots in use
	Touching int // contacts whose shapes touch
	Misuses  int // calls refused with ErrInvalid or ErrLimit; a restore leaves it alone
}

// Counters returns how much the world holds.
func (w *World) Counters() Counters {
	s := w.sim
	counts := s.Counts()
	misuses, _ := s.Misuses()
	return Counters{
		Bodies:      pool.Count(s.Bodies.Rows, &s.FreeBodies.Row),
		Shapes:      pool.Count(s.Shapes.Rows, &s.FreeShapes.Row),
		Joints:      pool.Count(s.Joints.Rows, &s.FreeJoints.Row),
		Volumes:     pool.Count(s.Volumes.Rows, &s.FreeVolumes.Row),
		Vehicles:    pool.Count(s.Vehicles.Rows, &s.FreeVehicles.Row),
		Characters:  pool.Count(s.Characters.Rows, &s.FreeCharacters.Row),
		Geometries:  s.Geometries.Len(),
		Chunks:      pool.Count(s.Chunks.Rows, &s.FreeChunks.Row),
		AwakeBodies: counts.Awake,
		Contacts:    counts.Contacts,
		Touching:    counts.Touching,
		Misuses:     misuses,

		SoftBodies:      pool.Count(s.SoftBodies.Rows, &s.FreeSoftBodies.Row),
		AwakeSoftBodies: s.SoftStage.AwakeCount(),
		Particles:       s.Particles.Len(),
		Anchors:         pool.Count(s.Anchors.Rows, &s.FreeAnchors.Row),
	}
}

// Timings is how long the stages of a step took. It is not state.
type Timings struct {
	Pairs   time.Duration // finding shapes that have come near each other
	Collide time.Duration // updating contacts
	Solve   time.Duration // with vehicles and soft bodies
	Move    time.Duration // moving bodies and their boxes, and sweeping fast ones
	Sleep   time.Duration
}

// Timings returns how long the stages of the last step took.
func (w *World) Timings() Timings { return Timings(w.sim.Timings) }
