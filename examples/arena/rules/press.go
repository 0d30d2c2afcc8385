package rules

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// The press, in meters.
const (
	PressHalfWidth  = 1.5
	PressHalfHeight = 0.6
	pressStroke     = 3.775 // from under the keystone to the floor
)

// The frames of the press's cycle at which each part of it begins.
const (
	pressWarns = 150
	pressFalls = 200
	pressLands = 220
	pressRises = 250
	pressCycle = 330
)

func (l *Level) addPress(w *physics.World) (err error) {
	def := physics.BodyDef{Type: physics.Kinematic, Position: l.place(pressPixel)}
	l.Press, _, err = createBody(w, def, geom.Box(PressHalfWidth, PressHalfHeight), physics.ShapeDef{})
	return err
}

// PressThreatens reports whether the press is falling, or is about to.
func PressThreatens(w *physics.World) bool {
	frame := w.StepCount() % pressCycle
	return frame >= pressWarns && frame < pressLands
}

func (t *turn) drivePress() {
	frame := t.World.StepCount() % pressCycle
	var down float32 // as a fraction of the stroke
	switch {
	case frame >= pressRises:
		down = float32(pressCycle-frame) / (pressCycle - pressRises)
	case frame >= pressLands:
		down = 1
	case frame >= pressFalls:
		fallen := float32(frame-pressFalls) / (pressLands - pressFalls)
		down = fallen * fallen
	}
	target := t.Level.place(pressPixel).Add(geom.Vec{Y: -pressStroke}.Scale(down))
	t.World.Body(t.Level.Press).SetTargetPose(target, 0, Dt)
	if frame == pressLands {
		t.emit(Slammed, Nobody, target.Add(geom.Vec{Y: -PressHalfHeight}), geom.Vec{Y: 1})
	}
}
