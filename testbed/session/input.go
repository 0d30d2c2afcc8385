package session

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
)

// Controls is the state of the player's hands in one frame.
type Controls struct {
	Held, Pressed kit.Buttons
	Pointer       geom.Pos
	Grab          bool // a drag began over the world
	GrabAt        geom.Pos
	Holding       bool // and has not ended since
}

// aimed is the buttons that act at the pointer.
const aimed = kit.Tools | kit.Fire

// mostShots is how many presses can wait for their steps.
const mostShots = 32

// Shot is a press of buttons that act at the pointer, and where that was at the time.
type Shot struct {
	Buttons kit.Buttons
	At      geom.Pos
}

// Control takes a frame's controls. Call it before Advance. A press waits for the
// next step, and reaches only that one. In the past of a live scene, using a button
// of the scene or taking hold of a body branches the run.
func (s *Session) Control(c Controls) {
	scene := s.Scene()
	if scene == nil {
		return
	}
	l := &s.input
	buttons := scene.Buttons | kit.Tools
	l.held = c.Held & buttons
	l.pointer = c.Pointer
	l.holding = c.Holding
	if s.Rewinding() {
		return
	}
	pressed := c.Pressed & buttons
	l.pressed |= pressed &^ aimed
	if pressed.Has(aimed) && len(l.shots) < mostShots {
		l.shots = append(l.shots, Shot{Buttons: pressed & aimed, At: c.Pointer})
	}
	if c.Grab {
		l.grab = true
		l.grabAt = c.GrabAt
	}
	// A click that is over before the next step pulls nothing, and so must not branch.
	l.grab = l.grab && c.Holding
}

// Shots returns the presses that wait for a step, in order. Each step takes one, and
// moving the playhead in any other way drops them.
func (s *Session) Shots() []Shot { return s.input.shots }

// DropShots takes back the presses that wait for a step.
func (s *Session) DropShots() { s.input.shots = nil }

// latch carries input from frames to steps, which do not come in turn.
type latch struct {
	held, pressed   kit.Buttons
	shots           []Shot
	pointer, grabAt geom.Pos
	changes         []change // a step takes one
	grab, holding   bool
	dragging        bool // a DragStart has been sent, and no DragEnd
	mayHoldBody     bool // the world may have a drag that this latch did not start
}

// acts reports whether the waiting input would change w.
func (l *latch) acts(w *physics.World) bool {
	return l.held|l.pressed != 0 || len(l.shots) > 0 || len(l.changes) > 0 || l.grabs(w)
}

// grabs reports whether a drag is about to take hold of a body of w.
func (l *latch) grabs(w *physics.World) bool {
	if !l.grab {
		return false
	}
	_, hit := kit.Draggable(w, l.grabAt)
	return hit
}

// take returns the input for the next step of a play. It leaves out all that does nothing,
// such as an idle pointer, or a comparison would blame that for a difference.
func (l *latch) take(play *kit.Play) kit.Input {
	in := kit.Input{Pressed: l.pressed, Pointer: l.pointer}
	switch {
	case l.grabs(play.World):
		in.Drag = kit.DragStart
		in.Pointer = l.grabAt
	case l.dragging && l.holding && !l.grab:
		in.Drag = kit.DragMove
	case l.dragging || l.mayHoldBody && kit.Dragging(play.World):
		in.Drag = kit.DragEnd
	}
	l.dragging = in.Drag == kit.DragStart || in.Drag == kit.DragMove

	// An input has one pointer, so a shot waits for a step in which no drag starts.
	if len(l.shots) > 0 && in.Drag != kit.DragStart {
		in.Pressed |= l.shots[0].Buttons
		in.Pointer = l.shots[0].At
		l.shots = l.shots[1:]
	}
	in.Held = l.held | in.Pressed
	if !l.dragging && !in.Held.Has(aimed) && !play.Scene.ReadsPointer {
		in.Pointer = geom.Pos{}
	}
	if len(l.changes) > 0 {
		in.Setting = uint8(l.changes[0].setting + 1)
		in.Value = l.changes[0].value
		l.changes = l.changes[1:]
	}
	l.pressed = 0
	l.grab = false
	l.mayHoldBody = false
	return in
}

func (l *latch) forgetPresses() {
	l.pressed = 0
	l.shots = nil
	l.grab = false
}
