package main

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/retrace/retrace/examples/volley/rules"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/ebitenrender"
)

// window is all that one machine keeps to itself: nothing here is rolled back.
type window struct {
	game    *rules.Game
	session *rollback.Session[rules.Input]
	online  bool
	player  int // who plays here, if online

	ripples  []ripple
	list     render.List
	fonts    render.Fonts
	renderer ebitenrender.Renderer
}

// ripple is a ring that spreads from a bounce or a point.
type ripple struct {
	at    geom.Pos
	color color.NRGBA
	size  float32 // m
	age   float32 // from 0 to 1
}

// Update implements [ebiten.Game]. Ebiten calls it sixty times a second.
func (w *window) Update() error {
	if ebiten.IsKeyPressed(ebiten.KeyEscape) {
		return ebiten.Termination
	}
	letters := read(ebiten.KeyA, ebiten.KeyD, ebiten.KeyW)
	arrows := read(ebiten.KeyLeft, ebiten.KeyRight, ebiten.KeyUp)
	inputs := []rules.Input{letters, arrows}
	if w.online {
		inputs = inputs[w.player : w.player+1]
	}
	if _, err := w.session.Advance(inputs...); err != nil {
		return err
	}

	for i := range w.ripples {
		w.ripples[i].age += 3 * rules.Dt
	}
	w.ripples = slices.DeleteFunc(w.ripples, func(r ripple) bool { return r.age >= 1 })
	for _, e := range w.session.Effects() {
		switch {
		case e.Kind == rules.Bounce && e.Stage == rollback.Fresh: // at once, though it may be a guess
			w.ripples = append(w.ripples, ripple{at: e.Position, color: white, size: min(e.Strength/12, 1)})
		case e.Kind == rules.Point && e.Stage == rollback.Confirmed: // only when it is certain
			w.ripples = append(w.ripples, ripple{at: e.Position, color: teams[e.Key], size: 3})
		}
	}
	return nil
}

func read(left, right, jump ebiten.Key) rules.Input {
	in := rules.Input{Jump: ebiten.IsKeyPressed(jump)}
	if ebiten.IsKeyPressed(left) {
		in.Run--
	}
	if ebiten.IsKeyPressed(right) {
		in.Run++
	}
	return in
}

func (w *window) status() string {
	keys := [2]string{"Left plays with A, D and W.", "Right plays with the arrows."}
	if !w.online {
		return keys[0] + "   " + keys[1]
	}
	switch other := w.session.Player(1 - w.player); other.Status {
	case rollback.Joining, rollback.Silent:
		return "Waiting for the other player…"
	case rollback.Dropped:
		return "The other player has left."
	default:
		return fmt.Sprintf("%s   Round trip: %.0f ms   Rollbacks: %d", keys[w.player], other.RoundTrip*rules.Dt*1000, w.session.Stats().Rollbacks)
	}
}
