// Package scenetest has the helpers that the tests of scenes share. Only tests import it.
package scenetest

import (
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit2d"
)

// Hold holds some buttons for a time.
func Hold(t *testing.T, p *kit2d.Play, held kit.Buttons, seconds, dt float32) {
	t.Helper()
	for i := range int(seconds/dt + 0.5) {
		in := kit.Input{Held: held}
		if i == 0 {
			in.Pressed = held
		}
		Check(t, p.Step(in, dt))
	}
}

// BodiesWhere counts the dynamic bodies of which something is true.
func BodiesWhere(w *physics.World, is func(physics.Body) bool) (n int) {
	for id := range w.Bodies() {
		if body := w.Body(id); body.Type() == physics.Dynamic && is(body) {
			n++
		}
	}
	return n
}

// Outside returns a condition for [BodiesWhere]: that a body's position is not in a box.
func Outside(box geom.Bounds) func(physics.Body) bool {
	return func(b physics.Body) bool { return !box.Contains(geom.Bounds{Min: b.Position(), Max: b.Position()}) }
}

// GameOf returns the game block of a scene, which must be a T.
func GameOf[T any](t *testing.T, p *kit2d.Play) T {
	t.Helper()
	block, err := physics.GameOf[T](p.World)
	Check(t, err)
	return block.Get()
}

// Check stops the test if there is an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Start builds a 2D scene for the length of a test.
func Start(t testing.TB, s *kit.Scene) *kit2d.Play {
	t.Helper()
	p, err := kit2d.New(s, 1)
	Check(t, err)
	t.Cleanup(p.World.Close)
	return p
}

// StartAny builds a scene of any engine for the length of a test.
func StartAny(t testing.TB, s *kit.Scene) *kit.Play {
	t.Helper()
	p, err := s.New(1)
	Check(t, err)
	t.Cleanup(p.World.Close)
	return p
}

// Start3D builds a 3D scene for the length of a test.
func Start3D(t testing.TB, s *kit.Scene) (*kit.Play, *physics3d.World) {
	t.Helper()
	p := StartAny(t, s)
	return p, p.World.(*physics3d.World)
}

// Snapshot returns a snapshot of a world.
func Snapshot(t *testing.T, w physics.AnyWorld) []byte {
	t.Helper()
	data := make([]byte, w.SnapshotSize())
	n, err := w.Snapshot(data)
	Check(t, err)
	return data[:n]
}

// Adjust takes a step that changes a setting.
func Adjust(t *testing.T, p *kit.Play, name string, value float32) {
	t.Helper()
	at := slices.IndexFunc(p.Scene.Settings, func(s kit.Setting) bool { return s.Name == name })
	if at < 0 {
		t.Fatalf("there is no setting %q", name)
	}
	Check(t, p.Step(kit.Input{Setting: uint8(1 + at), Value: value}, kit.Dt))
}

// Use takes a step in which a tool is used at a place.
func Use(t *testing.T, p *kit2d.Play, tool kit.Buttons, at geom.Pos) {
	t.Helper()
	Check(t, p.Step(kit.Input{Held: tool, Pressed: tool, Pointer: at}, kit.Dt))
}

// WithRole returns the body of the first shape that has a role.
func WithRole(w *physics.World, userData uint64) physics.Body {
	for id := range w.Shapes() {
		if w.Shape(id).UserData() == userData {
			return w.Body(w.Shape(id).Body())
		}
	}
	return w.Body(physics.BodyID{})
}
