package stage

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
)

// Voxels tells the contacts, the broad phase and the sleepers of a change of a grid's cells. It troubles only those
// that are near the change.
type Voxels struct {
	state      *state.State
	shapes     *ShapeCache
	contacts   *ContactSet
	broadPhase *BroadPhase
	islands    *Islands
}

// NewVoxels returns the stage of a world.
func NewVoxels(st *state.State, shapes *ShapeCache, contacts *ContactSet, broadPhase *BroadPhase, islands *Islands) *Voxels {
	return &Voxels{state: st, shapes: shapes, contacts: contacts, broadPhase: broadPhase, islands: islands}
}

// Follow follows a change of some of a shape's cells. It leaves the body's mass and the broad phase's commit to the caller.
func (v *Voxels) Follow(shape int32, edited voxel.Box) {
	v.disturbAround(shape, edited)
	before := *v.shapes.Collider(shape)
	v.shapes.UpdateCollider(shape)
	if schema.SameBits(&before, v.shapes.Collider(shape)) {
		return
	}
	// The bounds of the cells have changed, and a pair that is far apart has its slack from those.
	v.broadPhase.Place(shape)
	for contact := range v.contacts.byShape.At(shape) {
		v.expire(contact)
	}
}

// disturbAround has the manifolds near some of a shape's cells made afresh, and wakes what may touch those cells, or stand on them.
func (v *Voxels) disturbAround(shape int32, cells voxel.Box) {
	// reach is more than a collision looks around a shape, and the slack that it then earns.
	const reach = 0.25
	own := v.state.Shapes.At(shape)
	body := v.state.Bodies.At(own.Body)
	part := v.shapes.Collider(shape).Part(cells)
	bounds := part.AABB(body.WorldCenter(), body.Rotation)
	seen, touched := bounds.Grow(reach), bounds.Grow(tuning.SpeculativeDistance)
	v.broadPhase.query(seen, func(near int32) {
		other := v.state.Shapes.At(near)
		if !other.FatAABB.Overlaps(seen) || !v.state.ShouldCollide(own, other) {
			return
		}
		if contact, found := v.contacts.between(shape, near); found {
			v.expire(contact)
		}
		if !own.Sensor && !other.Sensor && other.FatAABB.Overlaps(touched) {
			v.islands.wakeOne(other.Body)
		}
	})
	v.islands.vehicles.eachOn(shape, func(slot, chassis int32) {
		wheel := v.state.Wheels.At(slot)
		hub := v.state.Bodies.At(chassis).Pose().ToWorld(wheel.Hub)
		if touched.Grow(float64(wheel.Radius + wheel.Width + wheel.Bump + wheel.Droop)).ContainsPoint(hub) {
			v.islands.wakeOne(chassis)
		}
	})
	v.islands.spreadWaking()
}

// expire has a contact's manifold made afresh when its bodies are next awake.
func (v *Voxels) expire(contact int32) {
	v.state.Contacts.Edit(contact).Slack = 0
	v.contacts.updateInfo(contact)
}

// ReportFragments replaces the last step's fragments by those that have been made since.
func (v *Voxels) ReportFragments() {
	st := v.state
	st.Fragments.Truncate(0)
	v.shapes.voxels.EachUnreported(func(cells *voxel.Cells) {
		grid := cells.Row()
		shape := st.Shapes.At(grid.Shape)
		st.Fragments.Add(voxel.Fragment{
			Shape: pool.IDAt(st.Shapes.Rows, grid.Shape), Body: pool.IDAt(st.Bodies.Rows, shape.Body), Source: grid.Source,
			UserData: shape.UserData, Cells: uint32(min(cells.Count(), 1<<32-1)), Mass: st.Bodies.At(shape.Body).Mass,
		})
	})
}

// Cells returns those of a shape that is a grid, or nil for any other.
func (q *Queries) Cells(shape int32) *voxel.Cells { return q.shapes.Collider(shape).Voxels() }

// InCells returns a place in the frame of a shape's grid, with a cell's side as the unit.
func (q *Queries) InCells(shape int32, p geom3d.Pos) [3]float64 {
	local, _ := q.shapes.toLocal(shape, p)
	return q.shapes.Collider(shape).InCells(local)
}

// MiddleOf returns where the middle of a box of a shape's cells is.
func (q *Queries) MiddleOf(shape int32, cells voxel.Box) geom3d.Pos {
	frame := &q.env.SolverBodies[q.state.Shapes.At(shape).Body]
	return frame.Center.Add(frame.Rotation.Apply(q.shapes.Collider(shape).MiddleOf(cells)))
}

// CellTouched returns the solid cell of a shape that is nearest to a point of one of its contacts. It is the zero
// value if the shape is no grid, or has lost its cells there.
func (q *Queries) CellTouched(shape int32, point geom3d.Pos) state.StruckCell {
	// within is more than the gap at any point of a manifold.
	const within = 0.125
	collider := q.shapes.Collider(shape)
	if collider.Voxels() == nil {
		return state.StruckCell{}
	}
	local, _ := q.shapes.toLocal(shape, point)
	hit, found := collider.ClosestToPoint(local, within)
	if !found {
		return state.StruckCell{}
	}
	return state.StruckCell{StoredCell: hit.Cell.Stored(), Payload: collider.Voxels().Payload(hit.Cell)}
}
