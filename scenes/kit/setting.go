package kit

import (
	"fmt"
	"math"
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// Setting is a number of a scene that the user may change as it runs. Its value is
// in the world, and a change is an [Input], so it is recorded and rewinds.
type Setting struct {
	Name, Unit     string
	Min, Max, Step float32 // from 0 to 1 in steps of 1, it is a switch

	// Get and Set read and write the value in a world. Set is given only values that are allowed.
	Get func(physics.AnyWorld) float32
	Set func(physics.AnyWorld, float32)
}

// Value returns the setting as it is in w.
func (s Setting) Value(w physics.AnyWorld) float32 { return s.Get(w) }

// Switch reports whether the setting is only on, at 1, or off.
func (s Setting) Switch() bool { return s.Min == 0 && s.Max == 1 && s.Step == 1 }

// Format returns a value as the user should read it.
func (s Setting) Format(value float32) string {
	switch {
	case !s.Switch():
		digits := 3
		if geom.Abs(value) >= 100 {
			digits = 7
		}
		return strings.TrimSpace(fmt.Sprintf("%.*g %s", digits, value, s.Unit))
	case value != 0:
		return "on"
	}
	return "off"
}

// adjust makes an input's change of setting, at the nearest value that is allowed.
func (s *Scene) adjust(w physics.AnyWorld, in Input) {
	if in.Setting == 0 || int(in.Setting) > len(s.Settings) || math.IsNaN(float64(in.Value)) {
		return
	}
	setting := s.Settings[in.Setting-1]
	value := in.Value
	if setting.Step > 0 {
		value = float32(math.Round(float64(value/setting.Step))) * setting.Step
	}
	setting.Set(w, geom.Clamp(value, setting.Min, setting.Max))
}

// InGame keeps a setting in a field of the game block, for the rule to read.
// It is not inlined, so that a recording gives the whole path of the line that sets it.
//
//go:noinline
func InGame[T any](s Setting, field func(*T) *float32) Setting {
	s.Get = func(w physics.AnyWorld) float32 {
		game, _ := GameIn[T](w)
		return *field(&game)
	}
	s.Set = func(w physics.AnyWorld, value float32) {
		if block, err := physics.GameOfAny[T](w); err == nil {
			game := block.Get()
			*field(&game) = value
			block.Set(game)
		}
	}
	return s
}

// Bound returns a setting that is read and written by functions of one engine's world.
func Bound[W physics.AnyWorld](s Setting, get func(W) float32, set func(W, float32)) Setting {
	s.Get = func(w physics.AnyWorld) float32 { return get(w.(W)) }
	s.Set = func(w physics.AnyWorld, value float32) { set(w.(W), value) }
	return s
}

// The names and ranges of settings that suit many scenes. Each engine's kit binds them.
var (
	Gravity  = Setting{Name: "Gravity", Unit: "m/s²", Max: 30, Step: 0.5}
	Motor    = Setting{Name: "Motor", Unit: "rad/s", Min: -5, Max: 5, Step: 0.05}
	Friction = Setting{Name: "Friction", Max: 1.5, Step: 0.05}
	Bounce   = Setting{Name: "Bounce", Max: 0.9, Step: 0.05}
)

// sleeper is a world whose bodies may sleep, as those of every engine do.
type sleeper interface {
	physics.AnyWorld
	NoSleep() bool
	SetNoSleep(bool)
}

// SleepSetting lets bodies sleep, in a world of any engine.
var SleepSetting = Bound(Setting{Name: "Sleep", Max: 1, Step: 1},
	func(w sleeper) float32 {
		if w.NoSleep() {
			return 0
		}
		return 1
	},
	func(w sleeper, on float32) { w.SetNoSleep(on == 0) })

// Adjust changes one of the scene's settings in w at once, as an [Input] would before a step.
func (s *Scene) Adjust(w physics.AnyWorld, setting int, value float32) {
	s.adjust(w, Input{Setting: uint8(setting + 1), Value: value})
}
