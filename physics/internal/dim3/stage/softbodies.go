package stage

import (
	"cmp"
	"slices"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/softbody"
	"github.com/retrace/retrace/physics/internal/dim3/softmesh"
	"github.com/retrace/retrace/physics/internal/dim3/solver"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// SoftBodies runs package softbody on the soft bodies that are awake, wakes them and puts them to sleep, and makes the
// changes that calls ask of them. It keeps nothing from one step to the next, so a restore has nothing to tell it.
type SoftBodies struct {
	state   *state.State
	shapes  *ShapeCache
	bodies  *BodyCache
	queries *Queries
	islands *Islands

	solver *softbody.Solver
	plans  []softPlan   // by slot
	order  []int32      // the live slots, by the low x of their plans
	fast   []int32      // the shapes that may go so far in this step that a search near a soft body could miss them
	near   bitset.Set   // the shapes near one soft body
	paces  []geom3d.Vec // by body: how a character's is expected to move in this step
	hasher surroundingsHasher
	dt     float32
}

// softPlan is what a step has found out about a soft body.
type softPlan struct {
	travel float32       // the farthest that its particles are expected to go
	swept  geom3d.Bounds // all that they may touch
	island int32         // leads, through lower slots, to the lowest of those that it may touch

	// These come from its anchors.
	anchored     bool
	disturbed    bool // a body that is moving holds it
	surroundings uint64

	// These are of an island, at its lowest slot.
	awake, blocked bool
}

// NewSoftBodies returns the soft bodies of a world.
func NewSoftBodies(st *state.State, env *lanes.Env, team *workers.Pool, shapes *ShapeCache, bodies *BodyCache, queries *Queries, islands *Islands) *SoftBodies {
	shapeSlots := int(st.Capacity.Shapes * min(st.Capacity.SoftBodies, 1))
	sb := &SoftBodies{
		state: st, shapes: shapes, bodies: bodies, queries: queries, islands: islands,

		paces: make([]geom3d.Vec, st.Capacity.Bodies*min(st.Capacity.SoftBodies, 1)),
		plans: make([]softPlan, st.Capacity.SoftBodies),
		order: make([]int32, 0, st.Capacity.SoftBodies),
		fast:  make([]int32, 0, shapeSlots),
		near:  bitset.New(shapeSlots),
	}
	sb.solver = softbody.New(st, env, team, sb.velocityOf)
	return sb
}

// Walkers says how the character in a slot is likely to move in the coming step.
type Walkers interface {
	ExpectedVelocity(character int32) geom3d.Vec
}

// velocityOf returns how a body moves as the step begins. That of a character has no velocity of its own.
func (sb *SoftBodies) velocityOf(body int32) geom3d.Vec {
	row := sb.state.Bodies.At(body)
	if row.Character {
		return sb.paces[body]
	}
	return state.Saturate(row.Velocity, tuning.MaxSpeed)
}

// Stored returns a live soft body with its particles and its mesh.
func (sb *SoftBodies) Stored(slot int32) softbody.Stored {
	row := sb.state.SoftBodies.At(slot)
	return softbody.Stored{Row: row, Particles: sb.state.ParticlesOf(row), Mesh: sb.shapes.assetOf(row.Digest).(*softmesh.Mesh)}
}

// each visits the live soft bodies in slot order.
func (sb *SoftBodies) each(yield func(slot int32, row *state.SoftBody) bool) {
	for slot := range int32(sb.state.SoftBodies.Len()) {
		if row := sb.state.SoftBodies.At(slot); row.Live() && !yield(slot, row) {
			return
		}
	}
}

// AwakeCount returns how many soft bodies are awake.
func (sb *SoftBodies) AwakeCount() (count int) {
	for _, row := range sb.each {
		if !row.Asleep {
			count++
		}
	}
	return count
}

// Prepare wakes the soft bodies that something has disturbed, finds what the awake ones may touch, and wakes what they
// are about to move. It runs after the narrow phase, so that what holds a body wakes in the step in which that is struck.
func (sb *SoftBodies) Prepare(dt float32, substeps int32, walkers Walkers) {
	sb.dt = dt
	sb.solver.Begin(dt, substeps)
	if pool.Count(sb.state.SoftBodies.Rows, &sb.state.FreeSoftBodies.Row) == 0 {
		return
	}
	for slot := range sb.each {
		sb.plans[slot] = softPlan{island: slot}
	}
	for slot := range int32(sb.state.Characters.Len()) {
		if character := sb.state.Characters.At(slot); character.Live() {
			sb.paces[character.Body] = walkers.ExpectedVelocity(slot)
		}
	}
	sb.listFastShapes()
	sb.surveyAnchors()
	for slot, row := range sb.each {
		if row.Asleep {
			if surroundings, disturbed := sb.lookAround(slot); disturbed || surroundings != row.Surroundings {
				sb.wake(slot)
			}
		}
		sb.planTravel(slot)
	}
	sb.findIslands()

	for slot, row := range sb.each {
		if !row.Asleep {
			sb.solver.Add(slot, sb.Stored(slot).Mesh, sb.plans[slot].island)
			sb.addShapes(slot)
		}
	}
	if !sb.solver.IsIdle() {
		sb.solver.Prepare()
		sb.wakeBodies()
	}
}

// Coupling returns what the rigid solver has to run within its substeps, or nil.
func (sb *SoftBodies) Coupling() solver.Coupling {
	if sb.solver.IsIdle() {
		return nil
	}
	return sb.solver
}

// Overflow returns an ErrCapacity if the last step had too little room for the contacts of soft bodies.
func (sb *SoftBodies) Overflow() error { return sb.solver.Overflow() }

// travelOf returns how far a body's velocity takes its center in this step, and how far its spin moves its shapes.
func (sb *SoftBodies) travelOf(body int32) (geom3d.Vec, float32) {
	row := sb.state.Bodies.At(body)
	bySpin := float32(min(float32(row.Spin.Len()*sb.dt), 2) * sb.bodies.extents[body].core)
	return sb.velocityOf(body).Scale(sb.dt), bySpin
}

// sweptBounds returns the box around all the way of a shape in this step.
func (sb *SoftBodies) sweptBounds(shape int32) geom3d.Bounds {
	travel, bySpin := sb.travelOf(sb.state.Shapes.At(shape).Body)
	now := sb.shapes.AABB(shape)
	return now.Union(geom3d.Bounds{Min: now.Min.Add(travel), Max: now.Max.Add(travel)}).Grow(float64(bySpin))
}

func (sb *SoftBodies) listFastShapes() {
	sb.fast = sb.fast[:0]
	for body := range sb.bodies.awake.All() {
		if travel, bySpin := sb.travelOf(body); travel.Len()+bySpin > tuning.SoftReach/2 {
			for shape := range sb.shapes.Of(body) {
				sb.fast = append(sb.fast, shape)
			}
		}
	}
}

// eachFastShape visits the fast, solid shapes that may come into some bounds and pass a filter.
func (sb *SoftBodies) eachFastShape(bounds geom3d.Bounds, filter *state.Surface, visit func(shape int32)) {
	for _, shape := range sb.fast {
		row := sb.state.Shapes.At(shape)
		travel, bySpin := sb.travelOf(row.Body)
		mayReach := row.FatAABB.Grow(float64(travel.Len() + bySpin)).Overlaps(bounds)
		if mayReach && !row.Sensor && filter.Accepts(&row.Surface) && sb.sweptBounds(shape).Overlaps(bounds) {
			visit(shape)
		}
	}
}

// findShapes leaves in near the solid shapes that may come into some bounds in this step, and collide with a soft body.
func (sb *SoftBodies) findShapes(row *state.SoftBody, bounds geom3d.Bounds) {
	filter := row.Filter()
	sb.near.Clear()
	sb.queries.EachNear(bounds, &filter, func(shape int32) {
		if !sb.state.Shapes.At(shape).Sensor {
			sb.near.Add(shape)
		}
	})
	sb.eachFastShape(bounds, &filter, sb.near.Add)
}

// reachOf returns all that a soft body may touch if its particles go no farther than some distance.
func reachOf(row *state.SoftBody, travel float32) geom3d.Bounds {
	return row.Bounds.Grow(float64(row.Radius + travel + tuning.SoftReach))
}

// planTravel finds how far a soft body may go: by its own speed, by its anchors, or with a fast shape that strikes it.
func (sb *SoftBodies) planTravel(slot int32) {
	row, plan := sb.state.SoftBodies.At(slot), &sb.plans[slot]
	if !row.Asleep {
		var fastest float32
		for _, p := range sb.state.ParticlesOf(row) {
			if squared := p.Velocity.Dot(p.Velocity); squared > fastest {
				fastest = squared
			}
		}
		byGravity := float32(sb.state.World.Row.Gravity.Scale(row.GravityScale).Len() * sb.dt)
		plan.travel = max(plan.travel, float32(min(geom.Sqrt(fastest)+byGravity, 2*tuning.MaxSpeed)*sb.dt))
		filter := row.Filter()
		sb.eachFastShape(reachOf(row, plan.travel), &filter, func(shape int32) {
			travel, _ := sb.travelOf(sb.state.Shapes.At(shape).Body)
			plan.travel = max(plan.travel, travel.Len())
		})
	}
	plan.swept = reachOf(row, plan.travel)
}

func (sb *SoftBodies) addShapes(slot int32) {
	plan := &sb.plans[slot]
	sb.findShapes(sb.state.SoftBodies.At(slot), plan.swept)
	for shape := range sb.near.All() {
		sb.solver.AddShape(shape, sb.shapes.Collider(shape), plan.travel+tuning.SoftReach)
	}
}

// islandOf returns the lowest slot of a soft body's island so far, and halves the path to it.
func (sb *SoftBodies) islandOf(slot int32) int32 {
	for sb.plans[slot].island != slot {
		sb.plans[slot].island = sb.plans[sb.plans[slot].island].island
		slot = sb.plans[slot].island
	}
	return slot
}

// findIslands joins the soft bodies that may touch, by a sweep along x, and wakes each island that has one awake.
func (sb *SoftBodies) findIslands() {
	sb.order = sb.order[:0]
	anyAwake := false
	for slot, row := range sb.each {
		sb.order = append(sb.order, slot)
		anyAwake = anyAwake || !row.Asleep
	}
	if !anyAwake {
		return
	}
	slices.SortFunc(sb.order, func(a, b int32) int { return cmp.Compare(sb.plans[a].swept.Min.X, sb.plans[b].swept.Min.X) })
	for i, a := range sb.order {
		ours := sb.state.SoftBodies.At(a).Filter()
		for _, b := range sb.order[i+1:] {
			if sb.plans[b].swept.Min.X > sb.plans[a].swept.Max.X {
				break
			}
			if theirs := sb.state.SoftBodies.At(b).Filter(); sb.plans[a].swept.Overlaps(sb.plans[b].swept) && ours.Accepts(&theirs) {
				first, second := sb.islandOf(a), sb.islandOf(b)
				sb.plans[max(first, second)].island = min(first, second)
			}
		}
	}

	for slot, row := range sb.each {
		sb.plans[slot].island = sb.islandOf(slot)
		island := &sb.plans[sb.plans[slot].island]
		island.awake = island.awake || !row.Asleep
	}
	for slot, row := range sb.each {
		if row.Asleep && sb.plans[sb.plans[slot].island].awake {
			sb.wake(slot)
		}
	}
}

// wakeBodies wakes the dynamic bodies that a moving soft body holds or is about to touch. To one that is still, a
// sleeping body is as a static one.
func (sb *SoftBodies) wakeBodies() {
	for slot, row := range sb.each {
		if row.Moving {
			sb.solver.EachTouched(slot, sb.wakeIfDynamic)
		}
	}
	for i := range sb.state.Anchors.Rows {
		if anchor := &sb.state.Anchors.Rows[i]; anchor.Body != 0 && sb.state.SoftBodies.At(anchor.SoftBody).Moving {
			sb.wakeIfDynamic(anchor.Body - 1)
		}
	}
}

func (sb *SoftBodies) wakeIfDynamic(body int32) {
	if takesForce(sb.state.Bodies.At(body)) {
		sb.islands.Wake(body)
	}
}
