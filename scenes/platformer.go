package scenes

import (
	"fmt"
	"math"

	"github.com/retrace/retrace/assets"
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/random"
)

// The platformer is the example of a game that rolls back. Whatever it remembers is in
// the world or in platformGame, and its rule reads nothing else but the input. It counts
// in seconds and not in steps, so that it plays alike at any rate.
var platformer = Scene{
	Name:    "platformer",
	About:   "Collect the coins and reach the flag. Rewinding takes back everything, score and timer too.",
	Keys:    []Key{{"← →", "run (or A and D)"}, {"Space", "jump; hold to go higher"}, {"↓", "drop through, or dive"}},
	Buttons: Left | Right | Jump | Down,
	View:    view(-6.5, -3, 11.5, 8),
	Settings: []Setting{
		inGame(Setting{Name: "Run speed", Unit: "m/s", Min: 3, Max: 12, Step: 0.5}, func(g *platformGame) *float32 { return &g.Hero.RunSpeed }),
		inGame(Setting{Name: "Jump height", Unit: "m", Min: 1, Max: 5, Step: 0.1}, func(g *platformGame) *float32 { return &g.Hero.JumpHeight }),
		inGame(Setting{Name: "Coyote time", Unit: "s", Max: 0.3, Step: 0.01}, func(g *platformGame) *float32 { return &g.Hero.CoyoteTime }),
	},
	def: physics.WorldDef{
		Gravity:   geom.Vec{Y: -25},
		Capacity:  physics.Capacity{Bodies: 128, Joints: 16, Particles: 128, Volumes: 1, GameBytes: 1024},
		Particles: physics.ParticleSettings{Radius: 0.06},
	},
	build:   func(b *builder) { buildLevel(b, assets.PlatformerLevel) },
	rule:    platformerRule,
	script:  platformerScript,
	pilot:   platformerPilot,
	status:  statusOf(platformGame.status),
	toys:    toys{size: 0.7},
	tint:    hidePainted,
	scenery: paintLevel,
	art:     paintEffects,
}

// cameraLead is where the camera rests, from the hero's feet.
var cameraLead = geom.Vec{X: 2.2, Y: 2.1}

// platformGame is the platformer's game block: all of its state that is not physics.
type platformGame struct {
	Hero    runner
	Camera  physics.BodyID
	Respawn geom.Pos
	Clock   float64 // s
	Finish  float64 // the clock at the goal, or 0
	Coins   uint16  // collected
	Falls   uint16

	// Effects are drawn from these, and so rewind too.
	LastCoin, LastFall moment

	Pool   pool
	Dice   random.Source
	Crates [8]crate
	Lifts  [4]lift

	CoinCount             uint16
	CrateCount, LiftCount uint8
}

type moment struct {
	At    geom.Pos
	Clock float64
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
}

func platformerRule(w *physics.World) (rule, error) {
	block, err := physics.GameOf[platformGame](w)
	return func(in Input, dt float32) error {
		g := block.Get()
		g.Clock += float64(dt)
		g.meet(w)
		for _, l := range g.Lifts[:g.LiftCount] {
			w.Body(l.Body).SetTargetPose(l.at(g.Clock), 0, dt)
		}
		g.Hero.move(w, in, dt)
		g.stir(w)
		g.rescue(w)
		g.follow(w, dt)
		block.Set(g)
		return nil
	}, err
}

// meet acts on what the hero ran into during the last step.
func (g *platformGame) meet(w *physics.World) {
	hero := w.Character(g.Hero.Character)
	for touch := range w.SensorBegins() {
		if touch.BodyB != hero.Body() {
			continue
		}
		switch thing := w.Body(touch.BodyA); touch.ShapeDataA {
		case roleCoin:
			g.Coins++
			g.LastCoin = moment{thing.Position(), g.Clock}
			thing.Destroy()
		case roleCheckpoint:
			if thing.Position().X > g.Respawn.X {
				g.Respawn = thing.Position()
			}
		case roleSpikes:
			g.fall(hero)
		case roleGoal:
			if g.Finish == 0 {
				g.Finish = g.Clock
			}
		}
	}
}

func (g *platformGame) fall(hero physics.Character) {
	g.Falls++
	g.LastFall = moment{hero.Position(), g.Clock}
	hero.SetPosition(off(g.Respawn, 0, 0.05))
	hero.SetVelocity(geom.Vec{})
}

// at returns where the lift is at a time. Aiming for that, it never drifts.
func (l lift) at(clock float64) geom.Pos {
	return l.From.Add(l.Travel.Scale((1 - geom.Cos(cycle(clock, l.Period))) / 2))
}

// cycle returns how far something of a period has come round at a time, in rad.
func cycle(clock float64, period float32) float32 {
	return float32(float32(math.Mod(clock, float64(period))) / period * (2 * math.Pi))
}

// rescue puts back whatever has been forced out through the ground.
func (g *platformGame) rescue(w *physics.World) {
	const lost = -10 // m
	if hero := w.Character(g.Hero.Character); hero.Position().Y < lost {
		g.fall(hero)
	}
	for _, c := range g.Crates[:g.CrateCount] {
		if body := w.Body(c.Body); body.Position().Y < lost {
			place(body, c.Home)
		}
	}
}

// follow eases the camera towards the hero: gently up and down, so that a jump does not
// shake the view. The camera is a body, and so rewinds and blends with the rest.
func (g *platformGame) follow(w *physics.World, dt float32) {
	camera := w.Body(g.Camera)
	gap := w.Character(g.Hero.Character).Position().Add(cameraLead).Sub(camera.Position())
	camera.SetVelocity(geom.Vec{X: gap.X * min(6, 1/dt), Y: gap.Y * min(2.5, 1/dt)})
}

func (g platformGame) score() int {
	score := 100*int(g.Coins) - 50*int(g.Falls)
	if g.Finish > 0 {
		score += 1000 + 20*max(90-int(g.Finish), 0)
	}
	return max(score, 0)
}

func (g platformGame) status(*physics.World) string {
	if g.Finish > 0 {
		return fmt.Sprintf("Score %d  ·  Coins %d / %d  ·  Goal in %.1f s", g.score(), g.Coins, g.CoinCount, g.Finish)
	}
	return fmt.Sprintf("Score %d  ·  Coins %d / %d  ·  %.1f s", g.score(), g.Coins, g.CoinCount, g.Clock)
}
