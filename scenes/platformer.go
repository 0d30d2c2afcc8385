package scenes

import (
	"fmt"
	"math"

	"github.com/retrace/retrace/assets"
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

var platformer = Scene{
	Name:    "platformer",
	About:   "Collect the coins and reach the flag. Rewinding takes back everything, score and timer too.",
	Keys:    []Key{{"← →", "run (or A and D)"}, {"Space", "jump; hold to go higher"}},
	Buttons: Left | Right | Jump,
	View:    view(-9, -4, 15, 9),
	def: physics.WorldDef{
		Gravity:  geom.Vec{Y: -25},
		Capacity: physics.Capacity{Bodies: 128, Joints: 16, GameBytes: 1024},
		NoSleep:  true, // or the player would dim when standing still
	},
	build:  func(b *builder) { buildLevel(b, assets.PlatformerLevel) },
	rule:   platformerRule,
	script: platformerScript,
	status: statusOf(platformGame.status),
}

// pitDepth is the height, in metres, below which a body is lost.
const pitDepth = -7

// cameraLead is where the camera rests, relative to the player.
var cameraLead = geom.Vec{X: 3, Y: 1.7}

// platformGame is the platformer's game block: all of its state that is not physics.
type platformGame struct {
	Player   runner
	Camera   physics.BodyID
	Respawn  geom.Pos
	Seconds  float64 // stops at the goal
	Coins    uint16  // collected
	Finished bool

	Checkpoints [8]geom.Pos
	Crates      [8]crate
	Lifts       [4]lift

	CoinCount                              uint16
	CheckpointCount, CrateCount, LiftCount uint8
}

type crate struct {
	Body physics.BodyID
	Home geom.Pos
}

type lift struct {
	Body   physics.BodyID
	From   geom.Pos
	Travel geom.Vec
	Period float32 // seconds there and back
	Phase  float32 // 0 up to 1
}

func platformerRule(w *physics.World) (rule, error) {
	block, err := physics.GameOf[platformGame](w)
	return func(in Input, dt float32) error {
		g := block.Get()
		g.collect(w)
		if !g.Finished {
			g.Seconds += float64(dt)
		}
		for i := range g.LiftCount {
			g.Lifts[i].move(w, dt)
		}
		g.Player.move(w, in, dt)
		g.rescue(w)
		g.follow(w, dt)
		block.Set(g)
		return nil
	}, err
}

// collect acts on what the player ran into during the last step.
func (g *platformGame) collect(w *physics.World) {
	for touch := range w.SensorBegins() {
		if touch.BodyB != g.Player.Body {
			continue
		}
		switch touch.UserDataA {
		case roleCoin:
			w.Body(touch.BodyA).Destroy()
			g.Coins++
		case roleGoal:
			g.Finished = true
		}
	}
}

// move gives the lift the velocity that takes it to its next place, so that it
// carries what stands on it and never drifts.
func (l *lift) move(w *physics.World, dt float32) {
	if l.Phase += dt / l.Period; l.Phase >= 1 {
		l.Phase--
	}
	along := (1 - geom.Cos(2*math.Pi*l.Phase)) / 2
	body := w.Body(l.Body)
	body.SetVelocity(l.From.Add(l.Travel.Scale(along)).Sub(body.Position()).Scale(1 / dt))
}

// rescue puts back whatever fell into a pit.
func (g *platformGame) rescue(w *physics.World) {
	x := w.Body(g.Player.Body).Position().X
	for _, at := range g.Checkpoints[:g.CheckpointCount] {
		if g.Player.Grounded && x >= at.X && at.X > g.Respawn.X {
			g.Respawn = at
		}
	}
	putBack(w, g.Player.Body, g.Respawn)
	for _, c := range g.Crates[:g.CrateCount] {
		putBack(w, c.Body, c.Home)
	}
}

func putBack(w *physics.World, id physics.BodyID, home geom.Pos) {
	if body := w.Body(id); body.Position().Y < pitDepth {
		body.SetPose(home, 0)
		body.SetVelocity(geom.Vec{})
		body.SetSpin(0)
	}
}

// follow eases the camera towards the player: gently upward, so that a jump does
// not shake the view, and never down into a pit.
func (g *platformGame) follow(w *physics.World, dt float32) {
	camera := w.Body(g.Camera)
	want := w.Body(g.Player.Body).Position().Add(cameraLead)
	want.Y = max(want.Y, 2)
	gap := want.Sub(camera.Position())
	camera.SetVelocity(geom.Vec{X: gap.X * min(6, 1/dt), Y: gap.Y * min(2, 1/dt)})
}

func (g platformGame) status(*physics.World) string {
	if g.Finished {
		return fmt.Sprintf("Goal in %.1f s, with %d of %d coins. Backspace plays again.", g.Seconds, g.Coins, g.CoinCount)
	}
	return fmt.Sprintf("Coins %d / %d  ·  %.1f s", g.Coins, g.CoinCount, g.Seconds)
}

// platformerScript runs to the right, with jumps of random length and a rare
// step back.
func platformerScript(seed, step uint64) Input {
	const beat = 50 // steps
	n, phase := step/beat, step%beat
	in := Input{Held: Right}
	if n > 4 && roll(seed, 2*n) < 0.15 {
		in.Held = Left
	}
	if n > 0 && phase < 10+uint64(20*roll(seed, 2*n+1)) {
		in.Held |= Jump
		if phase == 0 {
			in.Pressed = Jump
		}
	}
	return in
}
