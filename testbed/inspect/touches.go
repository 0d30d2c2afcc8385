package inspect

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

// Touch is a contact in which a body touches another.
type Touch struct {
	Contact Object
	Other   Object // the other body
	Points  int
}

// TouchesOf returns the contacts in which a body touches others, or nil for any other object.
func TouchesOf(w *physics.World, o Object) []Touch {
	view := recording.Inspect(w)
	id, ok := view.Body(o)
	if o.Kind != "body" || !ok {
		return nil
	}
	contacts := w.Body(id).Contacts(nil)
	if len(contacts) == 0 {
		return nil
	}
	// The public API gives a contact's shapes but not its slot, so the slots are searched for those.
	byShapes := map[Identity]physics.Contact{}
	for _, c := range contacts {
		byShapes[pairIdentity(uint64(c.ShapeA.Index()), uint64(c.ShapeB.Index()))] = c
	}
	var touches []Touch
	for slot := range view.Objects("contact") {
		c, ours := byShapes[Identify(w, slot)]
		if !ours {
			continue
		}
		other := c.BodyA
		if other == id {
			other = c.BodyB
		}
		touches = append(touches, Touch{Contact: slot, Other: recording.ObjectOf(other), Points: c.Count})
	}
	return touches
}
