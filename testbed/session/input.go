package session

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes"
)

// Controls is the state of the player's hands in one frame.
type Controls struct {
	Held, Pressed scenes.Buttons
	Pointer       geom.Pos
	Grab          bool // the pointer's button went down over the world
	Holding       bool // and has not come up since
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
	l.held, l.pointer, l.holding = c.Held&scene.Buttons, c.Pointer, c.Holding
	if s.rewinding {
		return
	}
	l.pressed |= c.Pressed & scene.Buttons
	if c.Grab {
		l.grab, l.grabAt = true, c.Pointer
	}
	// A click that is over before the next step pulls nothing, and so must not branch.
	l.grab = l.grab && c.Holding
}

// latch carries input from frames to steps, which do not come in turn.
type latch struct {
	held, pressed   scenes.Buttons
	pointer, grabAt geom.Pos
	grab, holding   bool
	dragging        bool // a DragStart has been sent, and no DragEnd
	mayHoldBody     bool // the world may have a drag that this latch did not start
}

// acts reports whether the waiting input would change w.
func (l *latch) acts(w *physics.World) bool {
	if l.held|l.pressed != 0 {
		return true
	}
	if !l.grab {
		return false
	}
	_, hit := scenes.Draggable(w, l.grabAt)
	return hit
}

// take returns the input for a step.
func (l *latch) take() scenes.Input {
	in := scenes.Input{Held: l.held | l.pressed, Pressed: l.pressed, Pointer: l.pointer}
	switch {
	case l.grab:
		in.Drag, in.Pointer, l.dragging = scenes.DragStart, l.grabAt, true
	case l.dragging && l.holding:
		in.Drag = scenes.DragMove
	case l.dragging || l.mayHoldBody:
		in.Drag, l.dragging = scenes.DragEnd, false
	}
	l.mayHoldBody = false
	l.forgetPresses()
	return in
}

func (l *latch) forgetPresses() { l.pressed, l.grab = 0, false }
