package kit2d

import (
	"encoding/binary"
	"reflect"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
)

// recordedInput is what a recording keeps of an input. Its layout must not change, or a
// comparison with an older recording would blame the inputs.
type recordedInput struct {
	Pointer geom.Pos
	Value   float32
	Held    kit.Buttons
	Pressed kit.Buttons
	Drag    kit.Drag
	Setting uint8
}

// InputType returns the type whose bytes [Form.AppendInput] gives.
func (*Form) InputType() reflect.Type { return reflect.TypeFor[recordedInput]() }

// AppendInput appends all of an input but its ray.
func (*Form) AppendInput(dst []byte, in kit.Input) ([]byte, error) {
	return binary.Append(dst, binary.LittleEndian, recordedInput{in.Pointer, in.Value, in.Held, in.Pressed, in.Drag, in.Setting})
}

// PressEvery returns a script that presses buttons once in each period of some steps, at
// a random step of its second half, with the pointer at a random place in a box.
func PressEvery(buttons kit.Buttons, period uint64, box geom.Bounds) func(seed, step uint64) kit.Input {
	return func(seed, step uint64) kit.Input {
		pressAt := period/2 + uint64(float32(period/2)*calc.Random(seed, step/period))
		if step%period != pressAt {
			return kit.Input{}
		}
		size := box.Max.Sub(box.Min)
		x := float32(size.X * calc.Random(seed, step))
		y := float32(size.Y * calc.Random(seed, step+1))
		return kit.Input{Held: buttons, Pressed: buttons, Pointer: calc.Offset(box.Min, x, y)}
	}
}
