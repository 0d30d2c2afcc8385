package physics3d_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/controller"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/enginetest"
	"github.com/retrace/retrace/physics/physics3d"
)

// These are the slots of the bodies of [characterSample], and of their shapes.
const (
	castFloor = iota
	castHero  // a capsule that a press has just crushed
	castPress
	castRival // a box
	castShot  // which the hero owns, and which is passing through the shelf
	castShelf
	castBall // on the rival's head
)

// characterSample builds a small world with rows in each table of characters, and a dead slot.
func characterSample(t testing.TB) testWorld {
	capacity := physics3d.Capacity{Bodies: 9, Shapes: 10, Contacts: 16, Joints: 2, Geometries: 2, Characters: 3, GameBytes: 96}
	w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Capacity: capacity})
	w.floor(physics3d.ShapeDef{})
	hero := must(w.CreateCharacter(physics3d.CharacterDef{Position: geom3d.Pos{Y: 0.01}, Solid: true, Pushable: true}))
	w.add(physics3d.BodyDef{Type: physics3d.Kinematic, Position: geom3d.Pos{Y: 2.2}}, unitCube, physics3d.ShapeDef{})
	must(w.CreateCharacter(physics3d.CharacterDef{Position: geom3d.Pos{X: 2, Y: 0.01}, Box: true, Solid: true}))
	w.add(dynamicAt(5, 0.9, 0), geom3d.Sphere{Radius: 0.2}, physics3d.ShapeDef{Owner: hero})
	w.add(staticAt(5, 1.5, 0), unitCube, physics3d.ShapeDef{OneWay: true})
	w.add(dynamicAt(2, 2.01, 0), geom3d.Sphere{Radius: 0.2}, physics3d.ShapeDef{})
	doomed := must(w.CreateCharacter(physics3d.CharacterDef{Position: geom3d.Pos{X: -3, Y: 0.01}}))
	w.run(1)
	w.Character(doomed).Destroy()
	return w
}

// addCrushedCharacter gives the sample world rows in each table of characters. The character is sunk in the
// plane, under a beam, and owns a body's shape.
func (w testWorld) addCrushedCharacter(owned physics3d.BodyID) {
	hero := must(w.CreateCharacter(physics3d.CharacterDef{Position: geom3d.Pos{Y: -0.2, Z: 9}}))
	ground := w.Shape(slices.Collect(w.Shapes())[samplePlane]).Body()
	must(w.CreateShape(ground, unitCube.At(geom3d.Vec{Y: 2.11, Z: 9}, geom3d.Quat{}), physics3d.ShapeDef{}))
	w.Shape(slices.Collect(w.Body(owned).Shapes())[0]).SetOwner(hero)
}

// readCharacters is the part of [readEverything] that is about characters.
func readCharacters(w *physics3d.World) (count int) {
	for id := range w.Characters() {
		hero := w.Character(id)
		if hero.Fits(min(hero.Height()+0.5, physics.MaxLocalLength)) && hero.Radius() < hero.Height() {
			count++
		}
		for touch := range hero.Touches() {
			count += touch.Triangle + w.Shape(touch.Shape).Owner().Index()
		}
	}
	for range w.CharacterCrushes() {
		count++
	}
	return count
}

func TestASnapshotWithABrokenCharacterIsRefusedWithItsReason(t *testing.T) {
	hero := func(f forgery) *state.Character { return &f.Characters.Rows[0] }
	w := characterSample(t)
	sound := w.snapshot()
	for name, broken := range map[string]struct {
		reason string
		forge  func(forgery)
	}{
		"a free list that is too short": {"Characters", func(f forgery) { f.FreeCharacters.Row = pool.FreeList{} }},
		"a plain body":                  {"is not its own", func(f forgery) { hero(f).Body = castPress }},
		"a body past the table":         {"is not its own", func(f forgery) { hero(f).Body = 1 << 20 }},
		"one body for two":              {"is not its own", func(f forgery) { hero(f).Body = castRival }},
		"a body that none moves":        {"none moves", func(f forgery) { f.body(castPress).Character = true }},
		"a body that spins":             {"upright", func(f forgery) { f.body(castHero).Spin.Y = 1 }},
		"a body that may sleep":         {"ever awake", func(f forgery) { f.body(castHero).NoSleep = false }},
		"an upward knockback":           {"not level", func(f forgery) { hero(f).Knockback.Y = 1 }},
		"ground that never was":         {"never was", func(f forgery) { hero(f).Ground.Index = 99 }},
		"a jaw that never was":          {"never was", func(f forgery) { hero(f).Jaws[1].Shape.Generation = 2 }},
		"no radius":                     {"radius 0", func(f forgery) { hero(f).Radius = 0 }},
		"another height":                {"character's size", func(f forgery) { hero(f).Height = 1 }},
		"a capsule called a box":        {"character's size", func(f forgery) { hero(f).Box = true }},
		"no solid shape":                {"no solid shape", func(f forgery) { f.shape(castHero).Sensor = true }},
		"two solid shapes":              {"second solid shape", func(f forgery) { f.shape(castBall).Body = castRival }},
		"touches out of order":          {"out of the order", func(f forgery) { slices.Reverse(f.Touches.Rows) }},
		"a touch of no shape":           {"never was", func(f forgery) { f.Touches.Rows[0].Shape.Index = 99 }},
		"a crush against no shape":      {"never was", func(f forgery) { f.Crushes.Rows[0].Against.Index = 99 }},
		"an owner that is no character": {"not a character's", func(f forgery) { f.Ownerships.Rows[0].Owner = castPress }},
		"an owned shape that is gone":   {"is not live", func(f forgery) { f.Ownerships.Rows[0].Shape = 9 }},
		"an owned character":            {"capsule or box", func(f forgery) { f.Ownerships.Rows[0].Shape = castRival }},
		"two owners":                    {"out of the order", func(f forgery) { f.Ownerships.Add(f.Ownerships.Rows[0]) }},
		"a contact with an owner":       {"cannot touch", func(f forgery) { f.SetOwner(castBall, castRival) }},
		"a touch that is passing":       {"is passing", func(f forgery) { f.chain(castBall, castRival)[0].Color = state.Passing }},
		"passing through solid shapes":  {"a color", func(f forgery) { f.shape(castShelf).OneWay = false }},
		"too many touches": {"more than 8", func(f forgery) {
			for range controller.MaxTouches {
				f.Touches.Add(f.Touches.Rows[f.Touches.Len()-1])
			}
		}},
	} {
		data := forged(t, sound, broken.forge)
		_, freshErr := physics3d.NewWorldFromSnapshot(data, physics3d.Options{})
		for _, err := range []error{freshErr, w.Restore(data)} {
			if !errors.Is(err, physics.ErrFormat) || !strings.Contains(err.Error(), broken.reason) {
				t.Errorf("%s: the error is %v, want one that says %q", name, err, broken.reason)
			}
		}
	}
}

