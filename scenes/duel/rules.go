package duel

import (
	"encoding/binary"
	"errors"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/scenes/fault"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
)

// Rules is the rules of [Netplay], attached to a world of that scene.
type Rules struct {
	world    *physics.World
	block    physics.Game[game]
	contacts []physics.Contact
	recorder *recording.Recorder
}

// Attach attaches the rules to a world. It changes nothing in it.
func Attach(w *physics.World) (*Rules, error) {
	block, err := physics.GameOf[game](w)
	return &Rules{world: w, block: block}, err
}

// Step plays one frame.
func (d *Rules) Step(f *rollback.Frame[kit.Buttons]) error {
	d.play(f)
	return d.world.Step(kit.Dt, 4)
}

// StepWith is like Step, but first plants a fault if this is its step. The fault
// "input" gives player 1 another button than the session did. Another kind goes on an
// object where it also outlasts the frames whose inputs are given as later.
func (d *Rules) StepWith(planned fault.Fault, f *rollback.Frame[kit.Buttons], later ...[]kit.Buttons) error {
	var planted error
	switch {
	case planned.Step != d.world.StepCount()+1:
	case planned.Kind == "input":
		f.Inputs[1] ^= kit.Right
		d.recorder.Input(1, binary.LittleEndian.AppendUint16(nil, uint16(f.Inputs[1])))
	default:
		planted = planned.PlantInWorld(&Scene, d.world, func(trial *physics.World) error {
			twin, err := Attach(trial)
			for _, inputs := range append([][]kit.Buttons{f.Inputs}, later...) {
				err = errors.Join(err, twin.Step(&rollback.Frame[kit.Buttons]{Inputs: inputs}))
			}
			return err
		})
	}
	return errors.Join(planted, d.Step(f))
}

// Describe tells a recording the scene's name, those of its bodies, and from then on any
// input that a fault changes.
func (d *Rules) Describe(r *recording.Recorder) {
	d.recorder = r
	r.Fact("scene", Scene.Name)
	for i, id := range d.Movers() {
		r.Label(id, [...]string{"player 0", "player 1", "ball"}[i])
	}
}

// Movers returns the two players and the ball.
func (d *Rules) Movers() [3]physics.BodyID {
	g := d.block.Get()
	return [3]physics.BodyID{g.Players[0], g.Players[1], g.Ball}
}

func (d *Rules) play(f *rollback.Frame[kit.Buttons]) {
	const topSpeed, grip, jumpSpeed = 7, 9, 10.5 // m/s, 1/s, m/s
	g := d.block.Get()
	for player, held := range f.Inputs {
		body := d.world.Body(g.Players[player])
		lack := float32(held.Steer()*topSpeed) - body.Velocity().X
		body.ApplyForce(geom.Vec{X: lack * grip * body.Mass()})
		if held.Has(kit.Jump) && d.standing(g.Players[player]) {
			body.SetVelocity(geom.Vec{X: body.Velocity().X, Y: jumpSpeed})
		}
	}
	for hit := range d.world.ContactHits() {
		for player, id := range g.Players {
			if hit.BodyA == id && hit.BodyB == g.Ball {
				f.Emit(rollback.Effect{Kind: EffectKick, Key: uint64(player), Position: hit.Point, Strength: hit.Speed})
			}
		}
	}
	ball := d.world.Body(g.Ball)
	if at := ball.Position(); at.Y < goalHeight && max(at.X, -at.X) > pitchHalf-goalDepth+0.3 {
		scorer, serve := 0, float32(serveSpeed)
		if at.X < 0 {
			scorer, serve = 1, -serveSpeed
		}
		g.Score[scorer]++
		d.block.Set(g)
		f.Emit(rollback.Effect{Kind: EffectGoal, Key: uint64(scorer), Position: at})
		ball.SetPose(kickOff, 0)
		ball.SetVelocity(geom.Vec{X: serve})
	}
}

func (d *Rules) standing(id physics.BodyID) bool {
	d.contacts = d.world.Body(id).Contacts(d.contacts[:0])
	for _, c := range d.contacts {
		if c.BodyB == id && c.Normal.Y > 0.7 || c.BodyA == id && c.Normal.Y < -0.7 {
			return true
		}
	}
	return false
}

// Bot returns the buttons of a player who gets behind the ball and runs at it. It
// depends on the world alone.
func (d *Rules) Bot(player int) (held kit.Buttons) {
	g, forward := d.block.Get(), float32(1-2*player)
	to := d.world.Body(g.Ball).Position().Sub(d.world.Body(g.Players[player]).Position())
	whim := calc.Random(uint64(player), d.world.StepCount()/20)
	switch aim := to.X - float32(forward*(0.3+whim)); {
	case whim < 0.15: // it dawdles, which is what breaks a stalemate
	case aim > 0.2:
		held = kit.Right
	case aim < -0.2:
		held = kit.Left
	}
	if near := max(to.X, -to.X) < 2; near && (to.Y > 0.8 && to.Y < 3.5 || to.X*forward < 0 || whim > 0.8) {
		held |= kit.Jump
	}
	return held
}

// Script returns the buttons of a player who cannot see the ball, but makes for the
// far goal more often than not. They change about ten times a second.
func Script(seed uint64, frame, player int) kit.Buttons {
	forward, back := kit.Right, kit.Left
	if player == 1 {
		forward, back = kit.Left, kit.Right
	}
	moves := [...]kit.Buttons{0, forward, forward, forward, forward | kit.Jump, back, back | kit.Jump, kit.Jump}
	return moves[int(calc.Random(seed, uint64(frame/6*2+player))*float32(len(moves)))]
}
