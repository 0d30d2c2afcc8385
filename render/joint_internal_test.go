package render

import (
	"image"
	"testing"

	"github.com/retrace/retrace/physics"
)

func TestAKindOfJointWithNoDrawingOfItsOwnShowsBothAnchors(t *testing.T) {
	const futureKind physics.JointKind = 200
	w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 1}})
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	img := paint(func(l *List) {
		s := jointPainter{painter: &painter{list: l, world: w, style: Style{Scale: 1}}, ink: Joint, unit: 5}
		s.draw(futureKind, w.Joint(physics.JointID{}), Point{50, 100}, Point{150, 100})
	})
	for mark, at := range map[string]image.Point{"ring at A": {50, 91}, "line": {100, 100}, "pin at B": {150, 97}} {
		if img.RGBAAt(at.X, at.Y).A < 100 {
			t.Errorf("there is no %s", mark)
		}
	}
}
