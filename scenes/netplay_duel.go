package scenes

import (
	"encoding/binary"
	"errors"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/physics/rollback"
)

// Duel is the rules of [Netplay], attached to a world of that scene.
type Duel struct {
	world    *physics.World
	block    physics.Game[duelGame]
	contacts []physics.Contact
	recorder *recording.Recorder
}

// NewDuel attaches the rules to a world. It changes nothing in it.
func NewDuel(w *physics.World) (*Duel, error) {
	block, err := physics.GameOf[duelGame](w)
	return &Duel{world: w, block: block}, err
}

// Step plays one frame.
func (d *Duel) Step(f *rollback.Frame[Buttons]) error {
	d.play(f)
	return d.world.Step(Dt, 4)
}

// StepWith is like Step, but first plants a fault if this is its step. The fault
// "input" gives player 1 another button than the session did. Another kind goes on an
// object where it also outlasts the frames whose inputs are given as later.
func (d *Duel) StepWith(fault Fault, f *rollback.Frame[Buttons], later ...[]Buttons) error {
	var planted error
	switch {
	case fault.Step != d.world.StepCount()+1:
	case fault.Kind == "input":
		f.Inputs[1] ^= Right
		d.recorder.Input(1, binary.LittleEndian.AppendUint16(nil, uint16(f.Inputs[1])))
	default:
		planted = fault.Plant(d.world, func(trial *physics.World) error {
			twin, err := NewDuel(trial)
			for _, inputs := range append([][]Buttons{f.Inputs}, later...) {
				err = errors.Join(err, twin.Step(&rollback.Frame[Buttons]{Inputs: inputs}))
			}
			return err
		})
	}
	return errors.Join(planted, d.Step(f))
}

// Describe tells a recording the scene's name, those of its bodies, and from then on any
// input that a fault changes.
func (d *Duel) Describe(r *recording.Recorder) {
	d.recorder = r
	r.Fact("scene", Netplay.Name)
	for i, id := range d.Movers() {
		r.Label(id, [...]string{"player 0", "player 1", "ball"}[i])
	}
}

// Movers returns the two players and the ball.
func (d *Duel) Movers() [3]physics.BodyID {
	g := d.block.Get()
	return [3]physics.BodyID{g.Players[0], g.Players[1], g.Ball}
}

func (d *Duel) play(f *rollback.Frame[Buttons]) {
	const topSpeed, grip, jumpSpeed = 7, 9, 10.5 // m/s, 1/s, m/s
	g := d.block.Get()
	for player, held := range f.Inputs {
		body := d.world.Body(g.Players[player])
		lack := float32(held.steer()*topSpeed) - body.Velocity().X
		body.ApplyForce(geom.Vec{X: lack * grip * body.Mass()})
		if held.Has(Jump) && d.standing(g.Players[player]) {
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

func (d *Duel) standing(id physics.BodyID) bool {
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
func (d *Duel) Bot(player int) (held Buttons) {
	g, forward := d.block.Get(), float32(1-2*player)
	to := d.world.Body(g.Ball).Position().Sub(d.world.Body(g.Players[player]).Position())
	whim := roll(uint64(player), d.world.StepCount()/20)
	switch aim := to.X - float32(forward*(0.3+whim)); {
	case whim < 0.15: // it dawdles, which is what breaks a stalemate
	case aim > 0.2:
		held = Right
	case aim < -0.2:
		held = Left
	}
	if near := max(to.X, -to.X) < 2; near && (to.Y > 0.8 && to.Y < 3.5 || to.X*forward < 0 || whim > 0.8) {
		held |= Jump
	}
	return held
}

// DuelScript returns the buttons of a player who cannot see the ball, but makes for the
// far goal more often than not. They change about ten times a second.
func DuelScript(seed uint64, frame, player int) Buttons {
	forward, back := Right, Left
	if player == 1 {
		forward, back = Left, Right
	}
	moves := [...]Buttons{0, forward, forward, forward, forward | Jump, back, back | Jump, Jump}
	return moves[int(roll(seed, uint64(frame/6*2+player))*float32(len(moves)))]
}
