package physics_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// A game guesses an input wrongly, and takes the guess back.
func Example() {
	w, err := physics.NewWorld(physics.WorldDef{Gravity: geom.Vec{Y: -10}})
	if err != nil {
		log.Fatal(err)
	}
	defer w.Close()

	ground, _ := w.CreateBody(physics.BodyDef{Position: geom.Pos{Y: -1}})
	_, _ = w.CreateShape(ground, geom.Box(50, 1), physics.ShapeDef{})
	ball, _ := w.CreateBody(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{Y: 5}})
	_, _ = w.CreateShape(ball, geom.Circle{Radius: 0.5}, physics.ShapeDef{Restitution: 0.8})

	frame := make([]byte, w.MaxSnapshotSize())
	n, _ := w.Snapshot(frame)
	before := w.HashParts()

	w.Body(ball).ApplyImpulse(geom.Vec{X: 3})
	stepped := w.Step(1.0/60, 4)
	fmt.Println("the guess changed:", before.Diff(w.HashParts()))

	restored := w.Restore(frame[:n])
	fmt.Println("taken back:", w.HashParts() == before, errors.Join(stepped, restored))
	// Output:
	// the guess changed: world, bodies
	// taken back: true <nil>
}

// fallingBall returns a small world with a ball 5 m above the ground.
func fallingBall() (*physics.World, physics.BodyID) {
	w, _ := physics.NewWorld(physics.WorldDef{Gravity: geom.Vec{Y: -10}, Capacity: physics.Capacity{Bodies: 8, GameBytes: 16}})
	ground, _ := w.CreateBody(physics.BodyDef{Position: geom.Pos{Y: -1}})
	_, _ = w.CreateShape(ground, geom.Box(50, 1), physics.ShapeDef{})
	ball, _ := w.CreateBody(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{Y: 5}})
	_, _ = w.CreateShape(ball, geom.Circle{Radius: 0.5}, physics.ShapeDef{})
	return w, ball
}

// A ring of snapshots rewinds the last half second. Errors are left unchecked for brevity.
func ExampleWorld_Snapshot() {
	w, ball := fallingBall()
	var ring [30][]byte
	for i := range ring {
		ring[i] = make([]byte, w.MaxSnapshotSize())
	}

	for range 60 {
		slot := &ring[w.StepCount()%30]
		n, _ := w.Snapshot((*slot)[:cap(*slot)])
		*slot = (*slot)[:n]
		_ = w.Step(1.0/60, 4)
	}
	_ = w.Restore(ring[(w.StepCount()-30)%30])
	fmt.Printf("back at step %d, with the ball %.1f m up\n", w.StepCount(), w.Body(ball).Position().Y)
	// Output: back at step 30, with the ball 3.7 m up
}

// A snapshot carries its capacities, so another machine needs nothing else. Ids hold there too.
func ExampleNewWorldFromSnapshot() {
	w, ball := fallingBall()
	data := make([]byte, w.SnapshotSize())
	_, _ = w.Snapshot(data)

	twin, err := physics.NewWorldFromSnapshot(data, physics.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(twin.Body(ball).Position(), twin.Hash() == w.Hash())

	_, err = physics.NewWorldFromSnapshot(data[:len(data)-8], physics.Options{})
	fmt.Println("cut short:", errors.Is(err, physics.ErrFormat))
	// Output:
	// {0 5} true
	// cut short: true
}

// A tape holds a start and the calls after it, so it repeats a run without the game's code.
func ExampleWorld_StartJournal() {
	w, ball := fallingBall()
	tape := make([]byte, w.JournalBaseSize()+4096)
	_ = w.StartJournal(tape)
	w.Body(ball).SetVelocity(geom.Vec{X: 2})
	for range 30 {
		_ = w.Step(1.0/60, 4)
	}
	n, err := w.StopJournal()
	if err != nil {
		log.Fatalf("the tape needs %d bytes", physics.Needed(err))
	}

	other, _ := physics.NewWorld(physics.WorldDef{Capacity: w.Capacity()})
	_ = other.ReplayJournal(tape[:n])
	fmt.Printf("step %d, x = %.1f m, the same bits: %v\n", other.StepCount(), other.Body(ball).Position().X, other.Hash() == w.Hash())
	// Output: step 30, x = 1.0 m, the same bits: true
}

// Peers that swap hash parts learn not only that they differ, but in what.
func ExampleWorld_HashParts() {
	here, _ := fallingBall()
	there, ball := fallingBall()
	fmt.Println(here.HashParts() == there.HashParts())

	there.Body(ball).SetSpin(1e-6)
	_ = there.SetGameData([]byte("1-0"))
	parts := here.HashParts().Diff(there.HashParts())
	fmt.Println(parts, "-", parts.Has(physics.PartJoints))
	// Output:
	// true
	// bodies, game - false
}

// The score goes back with the bodies.
func ExampleGameOf() {
	type State struct{ Score int32 }
	w, _ := fallingBall()
	game, err := physics.GameOf[State](w)
	if err != nil {
		log.Fatal(err)
	}
	game.Set(State{Score: 3})
	saved := make([]byte, w.SnapshotSize())
	_, _ = w.Snapshot(saved)

	game.Set(State{Score: 4})
	_ = w.Restore(saved)
	fmt.Println(game.Get().Score)
	// Output: 3
}

// A ring keeps the last second, and the game goes back half of it.
func ExampleCheckpointRing() {
	w, _ := physics.NewWorld(physics.WorldDef{Gravity: geom.Vec{Y: -10}})
	defer w.Close()
	ball, _ := w.CreateBody(physics.BodyDef{Type: physics.Dynamic})
	ring, _ := physics.NewCheckpointRing(w, 60)
	for frame := 1; frame <= 90; frame++ {
		_ = w.Step(1.0/60, 4)
		ring.Save(frame)
	}
	fmt.Println(ring.Has(30), ring.Restore(60))
	fmt.Printf("step %d, falling at %.0f m/s\n", w.StepCount(), -w.Body(ball).Velocity().Y)
	// Output:
	// false <nil>
	// step 60, falling at 10 m/s
}
