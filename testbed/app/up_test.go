package app

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/ui"
)

func TestAFileWithYDownIsShownPickedAndPannedUpright(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	w, err := physics.NewWorld(physics.WorldDef{YDown: true, Capacity: physics.Capacity{Bodies: 2}})
	must(err)
	high, low := geom.Pos{Y: -4}, geom.Pos{}
	for _, def := range []physics.BodyDef{{Type: physics.Dynamic, Position: high}, {Position: low}} {
		body, err := w.CreateBody(def)
		must(err)
		_, err = w.CreateShape(body, geom.Box(0.5, 0.5), physics.ShapeDef{})
		must(err)
	}
	data, path := make([]byte, w.SnapshotSize()), filepath.Join(t.TempDir(), "down.snapshot")
	_, err = w.Snapshot(data)
	must(err)
	must(os.WriteFile(path, data, 0o666))

	u := newUser(t)
	u.drop(path)
	at := u.view.camera.ToScreen(high)
	if ground := u.view.camera.ToScreen(low); at.Y >= ground.Y {
		t.Fatalf("the box is drawn at %v, below the ground at %v", at, ground)
	}
	u.frames(1, ui.Input{Pointer: at, Right: ui.Button{Held: true, Pressed: true}})
	to := render.Point{X: at.X + 30, Y: at.Y + 80}
	u.frames(1, ui.Input{Pointer: to, Right: ui.Button{Held: true}})
	u.frames(1, ui.Input{Pointer: to})
	if _, hit := kit.Draggable(u.session.World(), u.view.aim); !hit || u.view.aim.Sub(high).Len() > 0.01 {
		t.Errorf("after a pan the pointer is over %v, want %v", u.view.aim, high)
	}
}
