package stage

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// BodyCache holds what follows from the bodies and their shapes: each one's size, which are awake,
// and their poses and masses as the kernels read them.
type BodyCache struct {
	state  *state.State
	env    *lanes.Env // this stage keeps its SolverBodies and Inertias
	shapes *ShapeCache

	extents  []extent // by body
	awake    bitset.Set
	uneven   bitset.Set // the bodies that tumble when they spin, whether or not they are awake
	tumbling int        // how many of those are awake
	stopped  bitset.Set // at least each body that the last step moved and that is no longer awake

	solverStale bool // awake has changed since the last solve
}

// extent is the size of a body's shapes, about its center of mass.
type extent struct {
	core, outer float32    // the distance to the farthest point of any core, and of any surface
	thinnest    float32    // the least inradius
	box         geom3d.Vec // the half sizes of a box about the center that holds them, in the body's axes
	shapes      int32      // how many there are
	// clearance is how far the body can surely move before a shape needs a new fat AABB.
	clearance float32
}

func (e *extent) include(collider *collide.Shape) {
	e.shapes++
	e.core = max(e.core, collider.MaxExtent)
	e.outer = max(e.outer, collider.MaxExtent+collider.Radius)
	e.thinnest = min(e.thinnest, collider.Inradius)
	bounds := collider.AABB(geom3d.Pos{}, geom3d.NoRot())
	e.box.X = max(e.box.X, float32(math.Abs(bounds.Min.X)), float32(math.Abs(bounds.Max.X)))
	e.box.Y = max(e.box.Y, float32(math.Abs(bounds.Min.Y)), float32(math.Abs(bounds.Max.Y)))
	e.box.Z = max(e.box.Z, float32(math.Abs(bounds.Min.Z)), float32(math.Abs(bounds.Max.Z)))
}

// arc returns the most that a small turn, as an axis times an angle in the body's axes, moves any point of the shapes.
// So it also turns a spin into a speed. A log that rolls moves its bark by its radius, and not by its length.
func (e *extent) arc(turn geom3d.Vec) float32 {
	x, y, z := geom.Abs(turn.X), geom.Abs(turn.Y), geom.Abs(turn.Z)
	ofBox := geom3d.Vec{
		X: float32(y*e.box.Z) + float32(z*e.box.Y),
		Y: float32(z*e.box.X) + float32(x*e.box.Z),
		Z: float32(x*e.box.Y) + float32(y*e.box.X),
	}
	return min(ofBox.Len(), float32(turn.Len()*e.outer))
}

// NewBodyCache returns the cache of a state that has no bodies.
func NewBodyCache(st *state.State, env *lanes.Env, shapes *ShapeCache) *BodyCache {
	bodies := int(st.Capacity.Bodies)
	return &BodyCache{
		state:   st,
		env:     env,
		shapes:  shapes,
		extents: make([]extent, bodies),
		awake:   bitset.New(bodies),
		uneven:  bitset.New(bodies),
		stopped: bitset.New(bodies),
	}
}

// Add stores a body, and returns its slot.
func (bc *BodyCache) Add(row state.Body) int32 {
	body := pool.Add(&bc.state.Bodies, &bc.state.FreeBodies.Row, row)
	bc.Update(body)
	bc.UpdateAwake(body)
	return body
}

// Remove frees the slot of a body that nothing refers to.
func (bc *BodyCache) Remove(body int32) {
	bc.detach(body)
	pool.Remove(&bc.state.Bodies, &bc.state.FreeBodies.Row, body)
}

func (bc *BodyCache) detach(body int32) {
	bc.setAwake(body, false)
	bc.setUneven(body, false)
}

// Update follows a change of a body's pose, mass, settings or shapes.
func (bc *BodyCache) Update(body int32) {
	row := bc.state.Bodies.At(body)
	bc.env.SolverBodies[body] = lanes.SolverBody{Center: row.WorldCenter(), Rotation: row.Rotation}
	bc.env.Inertias[body] = inertiaOf(row)
	bc.setUneven(body, bc.env.Inertias[body].Gyroscopic != geom3d.Vec{})

	bc.extents[body] = extent{thinnest: limit.LocalLength}
	if row.Type == state.Static {
		// The solver reads these of a static body, and never sets them.
		bc.env.Masses[body] = lanes.Mass{}
		bc.env.Velocities[body] = lanes.Motion{}
		bc.env.DeltaPositions[body] = lanes.Motion{}
		bc.env.DeltaRotations[body] = lanes.DeltaRotation{Rotation: geom3d.NoRot()}
		return
	}
	for shape := range bc.shapes.Of(body) {
		bc.extents[body].include(bc.shapes.Collider(shape))
	}
}

