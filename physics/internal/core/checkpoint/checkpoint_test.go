package checkpoint

import (
	"bytes"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/core/workers"
)

// A row is large, so that a page holds only two, and the trees are three branches high.
type row struct{ Words [200]uint64 }

type capacity struct{ Rows int32 }

type state struct {
	Clock schema.Single[row] `part:"world"`
	Rows  schema.Table[row]  `part:"bodies" rows:"Rows"`
}

const (
	rowCapacity = 700
	rowsTable   = 1
)

var model = schema.ModelOf[state, capacity](&schema.Vocabulary{})

func newTrackedState(rows int) (*state, *schema.Stores, *Tracker) {
	s := new(state)
	stores := schema.Allocate(model, s, schema.Capacities{rowCapacity})
	for i := range rows {
		s.Rows.Add(row{Words: [200]uint64{uint64(i)}})
	}
	return s, &stores, NewTracker(&stores, new(asset.Set), workers.New(1))
}

// replacedRows is a [Scratch] that follows every other page, and lists the first rows of the others.
type replacedRows struct{ firstRows []int }

func (*replacedRows) FollowRows(_, _ int, _, next []byte) bool {
	return len(next) > 0 && schema.RecordsOf[uint64](next)[0]%4 == 2
}

func (r *replacedRows) DropScratch(table, first int, _, _ []byte) {
	if table == rowsTable {
		r.firstRows = append(r.firstRows, first)
	}
}

// nodes returns how many nodes of the table of rows are held by any of some checkpoints, and how many of
// those are leaves. It fails the test if a node has counted its holders wrongly.
func nodes(t *testing.T, tracker *Tracker, checkpoints []Checkpoint) (all, leaves int) {
	holders := map[*node]int32{}
	var hold func(*node)
	hold = func(n *node) {
		if n == nil {
			return
		}
		holders[n]++
		if holders[n] == 1 && n.children != nil {
			for _, child := range n.children {
				hold(child)
			}
		}
	}
	hold(tracker.tables[rowsTable].base)
	for i := range checkpoints {
		if checkpoints[i].Held() {
			hold(checkpoints[i].versions[rowsTable].root)
		}
	}
	for n, count := range holders {
		if n.holders != count {
			t.Fatalf("a node counts %d holders, and has %d", n.holders, count)
		}
		if n.children == nil {
			leaves++
		}
	}
	return len(holders), leaves
}

func TestCheckpointsOnAnyWorkersHoldTheirStatesThroughAnyOrderOfEditsSavesRestoresAndReleases(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	for _, size := range []int{1, 2} {
		pool := workers.New(size)
		saveAndRestoreAtRandom(t, pool)
		pool.Close()
	}
}

func saveAndRestoreAtRandom(t *testing.T, pool *workers.Pool) {
	s, stores, tracker := newTrackedState(300)
	tracker.copier = newCopier(pool)
	random := rand.New(rand.NewPCG(1, 2))
	var checkpoints [6]Checkpoint
	var copies [len(checkpoints)][]byte
	for turn := range 3000 {
		i := random.IntN(len(checkpoints))
		switch action := random.IntN(9); {
		case action < 2 && s.Rows.Len() > 0:
			s.Rows.Edit(random.Int32N(int32(s.Rows.Len()))).Words[7] = random.Uint64N(2)
			s.Clock.Row.Words[0]++
			if turn%8 == 0 { // enough pages for the workers to share
				for i := range int32(s.Rows.Len()) {
					s.Rows.Edit(i).Words[9] = uint64(turn)
				}
			}
		case action == 2:
			s.Rows.Truncate(max(s.Rows.Len()-random.IntN(90), 0))
		case action == 3:
			s.Rows.Append(make([]row, min(random.IntN(100), rowCapacity-s.Rows.Len())))
		case action == 4:
			tracker.Rehash()
		case action == 5:
			checkpoints[i].Release()
		case action == 6:
			tracker.Save(&checkpoints[i])
			copies[i] = bytes.Clone(s.Rows.Bytes())
		case checkpoints[i].Held():
			tracker.Restore(&checkpoints[i], new(replacedRows))
			written := make([]byte, len(copies[i]))
			checkpoints[i].CopyRows(written, rowsTable)
			if !bytes.Equal(s.Rows.Bytes(), copies[i]) || !bytes.Equal(written, copies[i]) || checkpoints[i].Hash() != tracker.Hash() {
				t.Fatalf("turn %d: the checkpoint has other rows or another hash than were saved", turn)
			}
		}
		if tracker.Hash() != snapshot.Hash(stores) {
			t.Fatalf("turn %d: the hash is not that of the whole state", turn)
		}
		nodes(t, tracker, checkpoints[:])
	}
}

func TestACheckpointCopiesAndRestoresOnlyThePagesThatDiffer(t *testing.T) {
	s, _, tracker := newTrackedState(600)
	checkpoints := make([]Checkpoint, 2)
	tracker.Save(&checkpoints[0])
	allBefore, leavesBefore := nodes(t, tracker, checkpoints)
	s.Rows.Edit(501).Words[1] = 1
	s.Rows.Edit(40) // and leave it as it is
	tracker.Save(&checkpoints[1])
	if all, leaves := nodes(t, tracker, checkpoints); leavesBefore != 300 || leaves != 301 || all != allBefore+4 {
		t.Errorf("one changed row has made %d leaves of %d, and %d nodes of %d", leaves, leavesBefore, all, allBefore)
	}

	var replaced replacedRows
	tracker.Restore(&checkpoints[0], &replaced)
	firstRows := replaced.firstRows
	if len(firstRows) != 1 || firstRows[0] != 500 {
		t.Errorf("the restore has replaced the pages that start at %v, want only 500", firstRows)
	}
}

func TestReleasingTheLastCheckpointFreesEveryPage(t *testing.T) {
	_, _, tracker := newTrackedState(600)
	var only Checkpoint
	tracker.Save(&only)
	only.Release()
	if rows := &tracker.tables[rowsTable]; rows.base != nil || len(rows.pages.leaves.free) > 0 {
		t.Errorf("the base is %v, and %d leaves are kept", rows.base, len(rows.pages.leaves.free))
	}
}

func TestSwappingTwoPagesChangesTheHash(t *testing.T) {
	s, stores, _ := newTrackedState(4)
	before := snapshot.Hash(stores)
	rows := s.Rows.EditRange(0, 4)
	rows[0], rows[1], rows[2], rows[3] = rows[2], rows[3], rows[0], rows[1]
	if snapshot.Hash(stores) == before {
		t.Error("the hash is the same")
	}
}
