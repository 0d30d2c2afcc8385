package stage

import (
	"testing"

	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// graph is a fixture whose bodies are connected at random, with its own list of the connections.
type graph struct {
	*fixture
	edges [][2]int32 // the joints and the contacts that touch
}

func newGraph(t *testing.T, seed uint64) *graph {
	const bodies, constraints = 60, 70
	g := &graph{fixture: newFixture(t, seed, state.Capacity{Bodies: bodies, Shapes: bodies, Contacts: constraints, Joints: constraints})}
	for range bodies {
		settings := state.BodySettings{Type: state.Dynamic, NoSleep: g.oneIn(20)}
		if g.oneIn(6) {
			settings.Type = state.Static
		}
		g.addBall(state.Body{BodySettings: settings})
	}
	for range constraints {
		a, b := g.anyBody(), g.anyBody()
		_, hasContact := g.contacts.between(a, b)
		switch {
		case hasContact || !g.ShouldCollide(g.Shapes.At(a), g.Shapes.At(b)):
		case g.oneIn(4):
			g.contacts.add(a, b) // it does not touch, and so connects nothing
		case g.oneIn(2):
			g.contacts.begin(g.contacts.add(a, b))
			g.edges = append(g.edges, [2]int32{a, b})
		default:
			g.joints.Add(a, b, &state.JointSettings{Kind: state.Revolute})
			g.edges = append(g.edges, [2]int32{a, b})
		}
	}
	return g
}

// floodFill returns for each body the lowest body of its island.
func (g *graph) floodFill() []int32 {
	island := make([]int32, g.Bodies.Len())
	for body := range island {
		island[body] = int32(body)
	}
	for range g.Bodies.Rows { // no path is longer than this
		for _, edge := range g.edges {
			a, b := edge[0], edge[1]
			if g.Bodies.At(a).Type != state.Static && g.Bodies.At(b).Type != state.Static {
				lowest := min(island[a], island[b])
				island[a], island[b] = lowest, lowest
			}
		}
	}
	return island
}

// checkSleep checks which bodies are asleep, and that the caches agree.
func (g *graph) checkSleep(t *testing.T, wantAsleep func(body int32) bool) {
	t.Helper()
	for body := range int32(g.Bodies.Len()) {
		row := g.Bodies.At(body)
		if want := row.Type != state.Static && wantAsleep(body); row.Asleep != want {
			t.Fatalf("body %d: asleep is %v, and should be %v", body, row.Asleep, want)
		}
		if g.bodies.isAwake(body) != row.Awake() {
			t.Fatalf("body %d is in the wrong set", body)
		}
	}
	for i, c := range g.Contacts.Rows {
		if want := g.Bodies.At(c.ShapeA).Awake() || g.Bodies.At(c.ShapeB).Awake(); g.contacts.awake.Has(int32(i)) != want {
			t.Fatalf("contact %d is in the wrong set", i)
		}
	}
	for i, j := range g.Joints.Rows {
		if want := g.Bodies.At(j.BodyA).Awake() || g.Bodies.At(j.BodyB).Awake(); g.joints.awake.Has(int32(i)) != want {
			t.Fatalf("joint %d is in the wrong set", i)
		}
	}
}

func TestAnIslandSleepsIfItHasACandidateAndAllOfItIsReady(t *testing.T) {
	for seed := range uint64(200) {
		g := newGraph(t, seed)
		island := g.floodFill()
		hasCandidate, hasUnready := map[int32]bool{}, map[int32]bool{}
		for body := range int32(g.Bodies.Len()) {
			row := g.Bodies.At(body)
			if !g.oneIn(15) {
				row.SleepTime = tuning.SleepTime
			}
			if row.SleepTime == 0 || row.NoSleep {
				hasUnready[island[body]] = true
			}
			if g.oneIn(2) {
				g.islands.addCandidate(body)
				hasCandidate[island[body]] = true
			}
		}
		g.islands.Sleep()
		g.checkSleep(t, func(body int32) bool { return hasCandidate[island[body]] && !hasUnready[island[body]] })
	}
}

func TestWakingABodyWakesItsIslandAndNoOther(t *testing.T) {
	for seed := range uint64(200) {
		g := newGraph(t, seed)
		island := g.floodFill()
		for body := range int32(g.Bodies.Len()) {
			g.Bodies.At(body).NoSleep = false
			g.Bodies.At(body).SleepTime = tuning.SleepTime
			g.islands.addCandidate(body)
		}
		g.islands.Sleep()
		woken := map[int32]bool{}
		for range 5 {
			body := g.anyBody()
			g.islands.Wake(body)
			woken[island[body]] = true
			g.checkSleep(t, func(body int32) bool { return !woken[island[body]] })
		}
	}
}
