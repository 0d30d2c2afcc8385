package main

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/retrace/retrace/examples/sumo/rules"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/webrtc"
)

const width, height = 800, 720

var (
	night = color.NRGBA{30, 28, 46, 255}
	dusk  = color.NRGBA{46, 42, 66, 255}
	clay  = color.NRGBA{214, 170, 120, 255}
	straw = color.NRGBA{246, 224, 160, 255}
	chalk = color.NRGBA{250, 246, 236, 255}
	gray  = color.NRGBA{160, 156, 184, 255}
	teams = [...]color.NRGBA{{232, 76, 90, 255}, {58, 134, 232, 255}, {44, 168, 112, 255}, {160, 96, 220, 255}}

	small = render.Font{Size: 17}
	large = render.Font{Size: 28, Bold: true}
	huge  = render.Font{Size: 64, Bold: true}

	camera = render.Camera{Zoom: 47, View: image.Rect(0, 0, width, height)}
)

// Layout implements [ebiten.Game].
func (*window) Layout(_, _ int) (int, int) { return width, height }

// Draw implements [ebiten.Game].
func (w *window) Draw(screen *ebiten.Image) {
	screen.Fill(night)
	w.list.Reset(camera.View)
	if w.match == nil {
		w.drawMenu()
	} else {
		w.drawRing()
		w.drawStatus()
	}
	w.renderer.Draw(screen, &w.list)
}

func (w *window) drawMenu() {
	w.write(width/2, 170, "Sumo", huge, straw)
	for i := range webrtc.CodeLength {
		left := width/2 - 35*webrtc.CodeLength + 70*i
		w.list.Rect(image.Rect(left+4, 260, left+66, 344), dusk)
		if i < len(w.menu.code) {
			w.write(float32(left+35), 320, w.menu.code[i:i+1], render.Font{Size: 48, Bold: true}, chalk)
		}
	}
	action := fmt.Sprintf("Type a room's code, or press Enter to make a room for %d.\nUp and Down change that number.", w.players())
	if w.menu.code != "" {
		action = "Enter joins this room.\nEscape clears the code."
	}
	role := "You will play. Tab makes you a spectator."
	if w.options.Spectate {
		role = "You will watch. Tab makes you a player."
	}
	w.write(width/2, 400, action+"\n"+role, small, gray)
	switch {
	case w.menu.entering != nil:
		w.write(width/2, 520, "Calling the server…", small, chalk)
	case w.menu.problem != nil:
		w.write(width/2, 520, w.wrap(w.menu.problem.Error()), small, teams[0])
	}
}

func (w *window) drawRing() {
	game := w.match.Game
	state := game.State()
	w.circle(geom.Pos{}, rules.FullRing, render.Paint{Fill: dusk})
	w.circle(geom.Pos{}, state.Ring(), render.Paint{Fill: clay, Edge: straw, Width: 6})
	for player, id := range game.Wrestlers {
		body := game.World.Body(id)
		if !body.Enabled() {
			continue
		}
		at := body.Position()
		w.circle(at.Add(geom.Vec{X: 0.06, Y: -0.12}), rules.WrestlerRadius, render.Paint{Fill: color.NRGBA{A: 60}})
		w.circle(at, rules.WrestlerRadius, render.Paint{Fill: teams[player], Edge: night, Width: 2})
		// The topknot grows back as the next dash comes ready.
		readiness := 1 - float32(state.Rest[player])/rules.DashRest
		w.circle(at.Add(body.Velocity().Scale(-0.02)), 0.08+0.16*readiness, render.Paint{Fill: night})
		if player == w.match.Room.Seat() && state.Clock < 2*rules.Countdown {
			above := camera.ToScreen(at.Add(geom.Vec{Y: 0.85}))
			w.write(above.X, above.Y, "You", large, night)
		}
	}
	for _, p := range w.puffs {
		p.color.A = uint8(200 * (1 - p.age))
		w.circle(p.at, p.size*(0.3+0.7*p.age), render.Paint{Fill: p.color})
	}
}

func (w *window) drawStatus() {
	room, session := w.match.Room, w.match.Session
	state := w.match.Game.State()
	var roundTrip float32
	for player := range room.Players() {
		paint := teams[player]
		if session.Player(player).Status != rollback.Playing {
			paint.A = 90
		}
		w.write(float32(width/2+70*player-35*(room.Players()-1)), 48, fmt.Sprint(state.Score[player]), render.Font{Size: 40, Bold: true}, paint)
		roundTrip = max(roundTrip, session.Player(player).RoundTrip)
	}
	w.write(90, 42, "Room "+room.Code(), render.Font{Size: 20, Bold: true}, chalk)
	w.write(width-100, 42, fmt.Sprintf("Round trip: %.0f ms", roundTrip*rules.Dt*1000), small, gray)

	switch {
	case session.Frame() == 0:
		w.write(width/2, height/2-40, "The room's code is", large, night)
		w.write(width/2, height/2+35, room.Code(), huge, night)
	case state.Clock < rules.Countdown:
		w.write(width/2, height/2+10, "Ready…", large, night)
	}
	help := "The arrows push, and Space dashes. Stay in the ring. Escape leaves."
	switch {
	case room.Spectating():
		help = "You are watching. Escape leaves."
	case !w.match.Game.World.Body(w.match.Game.Wrestlers[room.Seat()]).Enabled():
		help = "You are out until the next round."
	}
	w.write(width/2, height-40, w.wrap(cmp.Or(w.match.Waiting(), help)), small, chalk)
}

// wrap breaks a text into lines that fit the window.
func (w *window) wrap(text string) (wrapped string) {
	line := ""
	for word := range strings.FieldsSeq(text) {
		if w.fonts.Width(small, line+word) > width-60 {
			wrapped += line + "\n"
			line = ""
		}
		line += word + " "
	}
	return wrapped + line
}

// write draws some lines, each centered on x.
func (w *window) write(x, y float32, text string, font render.Font, paint color.NRGBA) {
	for line := range strings.SplitSeq(text, "\n") {
		w.list.Text(render.Point{X: x - float32(w.fonts.Width(font, line))/2, Y: y}, line, font, paint)
		y += 1.5 * float32(font.Size)
	}
}

func (w *window) circle(at geom.Pos, radius float32, paint render.Paint) {
	w.list.Shape([]render.Point{camera.ToScreen(at)}, radius*float32(camera.Zoom), paint)
}
