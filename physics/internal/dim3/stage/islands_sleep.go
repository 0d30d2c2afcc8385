package stage

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// BeginStep forgets the candidates that calls have added. A call that takes a contact away
// also wakes its bodies, so those are not ready to sleep.
func (is *Islands) BeginStep() { is.candidates.Clear() }

// addCandidate has this step find out whether a body's island can sleep.
func (is *Islands) addCandidate(body int32) { is.candidates.Add(body) }

// updateSleepTimer advances a body's timer by a step, and reports whether it has just run out.
// It writes only to that body.
func (is *Islands) updateSleepTimer(body int32, dt float32) (ranOut bool) {
	row := is.state.Bodies.Edit(body)
	switch {
	case !is.isStill(body, dt):
		row.SleepTime = 0
	case row.SleepTime < tuning.SleepTime:
		row.SleepTime = min(row.SleepTime+dt, tuning.SleepTime)
		return row.SleepTime == tuning.SleepTime
	}
	return false
}

// isStill reports whether all of a body's points have stayed below its sleep speed in this step.
func (is *Islands) isStill(body int32, dt float32) bool {
	row := is.state.Bodies.At(body)
	speed := row.Velocity.Len()
	if speed > row.SleepSpeed {
		return false
	}
	// A kinematic body must be quite still, or sleep would stop a slow platform.
	if row.Type == state.Kinematic && (speed > 0 || row.Spin != geom3d.Vec{}) {
		return false
	}
	size := &is.bodies.extents[body]
	if speed+size.arc(row.Rotation.Undo(row.Spin)) > row.SleepSpeed {
		return false
	}
	// Being pushed out of an overlap moves a body without giving it speed.
	delta := &is.env.DeltaPositions[body]
	return delta.Linear.Len()+size.arc(row.Rotation.Undo(delta.Angular)) <= 2*row.SleepSpeed*dt
}

func (is *Islands) isReadyToSleep(body int32) bool {
	row := is.state.Bodies.At(body)
	return row.SleepTime >= tuning.SleepTime && !row.NoSleep
}

// Sleep puts to sleep each candidate's island whose bodies are all ready.
func (is *Islands) Sleep() {
	if !is.state.World.Row.NoSleep {
		for body := range is.candidates.All() {
			if is.bodies.isAwake(body) && is.isReadyToSleep(body) && !is.blocked.Has(body) {
				is.trySleep(body)
			}
		}
	}
	is.candidates.Clear()
	is.blocked.Clear()
}

// trySleep puts a body's island to sleep, or else marks the part of it that was searched as blocked,
// so that no body is searched twice in a step.
func (is *Islands) trySleep(start int32) {
	allReady := is.search(start)
	if !allReady {
		for _, body := range is.queue {
			is.blocked.Add(body)
		}
		is.queue = is.queue[:0]
		return
	}
	for _, body := range is.queue {
		row := is.state.Bodies.Edit(body)
		row.Asleep = true
		row.Velocity = geom3d.Vec{}
		row.Spin = geom3d.Vec{}
		is.bodies.setAwake(body, false)
	}
	is.reclassifyQueued()
}

// search queues the bodies of an island, breadth first. It stops at one that keeps the island awake.
func (is *Islands) search(start int32) (allReady bool) {
	allReady = true
	visit := func(body int32) {
		if !is.bodies.isAwake(body) || is.visited.Has(body) {
			return
		}
		if !is.isReadyToSleep(body) || is.blocked.Has(body) {
			allReady = false
			return
		}
		is.visited.Add(body)
		is.enqueue(body)
	}
	visit(start)
	for next := 0; allReady && next < len(is.queue); next++ {
		is.eachNeighbor(is.queue[next], visit)
	}
	for _, body := range is.queue {
		is.visited.Remove(body)
	}
	return allReady
}
