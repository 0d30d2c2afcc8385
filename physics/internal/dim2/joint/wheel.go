package joint

import (
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A wheel joint is a line constraint (line.go) that leaves B free to turn:
//
//	C = d·n
//
// Its spring and limits act on the translation d·u, and its motor on wB − wA.

func init() {
	define(state.Wheel, kind{
		features: Anchors | Axis | Limits | Motor | Spring | MaxTorque,
		solve:    solveWheel,
	})
}

func solveWheel(e *lanes.Env, j *state.Joint, pass Pass) {
	var c constraint
	c.load(e, j, pass)
	along, across, translation, offLine := c.line()
	c.solveMotor(angularRow, j.MaxTorque)
	c.solveSpringAndLimits(along, translation, 0)
	c.solveEquality(across, &j.Impulse.X, offLine, c.rigidSoftness())
	c.store()
}
