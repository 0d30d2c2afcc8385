package physics3d_test

import (
	"errors"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/enginetest"
	"github.com/retrace/retrace/physics/physics3d"
)

func TestEveryKindOfIdHasANumberATextAndBytes(t *testing.T) {
	enginetest.CheckID(t, physics3d.BodyIDOf)
	enginetest.CheckID(t, physics3d.ShapeIDOf)
	enginetest.CheckID(t, physics3d.JointIDOf)
	enginetest.CheckID(t, physics3d.VehicleIDOf)
	enginetest.CheckID(t, physics3d.VolumeIDOf)
	enginetest.CheckID(t, physics3d.SoftBodyIDOf)
	enginetest.CheckID(t, physics3d.AnchorIDOf)
}

func TestAForgedNumberIsAStaleId(t *testing.T) {
	w := sampleWorld(t)
	hash := w.Hash()
	for _, number := range enginetest.ForgedNumbers() {
		body := w.Body(physics3d.BodyIDOf(number))
		shape := w.Shape(physics3d.ShapeIDOf(number))
		joint := w.Joint(physics3d.JointIDOf(number))
		for _, destroy := range []func(){body.Destroy, shape.Destroy, joint.Destroy} {
			before := w.LastMisuse()
			destroy()
			if err := w.LastMisuse(); errors.Is(err, before) || !errors.Is(err, physics.ErrInvalid) {
				t.Errorf("destroying %#x gives %v", number, err)
			}
		}
		if body.Valid() || shape.Valid() || joint.Valid() || w.Hash() != hash {
			t.Errorf("%#x names an object", number)
		}
	}
}
