package main

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/retrace/retrace/examples/volley/rules"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/debugpanel"
	"github.com/retrace/retrace/render/ebitenrender"
)

// window is all that one machine keeps to itself: nothing here is rolled back.
type window struct {
	game    *rules.Game
	session *rollback.Session[rules.Input]
	online  bool
	player  int // who plays here, if online; or rollback.Spectator

	panel      debugpanel.Panel
	rippleSize float64 // as a multiple of the usual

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
	typing := w.panel.HasKeyboard()
	if inpututil.IsKeyJustPressed(ebiten.KeyEscape) && !typing {
		return ebiten.Termination
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyF1) {
		w.panel.Hidden = !w.panel.Hidden
	}
	if err := w.panel.Update(); err != nil {
		return err
	}

	inputs := make([]rules.Input, 2)
	if !typing {
		inputs[0] = read(ebiten.KeyA, ebiten.KeyD, ebiten.KeyW)
		inputs[1] = read(ebiten.KeyLeft, ebiten.KeyRight, ebiten.KeyUp)
	}
	switch {
	case w.player == rollback.Spectator:
		inputs = nil
	case w.online:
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

// addRows adds the game's own rows to the debug panel. They must not change the world, as the
// other peer would not know of it.
func (w *window) addRows(r *debugpanel.Rows) {
	r.Value("Ball", fmt.Sprintf("%.1f m/s", w.game.World.Body(w.game.Ball).Velocity().Len()))
	r.Slider("Size of ripples", &w.rippleSize, 0, 4, 0.1)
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

// printedOn returns what the player's layout has on a key. Ebiten names keys by their US places.
func printedOn(key ebiten.Key) string {
	return strings.ToUpper(cmp.Or(ebiten.KeyName(key), key.String()))
}

func (w *window) status() string {
	letters := fmt.Sprintf("Left plays with %s, %s and %s.", printedOn(ebiten.KeyA), printedOn(ebiten.KeyD), printedOn(ebiten.KeyW))
	keys := [2]string{letters, "Right plays with the arrows."}
	if !w.online {
		return keys[0] + "   " + keys[1] + "   F1 shows the debug panel."
	}
	progress := w.session.Progress()
	switch {
	case progress.Phase == rollback.Loading:
		return fmt.Sprintf("Loading the match… %d%%", 100*progress.Received/max(progress.Size, 1))
	case progress.Phase == rollback.CatchingUp:
		return "Catching up…"
	case w.player == rollback.Spectator:
		return w.spectatorStatus()
	}
	other := w.session.Player(1 - w.player)
	if other.Problem != nil {
		return other.Problem.Error()
	}
	switch other.Status {
	case rollback.Joining, rollback.Silent:
		return "Waiting for the other player…"
	case rollback.Dropped:
		return "The other player has left, and can come back with -rejoin."
	default:
		return fmt.Sprintf("%s   Round trip: %.0f ms   Rollbacks: %d", keys[w.player], other.RoundTrip*rules.Dt*1000,
			w.session.Stats().Rollbacks)
	}
}

func (w *window) spectatorStatus() string {
	for player, side := range []string{"Left", "Right"} {
		switch p := w.session.Player(player); {
		case p.Problem != nil:
			return p.Problem.Error()
		case p.Status == rollback.Dropped:
			return "Watching.   " + side + " is away."
		case p.Status != rollback.Playing:
			return "Waiting for the players…"
		}
	}
	return "Watching."
}
