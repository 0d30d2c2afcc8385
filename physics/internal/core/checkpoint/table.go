package checkpoint

import (
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
)

// table follows one table of the state. A page that lies past the table's length is empty.
type table struct {
	info  *schema.TableInfo
	store schema.Store

	marks     schema.Marks // the pages that have been written since their hashes were taken
	seenPages int          // how many pages had rows then
	hashes    []uint64     // by page
	hash      uint64       // their sum

	pages   forest
	base    *node      // the tree that was last saved or restored
	unsaved bitset.Set // the pages that may differ from those of base, besides the marked ones
}

// version is a table as a checkpoint holds it.
type version struct {
	root *node
	rows int
	hash uint64
}

func newTable(info *schema.TableInfo, store schema.Store, capacity int) table {
	pageCount := capacity/info.PageRows + 1
	t := table{
		info:    info,
		store:   store,
		marks:   schema.NewMarks(capacity, info.PageRows),
		hashes:  make([]uint64, pageCount),
		pages:   newForest(pageCount, min(capacity, info.PageRows)*info.Layout.Size),
		unsaved: bitset.New(pageCount),
	}
	t.marks.SetRange(0, store.Len())
	store.Track(t.marks)
	return t
}

// usedPages returns how many pages have rows.
func (t *table) usedPages() int { return (t.store.Len() + t.info.PageRows - 1) / t.info.PageRows }

// markablePages returns how many pages have rows, or had some when the marks were last taken.
func (t *table) markablePages() int { return max(t.usedPages(), t.seenPages) }

// presentHash returns the hash of the table as it is.
func (t *table) presentHash() uint64 {
	hash := t.hash
	rows := t.store.Bytes()
	for page := range t.marks.Pages(t.markablePages()) {
		hash += snapshot.PageHash(t.info, page, t.info.Page(rows, page)) - t.hashes[page]
	}
	return hash
}

// takeMarks turns the marked pages into unsaved ones, and visits each with its rows.
func (t *table) takeMarks(visit func(page int32, data []byte)) {
	rows := t.store.Bytes()
	for page := range t.marks.Pages(t.markablePages()) {
		t.unsaved.Add(page)
		visit(page, t.info.Page(rows, page))
	}
	t.clearMarks()
}

func (t *table) clearMarks() {
	t.marks.Clear(t.markablePages())
	t.seenPages = t.usedPages()
	if t.info.Single {
		t.marks.Set(0)
	}
}

func (t *table) rehash(page int32, data []byte) {
	t.setHash(page, snapshot.PageHash(t.info, page, data))
}

func (t *table) setHash(page int32, hash uint64) {
	t.hash += hash - t.hashes[page]
	t.hashes[page] = hash
}

// save returns the table as it is. The caller must release the version's tree.
func (t *table) save(c *copier) version {
	c.beginSaving(t, t.marks.Count(t.markablePages())+t.unsaved.Len())
	t.takeMarks(func(page int32, _ []byte) {
		c.save(page, true)
		t.unsaved.Remove(page)
	})
	for page := range t.unsaved.All() {
		c.save(page, false)
	}
	c.finishSaving()
	t.unsaved.Clear()
	return version{root: t.pages.hold(t.base), rows: t.store.Len(), hash: t.hash}
}

// restore replaces the pages that may differ from a version's.
func (t *table) restore(v version, c *copier) {
	t.takeMarks(func(int32, []byte) {})
	t.pages.addDifferences(&t.unsaved, t.base, v.root)

	c.beginRestoring(t, v.rows)
	for page := range t.unsaved.All() {
		c.restore(page, t.pages.find(v.root, page))
	}
	c.finishRestoring()
	t.unsaved.Clear()
	t.clearMarks()

	t.pages.hold(v.root)
	t.pages.release(t.base)
	t.base = v.root
}

// dropPages gives up the memory of all trees. No checkpoint may hold one.
func (t *table) dropPages() {
	t.pages.forget()
	t.base = nil
	for page := range int32(t.seenPages) {
		t.unsaved.Add(page)
	}
}
