package stage

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tree"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// minAABBMargin is the least that a fat AABB reaches past its shape. It is each shape's half of the
// distance at which two touch, so the fat AABBs of shapes that touch always overlap.
const minAABBMargin = tuning.SpeculativeDistance / 2

// aabbMargin returns how far the fat AABB of a shape that can move reaches past its tight one. A small
// shape gets a small margin, or in a heap it would have contacts with many that it does not touch.
func aabbMargin(tight geom.Bounds) float64 {
	size := max(tight.Max.X-tight.Min.X, tight.Max.Y-tight.Min.Y)
	return min(2*minAABBMargin+float64(size*tuning.AABBMarginShare), tuning.MaxAABBMargin)
}

// BroadPhase keeps the shapes' fat AABBs in trees, and knows which shapes may lack contacts.
// [PairFinder] searches it for those.
type BroadPhase struct {
	state  *state.State
	shapes *ShapeCache

	static *tree.Tree
	moving *tree.Tree
	// Characters have a tree apart from the other shapes that move, so that a crowd of them
	// costs nothing to each other. Their sensors are among the moving shapes.
	characters *tree.Tree
	unpaired   bitset.Set // the shapes that are marked Unpaired
}

// NewBroadPhase returns the broad phase of a state that has no shapes.
func NewBroadPhase(st *state.State, shapes *ShapeCache) *BroadPhase {
	slots := int(st.Capacity.Shapes)
	return &BroadPhase{
		state:      st,
		shapes:     shapes,
		static:     tree.New(slots, slots),
		moving:     tree.New(slots, slots),
		characters: tree.New(slots, int(st.Capacity.Characters)),
		unpaired:   bitset.New(slots),
	}
}

func (bp *BroadPhase) trees() [3]*tree.Tree {
	return [...]*tree.Tree{bp.static, bp.moving, bp.characters}
}

func (bp *BroadPhase) treeOf(shape int32) *tree.Tree {
	body := bp.state.Bodies.At(bp.state.Shapes.At(shape).Body)
	switch {
	case body.Type == state.Static:
		return bp.static
	case body.Character && !bp.state.Shapes.At(shape).Sensor:
		return bp.characters
	}
	return bp.moving
}

// Place gives a new fat AABB to a shape that a call has added or moved. [BroadPhase.Commit] must follow.
func (bp *BroadPhase) Place(shape int32) {
	row := bp.state.Shapes.Edit(shape)
	tight := bp.shapes.AABB(shape)
	margin := aabbMargin(tight)
	if bp.state.Bodies.At(row.Body).Type == state.Static {
		margin = minAABBMargin
	}
	row.FatAABB = tight.Grow(margin)
	bp.treeOf(shape).Put(shape, row.FatAABB)
	bp.MarkUnpaired(shape)
}

// follow puts in its tree a shape that a restore has added or moved. [BroadPhase.Commit] must follow.
func (bp *BroadPhase) follow(shape int32) {
	row := bp.state.Shapes.At(shape)
	bp.treeOf(shape).Put(shape, row.FatAABB)
	bp.unpaired.Put(shape, row.Unpaired)
}

// Remove takes a shape out of the tree that has it. [BroadPhase.Commit] must follow.
func (bp *BroadPhase) Remove(shape int32) {
	for _, t := range bp.trees() {
		t.Remove(shape)
	}
	bp.unpaired.Remove(shape)
}

// MarkUnpaired has the next search look for all of a shape's contacts.
func (bp *BroadPhase) MarkUnpaired(shape int32) {
	bp.state.Shapes.Edit(shape).Unpaired = true
	bp.unpaired.Add(shape)
}

func (bp *BroadPhase) markPaired(shape int32) {
	bp.state.Shapes.Edit(shape).Unpaired = false
	bp.unpaired.Remove(shape)
}

// requestUnpaired hands the unpaired shapes to the trees, for the search that is about to run.
func (bp *BroadPhase) requestUnpaired() {
	for shape := range bp.unpaired.All() {
		bp.state.Shapes.Edit(shape).Unpaired = false
		bp.treeOf(shape).RequestAllPairs(shape)
	}
	bp.unpaired.Clear()
}

// moveBody follows the fat AABBs of a body that a step has moved. A refit must follow.
func (bp *BroadPhase) moveBody(body int32) {
	for shape := range bp.shapes.Of(body) {
		bp.moving.Move(shape, bp.state.Shapes.At(shape).FatAABB)
	}
}

// Commit readies the trees for queries, once a call has added, moved or removed shapes.
func (bp *BroadPhase) Commit() {
	for _, t := range bp.trees() {
		rebuilt := t.Commit()
		if rebuilt {
			bp.recenter(t)
		}
	}
}

// RebuildDegradedTrees readies the trees for a step.
func (bp *BroadPhase) RebuildDegradedTrees() {
	for _, t := range bp.trees() {
		rebuilt := t.RebuildIfDegraded()
		if rebuilt {
			bp.recenter(t)
		}
	}
}

// recenter moves the origin of all the trees to the shapes of one that has just been rebuilt, if those
// are far from it. The moving shapes decide where the origin is, unless there are hardly any.
func (bp *BroadPhase) recenter(rebuilt *tree.Tree) {
	if rebuilt != bp.moving && bp.moving.Len() >= tree.MinClusterSize {
		return
	}
	member, isFar := rebuilt.FarCluster()
	if !isFar {
		return
	}
	fatAABB := func(shape int32) geom.Bounds { return bp.state.Shapes.At(shape).FatAABB }
	for _, t := range bp.trees() {
		t.SetOrigin(fatAABB(member).Min, fatAABB)
	}
}

// query visits, in no fixed order, the shapes whose fat AABBs may overlap some bounds.
func (bp *BroadPhase) query(bounds geom.Bounds, visit func(shape int32)) {
	for _, t := range bp.trees() {
		t.Query(bounds, visit)
	}
}
