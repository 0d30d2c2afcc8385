package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/retrace/retrace/examples/arena/rules"
)

// buttons is a set of the things that a person can hold.
type buttons uint8

const (
	left buttons = 1 << iota
	right
	up
	down
	jump
	shoot
)

// The keys of the first two people, and the buttons of a gamepad.
var (
	keyboards = [...]map[buttons]ebiten.Key{
		{left: ebiten.KeyA, right: ebiten.KeyD, up: ebiten.KeyW, down: ebiten.KeyS, jump: ebiten.KeySpace, shoot: ebiten.KeyF},
		{
			left: ebiten.KeyLeft, right: ebiten.KeyRight, up: ebiten.KeyUp, down: ebiten.KeyDown,
			jump: ebiten.KeyShiftRight, shoot: ebiten.KeyEnter,
		},
	}
	gamepad = map[buttons]ebiten.StandardGamepadButton{
		left: ebiten.StandardGamepadButtonLeftLeft, right: ebiten.StandardGamepadButtonLeftRight,
		up: ebiten.StandardGamepadButtonLeftTop, down: ebiten.StandardGamepadButtonLeftBottom,
		jump: ebiten.StandardGamepadButtonRightBottom, shoot: ebiten.StandardGamepadButtonRightLeft,
	}
)

// controls reads the people at this machine. Gamepads go to the last of them first, who have no keys.
type controls struct {
	held   []buttons // by person
	tapped []buttons // held at any time since the session last took an input, so that no tap is lost
	pads   []ebiten.GamepadID
}

func newControls(people int) controls {
	return controls{held: make([]buttons, people), tapped: make([]buttons, people)}
}

func (c *controls) read(useKeys bool) {
	c.pads = slices.DeleteFunc(ebiten.AppendGamepadIDs(c.pads[:0]), func(id ebiten.GamepadID) bool {
		return !ebiten.IsStandardGamepadLayoutAvailable(id)
	})
	clear(c.held)
	for i, keys := range keyboards {
		if useKeys && len(c.held) > 0 {
			c.held[min(i, len(c.held)-1)] |= readKeys(keys) // One person alone has both sets.
		}
	}
	for person := range c.held {
		if pad, ok := c.padOf(person); ok {
			c.held[person] |= readPad(pad)
		}
		c.tapped[person] |= c.held[person] & (jump | shoot)
	}
}

func (c *controls) padOf(person int) (id ebiten.GamepadID, ok bool) {
	index := len(c.held) - 1 - person
	if index >= len(c.pads) {
		return 0, false
	}
	return c.pads[index], true
}

func (c *controls) forgetTaps() { clear(c.tapped) }

// inputs returns an input for each person.
func (c *controls) inputs() []rules.Input {
	inputs := make([]rules.Input, len(c.held))
	for person := range inputs {
		b := c.held[person] | c.tapped[person]
		inputs[person] = rules.Input{X: b.axis(left, right), Y: b.axis(down, up), Jump: b&jump != 0, Shoot: b&shoot != 0}
	}
	return inputs
}

func (b buttons) axis(less, more buttons) (value int8) {
	if b&less != 0 {
		value--
	}
	if b&more != 0 {
		value++
	}
	return value
}

func readKeys(keys map[buttons]ebiten.Key) (held buttons) {
	for button, key := range keys {
		if ebiten.IsKeyPressed(key) || inpututil.IsKeyJustPressed(key) {
			held |= button
		}
	}
	return held
}

func readPad(id ebiten.GamepadID) (held buttons) {
	const deadZone = 0.45
	x := ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickHorizontal)
	y := ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickVertical)
	tilts := map[buttons]float64{left: -x, right: x, up: -y, down: y}
	for button, padButton := range gamepad {
		if ebiten.IsStandardGamepadButtonPressed(id, padButton) || tilts[button] > deadZone {
			held |= button
		}
	}
	return held
}

// help says what a person plays with.
func (c *controls) help(person int) string {
	_, hasPad := c.padOf(person)
	switch {
	case hasPad:
		return "gamepad · A jumps · X shoots"
	case person == 0:
		k := keyboards[0]
		return fmt.Sprintf("%s %s %s %s · Space jumps · %s shoots",
			printedOn(k[up]), printedOn(k[left]), printedOn(k[down]), printedOn(k[right]), printedOn(k[shoot]))
	case person == 1:
		return "arrows · right Shift jumps · Enter shoots"
	default:
		return "plug in a gamepad"
	}
}

// printedOn returns what the player's layout has on a key. Ebiten names keys by their US places.
func printedOn(key ebiten.Key) string {
	return strings.ToUpper(cmp.Or(ebiten.KeyName(key), key.String()))
}
