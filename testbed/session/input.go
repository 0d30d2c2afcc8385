package session

import (
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit2d"
	"github.com/retrace/retrace/scenes/kit3d"
)

// Controls is the player's buttons and pointer in one frame.
type Controls struct {
	Held, Pressed kit.Buttons
	Grab          bool // a drag began over the world
	Holding       bool // and has not ended since

	// These are where the pointer is and where the drag began: places in 2D, and rays in 3D.
	Pointer, GrabAt geom.Pos
	Ray, GrabRay    kit.Ray
}

// aim is where a pointer is, in a world of either engine.
type aim struct {
	at  geom.Pos
	ray kit.Ray
}

func (c Controls) grabAim() aim { return aim{c.GrabAt, c.GrabRay} }

// input returns an input that has only the pointer.
func (a aim) input() kit.Input { return kit.Input{Pointer: a.at, Ray: a.ray} }

// aimed is the buttons that act at the pointer.
const aimed = kit.Tools | kit.Fire

// mostAimedPresses is how many presses can wait for their steps.
const mostAimedPresses = 32

// AimedPress is a press of buttons that act at the pointer, and where that was at the time.
type AimedPress struct {
	Buttons kit.Buttons
	At      geom.Pos // in 2D
	Ray     kit.Ray  // in 3D
}

var toolNames = []struct {
	button kit.Buttons
	name   string
}{
	{kit.Drop, "a shape"}, {kit.Shoot, "a ball"}, {kit.Explode, "an explosion"}, {kit.Delete, "delete"}, {kit.Fire, "fire"},
}

// Name says in a word or two what the press will do.
func (p AimedPress) Name() string {
	var names []string
	for _, tool := range toolNames {
		if p.Buttons.Has(tool.button) {
			names = append(names, tool.name)
		}
	}
	return strings.Join(names, " and ")
}

// Control takes a frame's controls. Call it before Advance. A press waits for the
// next step, and reaches only that one. In the past of a live scene, using a button
// of the scene or taking hold of a body branches the run.
func (s *Session) Control(c Controls) {
	scene := s.Scene()
	if scene == nil {
		return
	}
	p := &s.input
	buttons := scene.Buttons | kit.Tools
	p.held = c.Held & buttons
	p.pointer = aim{c.Pointer, c.Ray}
	p.holding = c.Holding
	if s.Rewinding() {
		return
	}
	pressed := c.Pressed & buttons
	p.pressed |= pressed &^ aimed
	if pressed.Has(aimed) && len(p.aimedPresses) < mostAimedPresses {
		p.aimedPresses = append(p.aimedPresses, AimedPress{Buttons: pressed & aimed, At: c.Pointer, Ray: c.Ray})
	}
	if c.Grab {
		p.grab = true
		p.grabAt = c.grabAim()
	}
	// A click that is over before the next step pulls nothing, and so must not branch.
	p.grab = p.grab && c.Holding
}

// HitsBody reports whether there is a body to drag where the controls' drag began.
func (s *Session) HitsBody(c Controls) bool {
	w := s.world(0)
	for _, form := range []kit.Form{new(kit2d.Form), new(kit3d.Form)} { // A file has no scene to ask.
		if form.Engine() == w.Engine() {
			return form.Grabs(w, c.grabAim().input())
		}
	}
	return false
}

// AimedPresses returns the presses that wait for a step, in order. Each step takes one, and
// moving the playhead in any other way drops them.
func (s *Session) AimedPresses() []AimedPress { return s.input.aimedPresses }

// DropAimedPresses takes back the presses that wait for a step.
func (s *Session) DropAimedPresses() { s.input.aimedPresses = nil }

// pendingInput carries input from frames to steps, as a frame may have many steps or none.
type pendingInput struct {
	held, pressed   kit.Buttons
	aimedPresses    []AimedPress
	pointer, grabAt aim
	changes         []change // a step takes one
	grab, holding   bool
	dragging        bool // a DragStart has been sent, and no DragEnd
	mayHoldBody     bool // the world may have a drag that the script or an earlier branch started
}

// acts reports whether the waiting input would change a world of a scene.
func (p *pendingInput) acts(scene *kit.Scene, w physics.AnyWorld) bool {
	return p.held|p.pressed != 0 || len(p.aimedPresses) > 0 || len(p.changes) > 0 || p.grabs(scene, w)
}

// grabs reports whether a drag is about to take hold of a body.
func (p *pendingInput) grabs(scene *kit.Scene, w physics.AnyWorld) bool {
	return p.grab && scene.Form.Grabs(w, p.grabAt.input())
}

// take returns the input for the next step of a play. It leaves out all that does nothing,
// such as an idle pointer, or a comparison would blame that for a difference.
func (p *pendingInput) take(play *kit.Play) kit.Input {
	in := kit.Input{Pressed: p.pressed}
	pointer := p.pointer
	switch {
	case p.grabs(play.Scene, play.World):
		in.Drag = kit.DragStart
		pointer = p.grabAt
	case p.dragging && p.holding && !p.grab:
		in.Drag = kit.DragMove
	case p.dragging || p.mayHoldBody && play.Scene.Form.Dragging(play.World):
		in.Drag = kit.DragEnd
	}
	p.dragging = in.Drag == kit.DragStart || in.Drag == kit.DragMove

	// An input has one pointer, so an aimed press waits for a step in which no drag starts.
	if len(p.aimedPresses) > 0 && in.Drag != kit.DragStart {
		in.Pressed |= p.aimedPresses[0].Buttons
		pointer = aim{p.aimedPresses[0].At, p.aimedPresses[0].Ray}
		p.aimedPresses = p.aimedPresses[1:]
	}
	in.Held = p.held | in.Pressed
	if p.dragging || in.Held.Has(aimed) || play.Scene.ReadsPointer {
		in.Pointer = pointer.at
		in.Ray = pointer.ray
	}
	if len(p.changes) > 0 {
		in.Setting = uint8(p.changes[0].setting + 1)
		in.Value = p.changes[0].value
		p.changes = p.changes[1:]
	}
	p.pressed = 0
	p.grab = false
	p.mayHoldBody = false
	return in
}

func (p *pendingInput) forgetPresses() {
	p.pressed = 0
	p.aimedPresses = nil
	p.grab = false
}
