package stage

import (
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// fixture is a state with the stages that the tests drive. It takes no steps.
type fixture struct {
	*state.State
	random *rand.Rand

	shapes     *ShapeCache
	bodies     *BodyCache
	joints     *JointSet
	contacts   *ContactSet
	broadPhase *BroadPhase
	islands    *Islands
	particles  *Particles
	pairFinder *PairFinder
}

func newFixture(t *testing.T, seed uint64, capacity state.Capacity) *fixture {
	st := state.New(capacity)
	env := NewEnv(st)
	team := workers.New(2)
	t.Cleanup(team.Close)
	coloring := NewColoring(st)

	f := &fixture{State: st, random: rand.New(rand.NewPCG(seed, 0))}
	f.shapes = NewShapeCache(st, env)
	f.bodies = NewBodyCache(st, env, f.shapes)
	f.joints = NewJointSet(st, f.bodies, coloring)
	f.contacts = NewContactSet(st, env, f.shapes, f.bodies, coloring)
	f.broadPhase = NewBroadPhase(st, f.shapes)
	queries := NewQueries(st, env, f.shapes, f.joints, f.contacts, f.broadPhase)
	f.islands = NewIslands(st, env, f.shapes, f.bodies, f.joints, f.contacts, queries)
	f.particles = NewParticles(st, env, team, f.shapes, f.bodies, f.broadPhase, f.islands)
	f.pairFinder = NewPairFinder(st, team, f.joints, f.contacts, f.broadPhase)
	return f
}

// addBall adds a body with one circle, which has the same slot as the body.
func (f *fixture) addBall(row state.Body) int32 {
	row.Rotation = geom.NoRot()
	body := f.bodies.Add(row)
	shape := f.shapes.Add(state.Shape{ShapeSettings: state.ShapeSettings{
		Body:     body,
		Geometry: state.Geometry{Count: 1, Radius: 0.5},
		Surface:  state.Surface{Category: 1, Mask: 1},
	}})
	f.bodies.Update(body)
	f.broadPhase.Place(shape)
	f.broadPhase.Commit()
	return body
}

func (f *fixture) oneIn(n int) bool { return f.random.IntN(n) == 0 }

func (f *fixture) anyBody() int32 { return f.random.Int32N(int32(f.Bodies.Len())) }
