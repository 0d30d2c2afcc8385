package render_test

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
)

// yard is a floor, a stack of two that sleeps, and a pair on a hinge that is falling.
func yard(t *testing.T) *physics.World {
	t.Helper()
	w, err := physics.NewWorld(physics.WorldDef{Gravity: geom.Vec{Y: -10}})
	must(t, err)
	t.Cleanup(w.Close)
	box := func(kind physics.BodyType, x, y float64, half float32) physics.BodyID {
		id, err := w.CreateBody(physics.BodyDef{Type: kind, Position: geom.Pos{X: x, Y: y}})
		must(t, err)
		_, err = w.CreateShape(id, geom.Box(half, 0.5), physics.ShapeDef{})
		must(t, err)
		return id
	}
	box(physics.Static, 0, -0.5, 10)
	box(physics.Dynamic, 0, 0.5, 0.5)
	box(physics.Dynamic, 3, 0.5, 0.5)
	box(physics.Dynamic, 0, 1.5, 0.5)
	_, err = w.CreateJoint(physics.RevoluteDef{
		A:       box(physics.Dynamic, -5, 12, 0.5),
		B:       box(physics.Dynamic, -3, 12, 0.5),
		AnchorA: geom.Vec{X: 2},
		Limit:   true,
		Upper:   1,
	})
	must(t, err)
	for range 60 {
		must(t, w.Step(1.0/60, 4))
	}
	return w
}

var yardCamera = render.Fit(geom.Bounds{}.Grow(12), image.Rect(0, 0, 900, 900))

// marksNear returns the colors of the vertices within a distance of a place in the yard.
func marksNear(l *render.List, at geom.Pos, distance float64) (colors []color.NRGBA) {
	box := geom.Bounds{Min: at, Max: at}.Grow(distance)
	for _, vertex := range l.Vertices {
		if box.ContainsPoint(yardCamera.ToWorld(vertex.At)) {
			colors = append(colors, vertex.Color)
		}
	}
	return colors
}

func TestEachOverlayDrawsWhereItsSubjectIs(t *testing.T) {
	w := yard(t)
	hash := w.Hash()
	const onBoth = render.OverlayBounds | render.OverlayCenters | render.OverlayIslands | render.OverlayColliders
	const onStack = onBoth | render.OverlayContacts | render.OverlayNormals | render.OverlayImpulses | render.OverlaySleep
	const onHinge = onBoth | render.OverlayJoints | render.OverlayVelocities
	var stack, hinge render.Overlay
	for _, overlay := range render.AllOverlays() {
		var list render.List
		list.Overlays(w, yardCamera, render.Style{}, overlay)
		if len(marksNear(&list, geom.Pos{Y: 1}, 1.2)) > 0 {
			stack |= overlay
		}
		if len(marksNear(&list, geom.Pos{X: -4, Y: 6.5}, 2.5)) > 0 {
			hinge |= overlay
		}
	}
	if stack != onStack || hinge != onHinge {
		t.Errorf("on the stack: %v\nwant: %v\non the hinge: %v\nwant: %v", stack, onStack, hinge, onHinge)
	}
	if w.Hash() != hash {
		t.Error("drawing changed the world")
	}
}

func TestIslandsFollowTouchesAndJointsButNotTheGround(t *testing.T) {
	w := yard(t)
	var list render.List
	list.Overlays(w, yardCamera, render.Style{}, render.OverlayIslands)
	// The shapes are drawn in order, so the color changes where the island does.
	var colors []color.NRGBA
	for _, vertex := range list.Vertices {
		if vertex.Color.A == 255 {
			colors = append(colors, vertex.Color)
		}
	}
	colors = slices.Compact(colors)
	if len(colors) != 4 || colors[0] != colors[2] || colors[3] == colors[1] {
		t.Errorf("got %v, want the stack's foot, the lone box, the stack's top, and one color for the hinged pair", colors)
	}
}

func TestCollidersShowWhatATintHidesButNotWhatIsDisabled(t *testing.T) {
	w := newWorld(t)
	hidden := render.Style{Tint: func(uint64) (color.NRGBA, bool) { return color.NRGBA{}, true }}
	box := addBox(t, w, physics.BodyDef{Type: physics.Kinematic})
	var list render.List
	list.World(w, yardCamera, hidden)
	list.Overlays(w, yardCamera, hidden, 0)
	if len(list.Vertices) > 0 {
		t.Fatal("the hidden box is drawn without the overlay")
	}
	list.Overlays(w, yardCamera, hidden, render.OverlayColliders)
	if !slices.Contains(marksNear(&list, geom.Pos{X: 0.5, Y: 0.5}, 0.1), render.Kinematic) {
		t.Error("the box's corner is not outlined as kinematic")
	}
	w.Body(box).SetEnabled(false)
	list.Reset(yardCamera.View)
	list.Overlays(w, yardCamera, hidden, render.OverlayColliders)
	if len(list.Vertices) > 0 {
		t.Error("the disabled box is drawn")
	}
}

