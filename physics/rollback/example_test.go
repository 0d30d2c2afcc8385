package rollback_test

import (
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/rollback"
)

// Input is what one player does in one frame.
type Input struct {
	Steer int8
	Jump  bool
}

// Game has a ball for each of two players.
type Game struct {
	world *physics.World
	balls [2]physics.BodyID
}

const jumpSound = 1

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func NewGame() *Game {
	w, err := physics.NewWorld(physics.WorldDef{Gravity: geom.Vec{Y: -10}, Capacity: physics.Capacity{Bodies: 16}})
	check(err)
	g := &Game{world: w}
	ground, _ := w.CreateBody(physics.BodyDef{Position: geom.Pos{Y: -1}})
	_, _ = w.CreateShape(ground, geom.Box(50, 1), physics.ShapeDef{})
	for player, x := range []float64{-2, 2} {
		g.balls[player], _ = w.CreateBody(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: x, Y: 0.5}})
		_, _ = w.CreateShape(g.balls[player], geom.Circle{Radius: 0.5}, physics.ShapeDef{})
	}
	return g
}

// Step is all that a session needs to know of the game.
func (g *Game) Step(f *rollback.Frame[Input]) error {
	for player, in := range f.Inputs {
		ball := g.world.Body(g.balls[player])
		ball.ApplyForce(geom.Vec{X: 5 * float32(in.Steer)})
		if in.Jump {
			ball.ApplyImpulse(geom.Vec{Y: 4})
			f.Emit(rollback.Effect{Kind: jumpSound, Key: uint64(player), Position: ball.Position()})
		}
	}
	if f.Number == 120 {
		f.End()
	}
	return g.world.Step(1.0/60, 4)
}

// join starts a new game as one of the players.
func join(player int, transport rollback.Transport) (*Game, *rollback.Session[Input]) {
	game := NewGame()
	session, err := rollback.New(rollback.Config[Input]{World: game.world, Step: game.Step, Local: []int{player}, Transport: transport})
	check(err)
	return game, session
}

// Two peers play over a link that loses a fifth of its packets, and end in one state.
func Example() {
	link := &rollback.Link{Delay: 3, Jitter: 2, Loss: 0.2}
	gameA, a := join(0, link.Transport(0))
	gameB, b := join(1, link.Transport(1))

	for tick := 0; !a.Ended() || !b.Ended(); tick++ {
		link.Tick()
		_, errA := a.Advance(Input{Steer: 1})
		_, errB := b.Advance(Input{Steer: -1, Jump: tick%40 == 0})
		check(errors.Join(errA, errB))
	}
	fmt.Println("frames:", a.Frame(), b.Frame())
	fmt.Println("rolled back:", a.Stats().Rollbacks > 0)
	fmt.Println("same state:", gameA.world.Hash() == gameB.world.Hash())
	check(errors.Join(a.Close(), b.Close()))
	// Output:
	// frames: 120 120
	// rolled back: true
	// same state: true
}

// Player 1 jumps once. The other peer guesses that the button stays down, and
// takes the second sound back.
func ExampleSession_Effects() {
	link := &rollback.Link{Delay: 2}
	_, a := join(0, link.Transport(0))
	_, b := join(1, link.Transport(1))

	for a.Confirmed() < 20 {
		link.Tick()
		_, errA := a.Advance(Input{})
		_, errB := b.Advance(Input{Jump: b.Frame()+1 == 10})
		check(errors.Join(errA, errB))
		for _, e := range a.Effects() {
			if e.Frame <= 11 {
				fmt.Println("the jump of frame", e.Frame, "is", e.Stage)
			}
		}
	}
	// Output:
	// the jump of frame 10 is fresh
	// the jump of frame 11 is fresh
	// the jump of frame 10 is confirmed
	// the jump of frame 11 is cancelled
}

// A peer stops answering, and the other plays on without it.
func ExampleSession_Drop() {
	link := new(rollback.Link)
	_, a := join(0, link.Transport(0))
	_, b := join(1, link.Transport(1))

	for !a.Ended() {
		link.Tick()
		if b.Frame() < 30 {
			_, err := b.Advance(Input{})
			check(err)
		}
		_, err := a.Advance(Input{Steer: 1})
		check(err)
		if a.Player(1).Status == rollback.Silent {
			fmt.Println("player 1 has been silent since frame", a.Confirmed())
			check(a.Drop(1))
		}
	}
	fmt.Println("ended at frame", a.Frame())
	// Output:
	// player 1 has been silent since frame 30
	// ended at frame 120
}

// A whole game loop over UDP. The other machine swaps the ports, and is player 1.
func ExampleListenUDP() {
	udp, err := rollback.ListenUDP(":7000", "127.0.0.1:7001")
	check(err)
	_, session := join(0, udp)

	for ticks := time.Tick(time.Second / 60); !session.Ended(); <-ticks {
		_, err := session.Advance(Input{Steer: 1})
		check(err)
		// Play session.Effects(), and draw the world.
	}
	check(errors.Join(session.Close(), udp.Close()))
}

// The sync test catches a variable that a rollback does not take back.
func ExampleSyncTest() {
	game := NewGame()
	wind := float32(0)
	step := func(f *rollback.Frame[Input]) error {
		wind += 0.01 // it belongs in the world: see physics.GameOf
		game.world.Body(game.balls[0]).ApplyForce(geom.Vec{X: wind})
		return game.Step(f)
	}
	script := func(frame, _ int) Input { return Input{Steer: 1, Jump: frame%50 == 0} }

	fmt.Println(rollback.SyncTest(rollback.Config[Input]{World: game.world, Step: game.Step, FailOnRefusal: true}, 120, script))

	err := rollback.SyncTest(rollback.Config[Input]{World: game.world, Step: step}, 120, script)
	if found, ok := errors.AsType[*rollback.SyncError](err); ok {
		fmt.Println("frame", found.Frame, "differs at", found.Comparison.CallB.Name)
	}
	// Output:
	// <nil>
	// frame 1 differs at ApplyForce
}
