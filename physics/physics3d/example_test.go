package physics3d_test

import (
	"bytes"
	"context"
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/physics/rollback"
)

// In these examples, must returns the value of a call and panics on its error.

// ballOverGround returns a world with a plane, and a ball 5 m above it.
func ballOverGround() (*physics3d.World, physics3d.BodyID) {
	w := must(physics3d.NewWorld(physics3d.WorldDef{Gravity: geom3d.Vec{Y: -10}, Capacity: physics3d.Capacity{Bodies: 16}}))
	ground := must(w.CreateBody(physics3d.BodyDef{}))
	must(w.CreateShape(ground, geom3d.Plane{}, physics3d.ShapeDef{}))
	ball := must(w.CreateBody(physics3d.BodyDef{Type: physics3d.Dynamic, Position: geom3d.Pos{Y: 5}}))
	must(w.CreateShape(ball, geom3d.Sphere{Radius: 0.5}, physics3d.ShapeDef{}))
	return w, ball
}

func Example() {
	w, ball := ballOverGround()
	defer w.Close()

	for range 120 {
		if err := w.Step(1.0/60, 4); err != nil {
			panic(err)
		}
		for hit := range w.ContactHits() {
			fmt.Printf("it lands at %.0f m/s\n", hit.Speed)
		}
	}
	fmt.Printf("it rests at %.1f m\n", w.Body(ball).Position().Y)
	// Output:
	// it lands at 9 m/s
	// it rests at 0.5 m
}

// A hit on a mesh names its triangle and that triangle's material.
func ExampleWorld_CastRay() {
	const grass, ice = 0, 1
	w := must(physics3d.NewWorld(physics3d.WorldDef{}))
	defer w.Close()
	field := must(geom3d.NewMeshFrom(geom3d.MeshDef{
		Vertices:          []geom3d.Vec{{}, {Z: 4}, {X: 4}, {X: 4, Z: 4}},
		Indices:           []uint32{0, 1, 2, 2, 1, 3},
		Materials:         []geom3d.Material{grass: {Friction: 0.8}, ice: {Friction: 0.02}},
		TriangleMaterials: []uint8{grass, ice},
	}))
	must(w.CreateShape(must(w.CreateBody(physics3d.BodyDef{})), field, physics3d.ShapeDef{}))

	hit, found := w.CastRay(geom3d.Pos{X: 3, Y: 1, Z: 3}, geom3d.Vec{Y: -4}, physics3d.Filter{})
	fmt.Println(found, hit.Fraction, hit.Triangle, hit.Material == ice)
	// Output: true 0.25 1 true
}

// A cast tells how far a shape can go. Here it is a camera that must stay out of the ground.
func ExampleWorld_CastShape() {
	w, _ := ballOverGround()
	defer w.Close()

	from := geom3d.Pose{Position: geom3d.Pos{X: 2, Y: 1}}
	by := geom3d.Vec{Y: -3, Z: 4}
	if hit, found := w.CastShape(geom3d.Sphere{Radius: 0.25}, from, by, physics3d.Filter{}); found {
		fmt.Printf("%.1f\n", from.Position.Add(by.Scale(hit.Fraction)))
	}
	// Output: {2.0 0.3 1.0}
}

func ExampleWorld_Explode() {
	w, ball := ballOverGround()
	defer w.Close()

	w.Explode(physics3d.ExplosionDef{Position: geom3d.Pos{Y: 3}, Radius: 2, Impulse: 4})
	fmt.Printf("%.1f m/s\n", w.Body(ball).Velocity().Y)
	// Output: 6.0 m/s
}

// A program that reads 3D recordings says so in its options.
func ExampleEngine() {
	w, _ := ballOverGround()
	defer w.Close()

	var file bytes.Buffer
	recorder := must(recording.StreamAny(&file, w, recording.Options{}))
	for range 90 {
		if err := w.Step(1.0/60, 4); err != nil {
			panic(err)
		}
	}
	if err := recorder.Close(); err != nil {
		panic(err)
	}

	options := recording.ReadOptions{Engines: []physics.Engine{physics3d.Engine()}}
	run := must(recording.Open(context.Background(), bytes.NewReader(file.Bytes()), int64(file.Len()), options))
	cursor := must(run.Cursor())
	for cursor.Next() {
	}
	replayed := cursor.AnyWorld().(*physics3d.World)
	fmt.Println(replayed.StepCount(), replayed.Hash() == w.Hash())
	// Output: 90 true
}

// The sync test takes back and repeats frames as a rollback session would, with no network.
func Example_rollback() {
	type Input struct{ X, Z int8 }
	w, ball := ballOverGround()
	defer w.Close()

	step := func(f *rollback.Frame[Input]) error {
		for _, in := range f.Inputs {
			w.Body(ball).ApplyForce(geom3d.Vec{X: float32(in.X), Z: float32(in.Z)})
		}
		return w.Step(1.0/60, 4)
	}
	inputs := func(frame, player int) Input { return Input{X: int8(player), Z: int8(frame % 3)} }
	fmt.Println(rollback.SyncTest(rollback.Config[Input]{AnyWorld: w, Step: step}, 120, inputs))
	// Output: <nil>
}
