package bench

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/rollback"
)

const (
	sessionTicks = 1200
	sessionBalls = 50
	stackHeight  = 5
)

// arena is one peer's world: balls in a pit, which the players push, and scenery beside it.
type arena struct {
	world *physics.World
	balls []physics.BodyID
	err   error
}

// newArena returns an arena whose scenery is so many boxes in stacks: static ones, or dynamic ones
// that have come to rest. The balls are made among them, so that no two share a page of the state.
func newArena(workers int, scenery physics.BodyType, boxes int) (*arena, error) {
	room := boxes + 2*sessionBalls + boxes/stackHeight
	w, err := physics.NewWorld(physics.WorldDef{
		Gravity: geom.Vec{Y: -10}, Workers: workers, Capacity: physics.Capacity{Bodies: room, Shapes: room, Contacts: 2*room + 1024, Joints: 8},
	})
	if err != nil {
		return nil, err
	}
	a := &arena{world: w}
	for _, at := range []geom.Pos{{X: -30, Y: -10}, {X: -30, Y: 30}, {X: -50, Y: 10}, {X: -10, Y: 10}} {
		a.add(physics.BodyDef{Position: at}, geom.Box(10, 10))
	}
	for i := range boxes {
		stack, level := i/stackHeight, i%stackHeight
		foot := geom.Pos{X: float64(2 + 2*(stack%200)), Y: float64(2 * stackHeight * (stack / 200))}
		if level == 0 {
			a.add(physics.BodyDef{Position: foot.Add(geom.Vec{Y: -1})}, geom.Box(0.75, 0.5))
		}
		a.add(physics.BodyDef{Type: scenery, Position: foot.Add(geom.Vec{Y: float32(level)})}, geom.Box(0.5, 0.5))
		if n := len(a.balls); i == n*boxes/sessionBalls {
			at := geom.Pos{X: float64(n%10) - 35, Y: float64(n/10) + 1}
			a.balls = append(a.balls, a.add(physics.BodyDef{Type: physics.Dynamic, Position: at, NoSleep: true}, geom.Circle{Radius: 0.45}))
		}
	}
	_, err = stepTime(w, 1, 60)
	return a, errors.Join(a.err, err)
}

func (a *arena) add(def physics.BodyDef, shape geom.Shape) physics.BodyID {
	id, err := a.world.CreateBody(def)
	_, shapeErr := a.world.CreateShape(id, shape, physics.ShapeDef{})
	a.err = errors.Join(a.err, err, shapeErr)
	return id
}

func (a *arena) step(f *rollback.Frame[int8]) error {
	for player, push := range f.Inputs {
		a.world.Body(a.balls[player]).ApplyForce(geom.Vec{X: 10 * float32(push)})
	}
	return step(a.world)
}

// tickTime returns the milliseconds of a peer's mean tick, with the default recorder. The link takes
// four ticks, and each player's input changes every tenth.
func tickTime(o Options, scenery physics.BodyType, boxes int) (result Result, err error) {
	link := &rollback.Link{Delay: 4}
	var arenas [2]*arena
	var sessions [2]*rollback.Session[int8]
	for player := range sessions {
		arenas[player], err = newArena(o.Workers, scenery, boxes)
		if err != nil {
			return Result{}, err
		}
		defer arenas[player].world.Close()
		sessions[player], err = rollback.New(rollback.Config[int8]{
			World: arenas[player].world, Step: arenas[player].step, Local: []int{player}, Transport: link.Transport(player),
		})
		if err != nil {
			return Result{}, err
		}
		defer func() { err = errors.Join(err, sessions[player].Close()) }()
	}

	runtime.GC()
	start := time.Now()
	for tick := range sessionTicks {
		link.Tick()
		for player, session := range sessions {
			if _, err := session.Advance(int8((tick/10+player)%3 - 1)); err != nil {
				return Result{}, fmt.Errorf("%w: %w", ErrWrongEnd, err)
			}
		}
	}
	took := ms(time.Since(start)) / (sessionTicks * float64(len(sessions)))

	w := arenas[0].world
	awake, rollbacks := w.Counters().AwakeBodies, sessions[0].Stats().Rollbacks
	if awake != sessionBalls || rollbacks < sessionTicks/20 {
		return Result{}, fmt.Errorf("%w: %d bodies are awake, after %d rollbacks", ErrWrongEnd, awake, rollbacks)
	}
	return Result{Steps: sessionTicks, Ms: took, Hash: hex(w.Hash())}, nil
}

// measureSession times a session's tick among much scenery, against one among little.
func measureSession(o Options) (results []Result, err error) {
	const little, much = 1000, 100_000
	for _, scenery := range []struct {
		name string
		kind physics.BodyType
	}{{"asleep", physics.Dynamic}, {"static", physics.Static}} {
		best := map[int]Result{little: {Ms: math.Inf(1)}, much: {Ms: math.Inf(1)}}
		for range o.Runs {
			for _, boxes := range []int{little, much} {
				result, err := tickTime(o, scenery.kind, boxes)
				if err != nil {
					return nil, err
				}
				if result.Ms < best[boxes].Ms {
					best[boxes] = result
				}
			}
		}
		r := best[much]
		r.Scene = "tick, " + scenery.name
		r.Ratio = new(r.Ms / best[little].Ms)
		r.Note = fmt.Sprintf("with %d bodies awake and %d %s: %.2f× the %.4f ms with %d", sessionBalls, much, scenery.name, *r.Ratio, best[little].Ms, little)
		results = append(results, r)
	}
	return results, nil
}
