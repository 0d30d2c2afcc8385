package duel3d

import (
	"math"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit3d"
	"github.com/retrace/retrace/scenes/versus"
)

// Rules is the game of [Scene], attached to a world of that scene.
type Rules struct {
	world    *physics3d.World
	block    physics.Game[game]
	contacts []physics3d.Contact
}

// Attach attaches the rules to a world. It changes nothing in it.
func Attach(w *physics3d.World) (*Rules, error) {
	block, err := physics3d.GameOf[game](w)
	return &Rules{world: w, block: block}, err
}

// LabelBodies tells a recording the names of the players and the ball.
func (r *Rules) LabelBodies(recorder *recording.Recorder) {
	for i, id := range r.Movers() {
		recorder.Label(id, versus.MoverNames[i])
	}
}

// Movers returns the two players and the ball.
func (r *Rules) Movers() [3]physics3d.BodyID {
	g := r.block.Get()
	return [3]physics3d.BodyID{g.Players[0], g.Players[1], g.Ball}
}

// Play makes the calls of one frame, all but the step.
func (r *Rules) Play(f *rollback.Frame[kit.Buttons]) {
	g := r.block.Get()
	for player, held := range f.Inputs {
		r.move(g.Players[player], held)
	}
	for hit := range r.world.ContactHits() {
		other, struck := hit.Other(g.Ball)
		if player := slices.Index(g.Players[:], other); struck && player >= 0 {
			f.Emit(rollback.Effect{Kind: versus.EffectKick, Key: uint64(player), Position3D: hit.Point, Strength: hit.Speed})
		}
	}
	ball := r.world.Body(g.Ball)
	at := ball.Position()
	if math.Abs(at.X) < goalLine+ballRadius {
		return
	}
	scorer := 0
	if at.X < 0 {
		scorer = 1
	}
	g.Score[scorer]++
	r.block.Set(g)
	f.Emit(rollback.Effect{Kind: versus.EffectGoal, Key: uint64(scorer), Position3D: at})
	ball.SetPose(kickOff, geom3d.NoRot())
	ball.SetVelocity(serve(1 - scorer))
}

// move runs and jumps a player.
func (r *Rules) move(id physics3d.BodyID, held kit.Buttons) {
	const (
		topSpeed  = 7 // m/s
		grip      = 9 // 1/s
		jumpSpeed = 8 // m/s
	)
	way := geom3d.Vec{X: held.Steer()}
	if held.Has(kit.Down) {
		way.Z++
	}
	if held.Has(kit.Away) {
		way.Z--
	}
	if way.X != 0 && way.Z != 0 {
		way = way.Unit()
	}
	body := r.world.Body(id)
	velocity := body.Velocity()
	shortfall := way.Scale(topSpeed).Sub(kit3d.Vec(velocity.X, 0, velocity.Z))
	body.ApplyForce(shortfall.Scale(grip * body.Mass()))
	if held.Has(kit.Hop) && r.standing(id) {
		body.SetVelocity(kit3d.Vec(velocity.X, jumpSpeed, velocity.Z))
	}
}

// standing reports whether something bears a body from below.
func (r *Rules) standing(id physics3d.BodyID) bool {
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
func (r *Rules) Bot(player int) kit.Buttons {
	g := r.block.Get()
	ball := r.world.Body(g.Ball).Position()
	toBall := ball.Sub(r.world.Body(g.Players[player]).Position())
	toGoal := geom3d.Pos{X: float64(1-2*player) * pitchHalf, Y: ball.Y}.Sub(ball).Unit()
	chance := calc.Random(uint64(player), r.world.StepCount()/20)
	if chance < 0.2 {
		return 0 // It stands still now and then, which breaks a stalemate.
	}
	level := kit3d.Vec(toBall.X, 0, toBall.Z)
	aim := level
	linedUp := level.Dot(toGoal) > 0.75*level.Len()
	if !linedUp {
		aim = level.AddScaled(toGoal, -1-chance)
	}
	held := towards(aim.X, kit.Left, kit.Right) | towards(aim.Z, kit.Away, kit.Down)
	if level.Len() < 1.8 && (toBall.Y > 0.8 && toBall.Y < 2.5 || chance > 0.9) {
		held |= kit.Hop
	}
	return held
}

// towards returns the one of two buttons that closes a gap, or neither if the gap is small.
func towards(gap float32, less, more kit.Buttons) kit.Buttons {
	switch {
	case gap < -0.2:
		return less
	case gap > 0.2:
		return more
	}
	return 0
}

// script makes for the far goal more often than not.
var script = versus.RandomScript(0, kit.Right, kit.Right, kit.Right|kit.Away, kit.Right|kit.Down, kit.Left, kit.Left|kit.Hop, kit.Away, kit.Down)
