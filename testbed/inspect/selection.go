package inspect

import (
	"cmp"

	"github.com/retrace/retrace/testbed/session"
)

// Selection is the object that the user has picked out. An [Object] only names a slot, so
// the selection also remembers which of the slot's occupants is meant.
type Selection struct {
	Object Object // zero while nothing is selected

	occupant occupant
	reveal   Reveal
}

// occupant is the object that was in a slot when that was selected.
type occupant struct {
	slot     Object
	identity Identity // zero until the object has been seen
	seen     Moment   // when it was last there, or else when it was selected
}

// Reveal is a request to move the camera to the selection.
type Reveal uint8

// The requests.
const (
	NoReveal      Reveal = iota
	RevealInView         // only as far as it takes to see the object
	RevealCloseUp        // so that the object fills the view
)

// Empty reports whether nothing is selected.
func (s *Selection) Empty() bool { return s.Object == Object{} }

// Clear selects nothing.
func (s *Selection) Clear() { s.Object = Object{} }

// Choose selects whatever now has an object's slot, and asks to see it.
func (s *Selection) Choose(o Object) { *s = Selection{Object: o, reveal: RevealInView} }

// Identity returns the identity of the selected object, or zero if it has not been seen.
func (s *Selection) Identity() Identity { return s.occupant.identity }

// Reveal replaces the request that waits for the viewport.
func (s *Selection) Reveal(r Reveal) { s.reveal = r }

// Revealing returns the request that waits for the viewport.
func (s *Selection) Revealing() Reveal { return s.reveal }

// Gone looks at the step that is shown, and reports whether the selected object has been
// destroyed, or another has its slot. Going back to before it was made does not count.
func (s *Selection) Gone(open *session.Session) bool {
	if s.Empty() {
		s.occupant = occupant{}
		return false
	}
	if open.Seeking() {
		return false
	}
	now := Moment{Step: open.Step(), Call: open.Applied()}
	o := &s.occupant
	if o.slot != s.Object {
		*o = occupant{slot: s.Object, seen: now}
	}
	inA, inB := Identify(open.State(0), o.slot), Identify(open.State(1), o.slot)
	if o.identity == 0 {
		o.identity = cmp.Or(inA, inB)
	}
	if o.identity != 0 && (inA == o.identity || inB == o.identity) {
		o.seen = now
		return false
	}
	// An empty slot at a later moment means that it was destroyed. At an earlier one, it is not yet made.
	slotReused := inA != 0 || inB != 0
	return slotReused || o.seen.Before(now)
}
