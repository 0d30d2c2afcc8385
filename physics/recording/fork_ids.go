package recording

import (
	"slices"
	"strings"

	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// idMap has a fork's id for each object of its original that has another there. Once the user has made or
// destroyed an object, the creates that are repeated get other slots. One that was refused has the zero id.
type idMap map[reference]pool.ID

// translate returns a call of the original with the fork's ids, and the object that it creates, if it does.
func (ids idMap) translate(v View, record tape.Record) (translated tape.Record, created *reference) {
	kind := v.core.Spec.Calls.Numbered(record.Op)
	record.Body = slices.Clone(record.Body)
	fields := kind.Layout.Fields
	for i := range fields {
		index := &fields[i]
		if index.Ref.Kind == "" || !strings.HasSuffix(index.Name, ".index") {
			continue
		}
		generation := &fields[i+1]
		theirs := pool.ID{Index: int32(index.Stored(record.Body)), Generation: uint32(generation.Stored(record.Body))}
		ref := reference{Object{index.Ref.Kind, int(theirs.Index)}, theirs.Generation}
		if index.Name == "id.index" && strings.Contains(kind.Name, "Create") {
			created = &ref
			delete(ids, ref) // A fork that has gone back repeats a create.
			if next, known := v.nextID(ref.Kind); known && next != theirs {
				ids[ref] = next
			}
		}
		if ours, differs := ids[ref]; differs {
			index.Store(record.Body, uint64(ours.Index))
			generation.Store(record.Body, uint64(ours.Generation))
		}
	}
	return record, created
}

// nextID returns the id that the next object of a kind will get, as [pool.Next] does from typed rows.
func (v View) nextID(kind string) (id pool.ID, known bool) {
	freeList := v.tableOf("free" + v.tableOf(kind).Name)
	if freeList == nil {
		return id, false
	}
	head := schema.RecordsOf[pool.FreeList](v.rows(freeList))[0].Head
	if head == 0 {
		return pool.ID{Index: int32(v.Slots(kind)), Generation: 1}, true
	}
	generation, _ := v.generation(Object{kind, int(head - 1)})
	return pool.ID{Index: head - 1, Generation: generation + 1}, true
}

// translateLabel returns a label of the original for the fork's object.
func (ids idMap) translateLabel(label history.Text) history.Text {
	if ours, differs := ids[reference{Object{label.Kind, int(label.Index)}, label.Generation}]; differs {
		label.Index = ours.Index
		label.Generation = ours.Generation
	}
	return label
}
