package duel

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/versus"
)

// Rules is the game of [Scene], attached to a world of that scene.
type Rules struct {
	world    *physics.World
	block    physics.Game[game]
	contacts []physics.Contact
}

// Attach attaches the rules to a world. It changes nothing in it.
func Attach(w *physics.World) (*Rules, error) {
	block, err := physics.GameOf[game](w)
	return &Rules{world: w, block: block}, err
}

// LabelBodies tells a recording the names of the players and the ball.
func (r *Rules) LabelBodies(recorder *recording.Recorder) {
	for i, id := range r.Movers() {
		recorder.Label(id, versus.MoverNames[i])
	}
}

// Movers returns the two players and the ball.
func (r *Rules) Movers() [3]physics.BodyID {
	g := r.block.Get()
	return [3]physics.BodyID{g.Players[0], g.Players[1], g.Ball}
}

// Play makes the calls of one frame, all but the step.
func (r *Rules) Play(f *rollback.Frame[kit.Buttons]) {
	const (
		topSpeed  = 7    // m/s
		grip      = 9    // 1/s
		jumpSpeed = 10.5 // m/s
	)
	g := r.block.Get()
	for player, held := range f.Inputs {
		body := r.world.Body(g.Players[player])
		shortfall := float32(held.Steer()*topSpeed) - body.Velocity().X
		body.ApplyForce(geom.Vec{X: shortfall * grip * body.Mass()})
		if held.Has(kit.Jump) && r.standing(g.Players[player]) {
			body.SetVelocity(geom.Vec{X: body.Velocity().X, Y: jumpSpeed})
		}
	}
	for hit := range r.world.ContactHits() {
		for player, id := range g.Players {
			if hit.BodyA == id && hit.BodyB == g.Ball {
				f.Emit(rollback.Effect{Kind: versus.EffectKick, Key: uint64(player), Position: hit.Point, Strength: hit.Speed})
			}
		}
	}
	ball := r.world.Body(g.Ball)
	at := ball.Position()
	inGoal := at.Y < goalHeight && max(at.X, -at.X) > pitchHalf-goalDepth+0.3
	if inGoal {
		scorer := 0
		serve := float32(serveSpeed)
		if at.X < 0 {
			scorer = 1
			serve = -serveSpeed
		}
		g.Score[scorer]++
		r.block.Set(g)
		f.Emit(rollback.Effect{Kind: versus.EffectGoal, Key: uint64(scorer), Position: at})
		ball.SetPose(kickOff, 0)
		ball.SetVelocity(geom.Vec{X: serve})
	}
}

// standing reports whether something bears a body from below.
func (r *Rules) standing(id physics.BodyID) bool {
	r.contacts = r.world.Body(id).Contacts(r.contacts[:0])
	for _, c := range r.contacts {
		if c.BodyB == id && c.Normal.Y > 0.7 || c.BodyA == id && c.Normal.Y < -0.7 {
			return true
		}
	}
	return false
}

// Bot returns the buttons of a player who gets behind the ball and runs at it. It
// depends on the world alone.
func (r *Rules) Bot(player int) (held kit.Buttons) {
	g := r.block.Get()
	forward := float32(1 - 2*player)
	to := r.world.Body(g.Ball).Position().Sub(r.world.Body(g.Players[player]).Position())
	chance := calc.Random(uint64(player), r.world.StepCount()/20)
	switch aim := to.X - float32(forward*(0.3+chance)); {
	case chance < 0.15: // It stands still now and then, which breaks a stalemate.
	case aim > 0.2:
		held = kit.Right
	case aim < -0.2:
		held = kit.Left
	}
	near := max(to.X, -to.X) < 2
	overhead := to.Y > 0.8 && to.Y < 3.5
	behind := to.X*forward < 0
	if near && (overhead || behind || chance > 0.8) {
		held |= kit.Jump
	}
	return held
}

// script makes for the far goal more often than not.
var script = versus.RandomScript(0, kit.Right, kit.Right, kit.Right, kit.Right|kit.Jump, kit.Left, kit.Left|kit.Jump, kit.Jump)