func TestACharactersBodyAndShapeAreChangedOnlyThroughIt(t *testing.T) {
	w := characterSample(t)
	id := slices.Collect(w.Characters())[0]
	hero := w.Character(id)
	body, shape := w.Body(hero.Body()), w.Shape(hero.Shape())
	gone := w.Character(physics3d.CharacterID{})
	hash := w.Hash()
	for i, call := range []func(){
		func() { body.SetVelocity(xAxis) }, func() { body.SetType(physics3d.Dynamic) }, func() { body.SetLocks(true, false, false) },
		func() { body.SetPose(geom3d.Pos{}, geom3d.Quat{}) }, body.DropThrough,
		shape.Destroy, func() { shape.SetGeometry(unitCube) }, func() { shape.SetSensor(true) }, func() { shape.SetOwner(id) },
		gone.Destroy, gone.DropThrough, func() { gone.SetEnabled(true) }, func() { gone.SetHeight(1) },
	} {
		before := w.Counters().Misuses
		call()
		if err := w.LastMisuse(); w.Counters().Misuses != before+1 || !strings.Contains(err.Error(), "character") || w.Hash() != hash {
			t.Errorf("call %d gives %v", i, err)
		}
	}
	body.SetUserData(5)
	shape.SetFriction(0.25)
	if body.UserData() != 5 || shape.Friction() != 0.25 {
		t.Error("its user data and its friction should be free to change")
	}

	must(w.CreateCharacter(physics3d.CharacterDef{}))
	if _, err := w.CreateCharacter(physics3d.CharacterDef{}); !errors.Is(err, physics.ErrCapacity) || !strings.Contains(err.Error(), "Capacity.Characters") {
		t.Errorf("a character too many gives %v", err)
	}
	body.Destroy()
	if hero.Valid() || w.Counters().Characters != 2 {
		t.Error("the character has outlived its body")
	}
	enginetest.CheckID(t, physics3d.CharacterIDOf)
}

func TestCharactersStepAndAreReadWithoutAllocating(t *testing.T) {
	c := newCourse(t, ofVoxels, false, 0)
	buildMill(c)
	c.add(staticAt(-3, 0, 0), walkMeshes[0], physics3d.ShapeDef{})
	c.block(physics3d.Dynamic, -3, 0, -2.5, 0.5, physics3d.ShapeDef{})
	var crowd []physics3d.Character
	for i := range 6 {
		c.box = i%2 == 0
		crowd = append(crowd, c.spawn(0.7*float64(i)-2, 0.5, physics3d.CharacterDef{Solid: true, Pushable: true}))
	}
	c.tie(physics3d.DistanceDef{A: crowd[0].Body(), B: crowd[1].Body(), Limit: true, Upper: 1})
	read := 0
	count := enginetest.Allocations(func() {
		for step := range 60 {
			for i, hero := range crowd {
				hero.SetVelocity(geom3d.Vec{X: float32(2*i - 7), Y: hero.Velocity().Y, Z: float32(i % 2)})
			}
			crowd[2].SetHeight(float32(1 + step%2))
			_ = c.Step(dt, 4)
			read += readCharacters(c.World)
		}
	})
	if count != 0 || read == 0 {
		t.Errorf("there were %d allocations, and %d was read", count, read)
	}
}

func BenchmarkAHundredCharactersOnAMesh(b *testing.B) {
	w := newTestWorld(b, physics3d.WorldDef{Gravity: gravity, Capacity: physics3d.Capacity{Bodies: 128, Characters: 100}})
	w.add(physics3d.BodyDef{}, gridMesh(100, 1, func(x, z float32) float32 { return x * z / 500 }), physics3d.ShapeDef{})
	var crowd []physics3d.Character
	for i := range 100 {
		def := physics3d.CharacterDef{Position: geom3d.Pos{X: float64(i%10*3 - 15), Y: 1, Z: float64(i/10*3 - 15)}, Solid: true}
		crowd = append(crowd, w.Character(must(w.CreateCharacter(def))))
	}
	for b.Loop() {
		for i, hero := range crowd {
			heading := float32(i) + float32(w.StepCount()%628)/100
			hero.SetVelocity(geom3d.AxisAngle(yAxis, heading).Apply(geom3d.Vec{X: 4, Y: hero.Velocity().Y}))
		}
		w.run(1)
	}
}
