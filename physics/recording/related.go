package recording

import (
	"iter"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// Related returns the objects that one names: a shape's body, a joint's bodies, or the
// shapes of a contact or an event and their bodies.
func (v View) Related(o Object) (related []Object) {
	hasOwner := false
	for other, ref := range v.references(o) {
		hasOwner = hasOwner || ref.Owner
		related = appendNew(related, other)
	}
	if hasOwner {
		return related
	}
	// What has no owner, such as a contact, belongs to the owners of what it names.
	for _, named := range related {
		for owner, ref := range v.references(named) {
			if ref.Owner {
				related = appendNew(related, owner)
			}
		}
	}
	return related
}

func appendNew(objects []Object, o Object) []Object {
	if slices.Contains(objects, o) {
		return objects
	}
	return append(objects, o)
}

// references visits the live objects that the fields of one are declared to name.
func (v View) references(o Object) iter.Seq2[Object, schema.Reference] {
	return func(yield func(Object, schema.Reference) bool) {
		t, row := v.row(o)
		if t == nil || !isLive(t, row) {
			return
		}
		fields := t.Layout.Fields
		for i := range fields {
			f := &fields[i]
			if f.Ref.Kind == "" || strings.HasSuffix(f.Name, ".generation") {
				continue
			}
			other := Object{Kind: f.Ref.Kind, Index: int(f.Bits(row))}
			if f.Ref.Plus1 {
				other.Index--
			}
			generation, live := v.generation(other)
			// An id is an index and then a generation, and may outlive its object.
			isID := strings.HasSuffix(f.Name, ".index")
			stale := isID && uint64(generation) != fields[i+1].Bits(row)
			if !live || stale {
				continue
			}
			if !yield(other, f.Ref) {
				return
			}
		}
	}
}

// Body returns the body that an object of a [physics.World] is, or the first that it is related to.
func (v View) Body(o Object) (id physics.BodyID, ok bool) {
	if v.Engine() != physics.Engine2D() {
		return id, false
	}
	for _, body := range append([]Object{o}, v.Related(o)...) {
		if generation, live := v.generation(body); live && body.Kind == ObjectOf(id).Kind {
			// Only package physics can make a BodyID, which is a pool.ID in a struct.
			copy(schema.BytesOf(&id), schema.BytesOf(&pool.ID{Index: int32(body.Index), Generation: generation}))
			return id, true
		}
	}
	return id, false
}
