package stage

import (
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// A soft body has no contacts in the state, so nothing tells it when what it lies on is moved, changed or destroyed.
// Instead it falls asleep with a hash of all that acts on it, and each step compares that with the present one.

// influence is one thing that acts on a soft body: a shape, the body of an anchor, or the world.
type influence struct {
	Position geom3d.Pos  `range:"finite"`
	Rotation geom3d.Quat `range:"unit"`
	Gravity  geom3d.Vec  `range:"acceleration"`
	Slot     int32
	Wind     state.Wind
	state.Geometry
	state.Surface
	Type     state.BodyType `enum:"bodyType"`
	Disabled bool
	OneWay   bool
	_        [5]uint8
}

var (
	influenceLayout = schema.Of[influence](state.Vocabulary)
	volumeLayout    = schema.Of[state.Volume](state.Vocabulary)
)

// surroundingsHasher hashes records in their stored form, which is the same on every target.
type surroundingsHasher struct {
	influence influence
	volume    state.Volume
	stored    [256]byte
}

func (h *surroundingsHasher) hash(layout *schema.Layout, record []byte) uint64 {
	layout.Copy(h.stored[:layout.Size], record)
	return xxh3.Hash(h.stored[:layout.Size])
}

func (h *surroundingsHasher) of(thing influence) uint64 {
	h.influence = thing
	return h.hash(influenceLayout, schema.BytesOf(&h.influence))
}

func (h *surroundingsHasher) ofVolume(volume state.Volume) uint64 {
	h.volume = volume
	h.volume.UserData = 0
	return h.hash(volumeLayout, schema.BytesOf(&h.volume))
}

func influenceOf(slot int32, body *state.Body) influence {
	return influence{Position: body.Position, Rotation: body.Rotation, Slot: slot, Type: body.Type, Disabled: body.Disabled}
}

// isRestless reports whether a body needs the soft bodies that it touches to be awake.
func (sb *SoftBodies) isRestless(body int32) bool {
	row := sb.state.Bodies.At(body)
	return row.Awake() && (row.Type == state.Dynamic || sb.velocityOf(body) != geom3d.Vec{} || row.Spin != geom3d.Vec{})
}

// surveyAnchors gives each plan what the soft body's anchors say.
func (sb *SoftBodies) surveyAnchors() {
	for slot := range sb.each {
		sb.plans[slot].disturbed = false
		sb.plans[slot].surroundings = 0
	}
	for i := range sb.state.Anchors.Rows {
		anchor := &sb.state.Anchors.Rows[i]
		if !anchor.Live() {
			continue
		}
		plan, target := &sb.plans[anchor.SoftBody], anchor.Target
		plan.anchored = true
		if anchor.Body != 0 {
			body := sb.state.Bodies.At(anchor.Body - 1)
			plan.disturbed = plan.disturbed || sb.isRestless(anchor.Body-1)
			plan.surroundings += sb.hasher.of(influenceOf(anchor.Body-1, body))
			if body.Disabled {
				continue
			}
			travel, _ := sb.travelOf(anchor.Body - 1)
			target = body.Pose().ToWorld(anchor.Point).Add(travel)
		}
		particle := sb.state.Particles.At(sb.state.SoftBodies.At(anchor.SoftBody).First + anchor.Particle)
		plan.travel = max(plan.travel, min(target.Sub(particle.Position).Len(), float32(tuning.MaxSpeed*sb.dt)))
	}
}

// lookAround returns the hash of a soft body's surroundings, and whether a moving body holds it or is about to touch it.
func (sb *SoftBodies) lookAround(slot int32) (surroundings uint64, disturbed bool) {
	row, plan := sb.state.SoftBodies.At(slot), &sb.plans[slot]
	if plan.disturbed || sb.state.World.Row.NoSleep {
		return 0, true
	}
	surroundings = plan.surroundings + sb.hasher.of(influence{Gravity: sb.state.World.Row.Gravity, Wind: sb.state.World.Row.Wind})
	for i := range sb.state.Volumes.Rows {
		if volume := sb.state.Volumes.Rows[i]; volume.Live() && volume.Bounds.Overlaps(reachOf(row, 0)) {
			surroundings += sb.hasher.ofVolume(volume)
		}
	}
	sb.findShapes(row, reachOf(row, 0))
	for shape := range sb.near.All() {
		shapeRow := sb.state.Shapes.At(shape)
		body := sb.state.Bodies.At(shapeRow.Body)
		if sb.isRestless(shapeRow.Body) {
			if sb.mayTouch(slot, shape) {
				return 0, true
			}
			continue
		}
		thing := influenceOf(shape, body)
		thing.Geometry = shapeRow.Geometry
		thing.Surface = shapeRow.Surface
		thing.OneWay = shapeRow.OneWay
		thing.UserData = 0
		surroundings += sb.hasher.of(thing)
	}
	return surroundings, false
}

// mayTouch reports whether a shape may come within an edge of one of a soft body's particles in this step.
func (sb *SoftBodies) mayTouch(slot, shape int32) bool {
	soft := sb.Stored(slot)
	margin := soft.Row.Radius + soft.Mesh.LongestEdge + tuning.SoftMargin
	// The box around a mesh or a plane says little.
	travel, bySpin := sb.travelOf(sb.state.Shapes.At(shape).Body)
	half := soft.Row.Bounds.Max.Sub(soft.Row.Bounds.Min).Scale(0.5)
	middle, _ := sb.shapes.toLocal(shape, soft.Row.Bounds.Min.Add(half))
	if !sb.shapes.Collider(shape).IsNear(middle, half.Len()+travel.Len()+bySpin+margin) {
		return false
	}
	bounds := sb.sweptBounds(shape).Grow(float64(margin))
	for i := range soft.Particles {
		if bounds.ContainsPoint(soft.Particles[i].Position) {
			return true
		}
	}
	return false
}

// wake wakes a soft body alone, and restarts its sleep timer.
func (sb *SoftBodies) wake(slot int32) {
	row := sb.state.SoftBodies.Edit(slot)
	row.Asleep = false
	row.SleepTime = 0
	row.Surroundings = 0
}

// Finish writes the step's results, and puts to sleep each island whose soft bodies have all been still for long
// enough. It runs once the rigid bodies have gone to sleep, since one that is awake keeps what it touches awake.
func (sb *SoftBodies) Finish() {
	if sb.solver.IsIdle() {
		return
	}
	sb.solver.Store()
	anyReady := false
	for slot, row := range sb.each {
		if row.Asleep {
			continue
		}
		row = sb.state.SoftBodies.Edit(slot)
		row.SleepTime = min(row.SleepTime+sb.dt, tuning.SleepTime)
		if row.Moving {
			row.SleepTime = 0
		}
		isReady := row.SleepTime == tuning.SleepTime && !row.NoSleep && !sb.hangsInGusts(slot)
		anyReady = anyReady || isReady
		island := &sb.plans[sb.plans[slot].island]
		island.blocked = island.blocked || !isReady
	}
	if anyReady {
		sb.sleep()
	}
}

// hangsInGusts reports whether a soft body is held in a wind that comes and goes. A lull must not put it to sleep.
func (sb *SoftBodies) hangsInGusts(slot int32) bool {
	row, wind := sb.state.SoftBodies.At(slot), &sb.state.World.Row.Wind
	if wind.Gust == 0 || wind.GustHertz == 0 || wind.Drag == 0 || wind.Velocity == (geom3d.Vec{}) || row.DragScale == 0 {
		return false
	}
	return sb.plans[slot].anchored || slices.ContainsFunc(sb.state.ParticlesOf(row), func(p state.Particle) bool { return p.Pinned })
}

func (sb *SoftBodies) sleep() {
	// The bodies have moved since the step began.
	sb.listFastShapes()
	sb.surveyAnchors()
	for slot, row := range sb.each {
		if island := &sb.plans[sb.plans[slot].island]; !row.Asleep && !island.blocked {
			sb.plans[slot].surroundings, island.blocked = sb.lookAround(slot)
		}
	}
	for slot, row := range sb.each {
		if row.Asleep || sb.plans[sb.plans[slot].island].blocked {
			continue
		}
		row = sb.state.SoftBodies.Edit(slot)
		row.Asleep = true
		row.Surroundings = sb.plans[slot].surroundings
		particles := sb.state.EditParticlesOf(row)
		for i := range particles {
			particles[i].Velocity = geom3d.Vec{}
		}
	}
}
