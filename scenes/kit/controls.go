package kit

// ToolKeys is the help on [Tools].
var ToolKeys = []Key{
	{"1", "drop a shape"},
	{"2", "fire a ball"},
	{"3", "set off an explosion"},
	{"4", "delete a body"},
}

var keyButtons = map[string]Buttons{
	"ArrowLeft": Left, "A": Left,
	"ArrowRight": Right, "D": Right,
	"ArrowUp": Jump | Away, "W": Jump | Away, "Space": Jump | Hop,
	"ArrowDown": Down, "S": Down,
	"B":      Fire,
	"Digit1": Drop, "Digit2": Shoot, "Digit3": Explode, "Digit4": Delete,
}

// KeyButtons returns the buttons of a key, which is given by its web name less any
// "Key": "A", "ArrowLeft", "Digit1".
func KeyButtons(key string) Buttons { return keyButtons[key] }

// Gamepad is the state of a gamepad with the standard layout.
type Gamepad struct {
	X, Y                  float64 // the left stick, from −1 to 1, with +y down
	Left, Right, Up, Down bool    // the directional pad
	South, West           bool    // the face buttons at the bottom and on the left
}

// Buttons returns the buttons that the gamepad holds.
func (g Gamepad) Buttons() (held Buttons) {
	// Down takes a firmer push, so that a stick held at a slant while running does not
	// drop the player through a platform.
	const sideways, downward = 0.35, 0.7
	for button, on := range map[Buttons]bool{
		Left: g.Left || g.X < -sideways, Right: g.Right || g.X > sideways, Down: g.Down || g.Y > downward,
		Away: g.Up || g.Y < -sideways, Jump | Hop: g.South, Fire: g.West,
	} {
		if on {
			held |= button
		}
	}
	return held
}
