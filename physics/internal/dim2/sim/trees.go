package sim

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tree"
)

func (b *broadPhase) trees() [3]*tree.Tree { return [...]*tree.Tree{b.static, b.moving, b.characters} }

// query visits, in no fixed order, the shapes whose boxes may overlap some bounds.
func (b *broadPhase) query(bounds geom.Bounds, visit func(shape int32)) {
	for _, t := range b.trees() {
		t.Query(bounds, visit)
	}
}

func (s *Sim) treeOf(shape int32) *tree.Tree {
	switch body := &s.Bodies[s.Shapes[shape].Body]; {
	case body.Type == state.Static:
		return s.broad.static
	case body.Character:
		return s.broad.characters
	}
	return s.broad.moving
}

// commitTrees readies the trees for queries, once a call has added, moved or removed shapes.
func (s *Sim) commitTrees() {
	for _, t := range s.broad.trees() {
		if t.Commit() {
			s.followCrowd(t)
		}
	}
}

// tidyTrees readies the trees for a step.
func (s *Sim) tidyTrees() {
	for _, t := range s.broad.trees() {
		if t.RebuildIfDegraded() {
			s.followCrowd(t)
		}
	}
}

// followCrowd moves the origin of all the trees to the shapes of one that has just been sorted, if
// those are far from it. The shapes that move have the say, unless there are hardly any.
func (s *Sim) followCrowd(sorted *tree.Tree) {
	if sorted != s.broad.moving && s.broad.moving.Len() >= tree.MinClusterSize {
		return
	}
	if shape, remote := sorted.FarCluster(); remote {
		for _, t := range s.broad.trees() {
			t.SetOrigin(s.Shapes[shape].FatAABB.Min, func(i int32) geom.Bounds { return s.Shapes[i].FatAABB })
		}
	}
}
