package session

import (
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes"
)

// Controls is the state of the player's hands in one frame.
type Controls struct {
	Held, Pressed scenes.Buttons
	Pointer       geom.Pos
	Grab          bool // a drag began over the world
	GrabAt        geom.Pos
	Holding       bool // and has not ended since
}

// Control takes a frame's controls. Call it before Advance. A press waits for the
// next step, and reaches only that one. In the past of a live scene, using a button
// of the scene or taking hold of a body branches the run.
func (s *Session) Control(c Controls) {
	scene := s.Scene()
	if scene == nil {
		return
	}
	l, buttons := &s.input, scene.Buttons|scenes.Tools
	l.held, l.pointer, l.holding = c.Held&buttons, c.Pointer, c.Holding
	if s.Rewinding() {
		return
	}
	l.pressed |= c.Pressed & buttons
	if c.Grab {
		l.grab, l.grabAt = true, c.GrabAt
	}
	// A click that is over before the next step pulls nothing, and so must not branch.
	l.grab = l.grab && c.Holding
}

// Adjust changes one of the scene's settings with the next step. It branches as a button does.
func (s *Session) Adjust(setting int, value float32) {
	l := &s.input
	l.changes = slices.DeleteFunc(l.changes, func(c change) bool { return c.setting == setting })
	if s.Scene().Settings[setting].Value(s.World()) != value {
		l.changes = append(l.changes, change{setting, value})
	}
}

// Setting returns the value of one of the scene's settings, as the next step will have it.
func (s *Session) Setting(setting int) float32 {
	if i := slices.IndexFunc(s.input.changes, func(c change) bool { return c.setting == setting }); i >= 0 {
		return s.input.changes[i].value
	}
	return s.Scene().Settings[setting].Value(s.World())
}

type change struct {
	setting int
	value   float32
}

// latch carries input from frames to steps, which do not come in turn.
type latch struct {
	held, pressed   scenes.Buttons
	pointer, grabAt geom.Pos
	changes         []change // a step takes one
	grab, holding   bool
	dragging        bool // a DragStart has been sent, and no DragEnd
	mayHoldBody     bool // the world may have a drag that this latch did not start
}

// acts reports whether the waiting input would change w.
func (l *latch) acts(w *physics.World) bool {
	if l.held|l.pressed != 0 || len(l.changes) > 0 {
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
	if len(l.changes) > 0 {
		in.Setting, in.Value, l.changes = uint8(l.changes[0].setting+1), l.changes[0].value, l.changes[1:]
	}
	l.pressed, l.grab, l.mayHoldBody = 0, false, false
	return in
}

func (l *latch) forgetPresses() { l.pressed, l.grab, l.changes = 0, false, nil }
