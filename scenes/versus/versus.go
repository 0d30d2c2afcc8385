// Package versus plays a scene for two, of any engine, in a rollback session. It also has what
// the ball games of both engines share: their colors, their effects, their script and their bodies' names.
package versus

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image/color"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/scenes/fault"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
)

// Colors are the colors of the two players.
var Colors = [2]color.NRGBA{{255, 122, 162, 255}, {104, 226, 186, 255}}

// MoverNames are the labels of the two players and the ball.
var MoverNames = [3]string{"player 0", "player 1", "ball"}

// The kinds of effect that a game emits. The key of each is a player.
const (
	EffectKick = iota
	EffectGoal
)

// RandomScript returns the script of a player who cannot see the ball, and picks one of some moves about
// ten times a second. The moves are those of player 0. For player 1, left and right change places.
func RandomScript(moves ...kit.Buttons) func(seed uint64, frame, player int) kit.Buttons {
	const sideways = kit.Left | kit.Right
	return func(seed uint64, frame, player int) kit.Buttons {
		move := moves[int(calc.Random(seed, uint64(frame/6*2+player))*float32(len(moves)))]
		if player == 1 && move&sideways != 0 {
			move ^= sideways
		}
		return move
	}
}

// Match is a scene's game for two, attached to a world of that scene.
type Match struct {
	kit.Game
	scene    *kit.Scene
	world    physics.AnyWorld
	recorder *recording.Recorder
}

// Attach attaches a scene's game to a world. It changes nothing in it.
func Attach(s *kit.Scene, w physics.AnyWorld) (*Match, error) {
	if s.Versus == nil {
		return nil, fmt.Errorf("scene %s is not for two players", s.Name)
	}
	game, err := s.Versus.Attach(w)
	if err != nil {
		return nil, fmt.Errorf("scene %s: %w", s.Name, err)
	}
	return &Match{Game: game, scene: s, world: w}, nil
}

// Step plays one frame.
func (m *Match) Step(f *rollback.Frame[kit.Buttons]) error {
	m.Play(f)
	return m.world.Step(kit.Dt, 4)
}

// StepWith is like Step, but first plants a fault if this is its step. The fault
// "input" gives player 1 another button than the session did. Another kind goes on an
// object where it also outlasts the frames whose inputs are given as later.
func (m *Match) StepWith(planned fault.Fault, f *rollback.Frame[kit.Buttons], later ...[]kit.Buttons) error {
	var planted error
	switch {
	case planned.Step != m.world.StepCount()+1: // This is not its step.
	case planned.Kind == "input":
		f.Inputs[1] ^= kit.Right
		m.recorder.Input(1, binary.LittleEndian.AppendUint16(nil, uint16(f.Inputs[1])))
	default:
		planted = planned.PlantInWorld(m.scene, m.world, func(trial physics.AnyWorld) error {
			copied, err := Attach(m.scene, trial)
			if err != nil {
				return err
			}
			for _, inputs := range append([][]kit.Buttons{f.Inputs}, later...) {
				err = errors.Join(err, copied.Step(&rollback.Frame[kit.Buttons]{Inputs: inputs}))
			}
			return err
		})
	}
	return errors.Join(planted, m.Step(f))
}

// Describe tells a recording the scene's name, those of its bodies, and from then on any
// input that a fault changes.
func (m *Match) Describe(recorder *recording.Recorder) {
	m.recorder = recorder
	recorder.Fact("scene", m.scene.Name)
	m.LabelBodies(recorder)
}
