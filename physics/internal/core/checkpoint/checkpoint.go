// Package checkpoint keeps earlier states of a world, and its hash, at the cost of what changes.
//
// Each table is cut into pages, and a write marks its page. A checkpoint is a tree of pages for each
// table. It copies the pages that were marked since the last checkpoint, and shares all others with that
// one. So checkpoints are independent: any may be restored or released at any time.
//
// A checkpoint never leaves the world that took it, and so needs no checks. The package knows no
// engine. It reaches a state only as tables of bytes. It copies no asset, and only keeps them alive.
package checkpoint

import (
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/core/workers"
)

// Tracker follows the writes to one state.
type Tracker struct {
	model  *schema.Model
	tables []table
	copier *copier
	assets *asset.Set
	held   int // how many checkpoints hold a state

	abandoned *Abandoned
}

// NewTracker starts to follow a state, which can have only one tracker.
func NewTracker(stores *schema.Stores, assets *asset.Set, pool *workers.Pool) *Tracker {
	t := &Tracker{model: stores.Model, tables: make([]table, len(stores.Model.Tables)), assets: assets, abandoned: new(Abandoned)}
	t.copier = newCopier(pool)
	for i := range t.tables {
		info := &stores.Model.Tables[i]
		t.tables[i] = newTable(info, stores.At(i), int(info.MaxRows(&stores.Capacities)))
	}
	return t
}

// Hash returns what [snapshot.Hash] does, but hashes only the pages that are marked. It writes nothing.
func (t *Tracker) Hash() (parts snapshot.Parts) {
	for i := range t.tables {
		parts.Add(t.tables[i].info, t.tables[i].presentHash())
	}
	return parts
}

// Rehash keeps the hashes of the marked pages, so that [Tracker.Hash] need not take them again.
func (t *Tracker) Rehash() {
	for i := range t.tables {
		t.tables[i].takeMarks(t.tables[i].rehash)
	}
}

// Checkpoint holds one state of a world. The zero value holds none. It must not be copied.
type Checkpoint struct {
	tracker  *Tracker  // nil while it holds no state
	versions []version // by table
	assets   *asset.Held
}

// Held reports whether the checkpoint holds a state.
func (c *Checkpoint) Held() bool { return c.tracker != nil }

// Assets returns the assets of the state that the checkpoint holds.
func (c *Checkpoint) Assets() *asset.Held { return c.assets }

// Save has a checkpoint hold the present state, in place of any that it held.
func (t *Tracker) Save(c *Checkpoint) {
	t.held++ // first, so that releasing the only checkpoint does not drop the pages that the new one will share
	c.Release()
	for _, list := range t.abandoned.take() {
		t.ReleaseAll(list)
	}
	c.tracker = t
	c.assets = t.assets.Hold()
	for i := range t.tables {
		c.versions = append(c.versions, t.tables[i].save(t.copier))
	}
}

// Restore puts the tables back as a checkpoint of this tracker holds them. The caller puts back its assets.
func (t *Tracker) Restore(c *Checkpoint, scratch Scratch) {
	t.copier.scratch = scratch
	for i := range t.tables {
		t.tables[i].restore(c.versions[i], t.copier)
	}
	t.copier.scratch = nil // so that a checkpoint does not keep all of its world alive
}

// Release has the checkpoint hold no state. Its pages are kept for reuse, until no checkpoint holds one.
func (c *Checkpoint) Release() {
	t := c.tracker
	if t == nil {
		return
	}
	for i, v := range c.versions {
		t.tables[i].pages.release(v.root)
	}
	c.assets.Release()
	clear(c.versions)
	*c = Checkpoint{versions: c.versions[:0]}
	t.held--
	if t.held == 0 {
		t.assets.DropSpares()
		for i := range t.tables {
			t.tables[i].dropPages()
		}
	}
}

// Hash returns the hash of the state that the checkpoint holds.
func (c *Checkpoint) Hash() (parts snapshot.Parts) {
	for i, v := range c.versions {
		parts.Add(&c.tracker.model.Tables[i], v.hash)
	}
	return parts
}

// Len implements [snapshot.Source].
func (c *Checkpoint) Len(table int) int { return c.versions[table].rows }

// CopyRows implements [snapshot.Source].
func (c *Checkpoint) CopyRows(dst []byte, table int) {
	pages := &c.tracker.tables[table].pages
	for page := int32(0); len(dst) > 0; page++ {
		copied := copy(dst, pages.find(c.versions[table].root, page).data)
		dst = dst[copied:]
	}
}
