package main

import (
	"image/color"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/retrace/retrace/examples/sumo/match"
	"github.com/retrace/retrace/examples/sumo/rules"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/ebitenrender"
	"github.com/retrace/retrace/webrtc"
)

// window is all that one machine keeps to itself. It shows the menu while it has no match.
type window struct {
	options webrtc.Options
	bot     bool
	menu    menu
	match   *match.Match

	puffs    []puff
	list     render.List
	fonts    render.Fonts
	renderer ebitenrender.Renderer
}

// puff is a disc that swells and fades, at a bump or a fall.
type puff struct {
	at    geom.Pos
	color color.NRGBA
	size  float32 // m
	age   float32 // from 0 to 1
}

// Update implements [ebiten.Game]. Ebiten calls it sixty times a second.
func (w *window) Update() error {
	if w.match == nil {
		w.updateMenu()
		return nil
	}
	in := readKeys()
	if w.bot {
		in = w.match.Bot()
	}
	err := w.match.Advance(in)
	if err != nil || inpututil.IsKeyJustPressed(ebiten.KeyEscape) {
		w.leave(err)
		return nil
	}

	for i := range w.puffs {
		w.puffs[i].age += 2.5 * rules.Dt
	}
	w.puffs = slices.DeleteFunc(w.puffs, func(p puff) bool { return p.age >= 1 })
	for _, e := range w.match.Session.Effects() {
		switch {
		case e.Stage != rollback.Fresh:
		case e.Kind == rules.Bump:
			w.puffs = append(w.puffs, puff{at: e.Position, color: chalk, size: min(e.Strength/8, 1.2)})
		case e.Kind == rules.Fall:
			w.puffs = append(w.puffs, puff{at: e.Position, color: teams[e.Key], size: 2})
		}
	}
	return nil
}

// leave goes back to the menu, which keeps the code, so that Enter returns to the match.
func (w *window) leave(problem error) {
	go func(m *match.Match) { _ = m.Close() }(w.match) // It takes a moment, and nothing is left to go wrong.
	w.match = nil
	w.puffs = nil
	w.menu.problem = problem
}

func readKeys() rules.Input {
	held := func(keys ...ebiten.Key) int8 {
		if slices.ContainsFunc(keys, ebiten.IsKeyPressed) {
			return 1
		}
		return 0
	}
	return rules.Input{
		X:    held(ebiten.KeyRight, ebiten.KeyD) - held(ebiten.KeyLeft, ebiten.KeyA),
		Y:    held(ebiten.KeyUp, ebiten.KeyW) - held(ebiten.KeyDown, ebiten.KeyS),
		Dash: ebiten.IsKeyPressed(ebiten.KeySpace),
	}
}