// UpdateAwake follows a change of whether steps move a body. Its constraints are not told.
func (bc *BodyCache) UpdateAwake(body int32) { bc.setAwake(body, bc.state.Bodies.At(body).Awake()) }

func (bc *BodyCache) setAwake(body int32, awake bool) {
	bc.countTumbling(body, -1)
	bc.awake.Put(body, awake)
	bc.countTumbling(body, 1)
	if !awake {
		bc.stopped.Add(body)
	}
	bc.solverStale = true
}

func (bc *BodyCache) setUneven(body int32, uneven bool) {
	bc.countTumbling(body, -1)
	bc.uneven.Put(body, uneven)
	bc.countTumbling(body, 1)
}

func (bc *BodyCache) countTumbling(body int32, change int) {
	if bc.awake.Has(body) && bc.uneven.Has(body) {
		bc.tumbling += change
	}
}

func (bc *BodyCache) isAwake(body int32) bool { return bc.awake.Has(body) }

// AwakeCount returns how many bodies are awake.
func (bc *BodyCache) AwakeCount() int { return bc.awake.Len() }

// grain returns the fewest batches of the solved bodies that are worth handing to a worker, given that number
// for bodies of one shape. A few bodies of many shapes are as much work as many bodies.
func (bc *BodyCache) grain(ofSimpleBodies int) int {
	if len(bc.env.BodyBatches) >= 8*ofSimpleBodies {
		return ofSimpleBodies // There is enough to share, so the count would be wasted.
	}
	shapes := 0
	for body := range bc.awake.All() {
		shapes += int(bc.extents[body].shapes)
	}
	shapesOfEach := max(shapes/max(bc.awake.Len(), 1), 1)
	return max(ofSimpleBodies/shapesOfEach, 1)
}

// BeginStep clears the Moved flag of the bodies that this step may not move.
func (bc *BodyCache) BeginStep() {
	for body := range bc.stopped.All() {
		if int(body) < bc.state.Bodies.Len() {
			bc.state.Bodies.Edit(body).Moved = false
		}
	}
	bc.stopped.Clear()
}

// followMotion follows a restore of the fields of a body that are not in its basis, given its next
// row. It reports whether the body has woken or fallen asleep.
func (bc *BodyCache) followMotion(body int32, row *state.Body) (sleepChanged bool) {
	bc.followPose(body, row)
	awake := row.Awake()
	if row.Moved && !awake {
		bc.stopped.Add(body)
	}
	sleepChanged = awake != bc.isAwake(body)
	if sleepChanged {
		bc.setAwake(body, awake)
	}
	return sleepChanged
}

// followPose is the part of followMotion that writes only to the body's own scratch.
func (bc *BodyCache) followPose(body int32, row *state.Body) {
	solverBody := &bc.env.SolverBodies[body]
	solverBody.Center = row.WorldCenter()
	solverBody.Rotation = row.Rotation
	bc.forgetClearance(body)
}

// keepsItsSets reports whether followMotion would do no more than followPose.
func (bc *BodyCache) keepsItsSets(body int32, row *state.Body) bool {
	awake := row.Awake()
	return awake == bc.isAwake(body) && (awake || !row.Moved)
}

// forgetClearance has the next step that moves a body look at its fat AABBs.
func (bc *BodyCache) forgetClearance(body int32) { bc.extents[body].clearance = 0 }

// Center returns where a body's center of mass is.
func (bc *BodyCache) Center(body int32) geom3d.Pos { return bc.env.SolverBodies[body].Center }

// relativePose returns the pose of body b in the frame of body a.
func (bc *BodyCache) relativePose(a, b int32) collide.Transform {
	from, to := &bc.env.SolverBodies[a], &bc.env.SolverBodies[b]
	return collide.Transform{Position: from.Rotation.Undo(to.Center.Sub(from.Center)), Rotation: from.Rotation.Inverse().Mul(to.Rotation)}
}