func TestABoxCharacterIsDrawnWithItsCornersUnlessItIsDisabled(t *testing.T) {
	w := newWorld(t)
	id, err := w.CreateCharacter(physics.CharacterDef{Box: true, Radius: 0.5, Height: 1})
	if err != nil {
		t.Fatal(err)
	}
	var list render.List
	list.Overlays(w, yardCamera, render.Style{}, render.OverlayColliders)
	if !slices.Contains(marksNear(&list, geom.Pos{X: 0.5, Y: 1}, 0.1), render.Kinematic) {
		t.Error("the character's corner is not outlined")
	}
	w.Character(id).SetEnabled(false)
	list.Reset(yardCamera.View)
	list.World(w, yardCamera, render.Style{})
	if len(list.Vertices) > 0 {
		t.Error("the disabled character is drawn")
	}
}

func TestNormalsPointTheSameWayInTheWorldWhenYIsDrawnDownward(t *testing.T) {
	w := yard(t)
	camera := yardCamera
	camera.YDown = true
	var list render.List
	list.Overlays(w, camera, render.Style{}, render.OverlayNormals)
	var highest float64
	for _, vertex := range list.Vertices {
		highest = max(highest, camera.ToWorld(vertex.At).Y)
	}
	if highest < 1.3 {
		t.Errorf("the arrows reach y = %v, want those at y = 1 to point along +y", highest)
	}
}

func TestOverlaysDoNotAllocateOnceTheListHasGrown(t *testing.T) {
	w := yard(t)
	var list render.List
	allocations := testing.AllocsPerRun(3, func() {
		list.Reset(yardCamera.View)
		list.Overlays(w, yardCamera, render.Style{}, ^render.Overlay(0))
	})
	if allocations > 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}

func TestASetOfOverlaysNamesItsMembers(t *testing.T) {
	for set, want := range map[render.Overlay]string{
		0: "None",
		render.OverlayNormals | render.OverlayContacts: "Contacts, Normals",
		render.OverlaySleep | 1<<31:                    "Sleep, Overlay(0x80000000)",
	} {
		if set.String() != want || set.Description() != "" {
			t.Errorf("got %q, described as %q; want %q", set, set.Description(), want)
		}
	}
}

func TestTheColliderOfASegmentIsAsBrightAsAnyEdge(t *testing.T) {
	w := newWorld(t)
	ground, err := w.CreateBody(physics.BodyDef{})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := w.CreateShape(ground, geom.Segment{A: geom.Vec{X: -5}, B: geom.Vec{X: 5}}, physics.ShapeDef{}); err != nil {
		t.Fatal(err)
	}
	var list render.List
	list.Reset(yardCamera.View)
	list.Overlays(w, yardCamera, render.Style{}, render.OverlayColliders)
	for _, art := range []color.Gray{{Y: 0}, {Y: 128}, {Y: 255}} {
		img := image.NewRGBA(yardCamera.View)
		draw.Draw(img, img.Bounds(), image.NewUniform(art), image.Point{}, draw.Src)
		render.Rasterize(img, &list)
		var across []uint8
		for y := 444; y < 456; y++ {
			across = append(across, img.RGBAAt(450, y).G)
		}
		if slices.Max(across[4:8]) < 200 || slices.Min(across) > 140 {
			t.Errorf("on art of brightness %d, a cut across the segment has %v", art.Y, across)
		}
	}
}

// A mouse joint has only one body.
func TestOverlaysDrawABodyThatIsBeingDragged(t *testing.T) {
	w := newWorld(t)
	body := addBox(t, w, physics.BodyDef{Type: physics.Dynamic})
	_, err := w.CreateJoint(physics.MouseDef{Body: body, Target: geom.Pos{X: 1}})
	must(t, err)
	for _, overlay := range render.AllOverlays() {
		var list render.List
		list.Overlays(w, yardCamera, render.Style{}, overlay)
		if overlay.Has(render.OverlayIslands) && len(list.Vertices) == 0 {
			t.Error("the body is in no island")
		}
	}
}
