package view

import (
	"iter"

	"github.com/retrace/retrace/physics/recording"
)

// This file has what the forms of a viewport share.

// ZoomPerNotch is how much larger a notch of the wheel makes the world look.
const ZoomPerNotch = 1.15

// SmallestSeen is the size in points below which [Camera.Reveal] zooms in on an object.
const SmallestSeen = 6

// Steering is who has placed a camera. A form embeds it. The zero value leaves that to the scene.
type Steering struct {
	// Moved says that the user has moved the camera, so that the scene's own framing no longer holds.
	Moved    bool
	followed recording.Object
}

// KeepOn is [Camera.Follow] for an object that has a place.
func (s *Steering) KeepOn(o recording.Object) {
	s.followed = o
	s.Moved = true
}

// Unfollow implements [Camera].
func (s *Steering) Unfollow() { s.followed = recording.Object{} }

// Followed implements [Camera].
func (s *Steering) Followed() recording.Object { return s.followed }

// WithIndex returns the id that has an index, or the zero id.
func WithIndex[ID recording.ID](ids iter.Seq[ID], index int) (none ID) {
	for id := range ids {
		if id.Index() == index {
			return id
		}
	}
	return none
}
