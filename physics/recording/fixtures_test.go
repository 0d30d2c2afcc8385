package recording_test

import (
	"bytes"
	"context"
	"math"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/recording"
)

const dt = 1.0 / 60

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantText(t testing.TB, text string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(text, piece) {
			t.Errorf("%q is not in:\n%s", piece, text)
		}
	}
}

func ulpMore(x float32) float32 { return math.Float32frombits(math.Float32bits(x) + 1) }

type score struct {
	Points  int32
	Enemies [20]struct {
		HP    float32
		Alive bool
	}
}

// game is two balls on the ground, and the hash that each step last had.
type game struct {
	*physics.World
	t           testing.TB
	ball, other physics.BodyID
	block       physics.Game[score]
	hashes      []uint64
	rec         *recording.Recorder
	file        bytes.Buffer
}

func newGame(t testing.TB) *game {
	w := must(physics.NewWorld(physics.WorldDef{Gravity: geom.Vec{Y: -10}, Capacity: physics.Capacity{Bodies: 8, GameBytes: 256}, NoSleep: true}))
	must(w.CreateShape(must(w.CreateBody(physics.BodyDef{})), geom.Box(5000, 1), physics.ShapeDef{}))
	g := &game{World: w, t: t, block: must(physics.GameOf[score](w))}
	g.ball = g.addBall(0)
	g.other = g.addBall(-5)
	g.hashes = []uint64{w.Hash()}
	return g
}

func (g *game) addBall(x float64) physics.BodyID {
	id := must(g.CreateBody(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: x, Y: 3}}))
	must(g.CreateShape(id, geom.Circle{Radius: 0.5}, physics.ShapeDef{Restitution: 0.5}))
	return id
}

// streamed starts recording to g.file.
func (g *game) streamed(options recording.Options) *game {
	g.rec = must(recording.Stream(&g.file, g.World, options))
	return g
}

func (g *game) inMemory(options recording.Options) *game {
	g.rec = recording.Record(g.World, options)
	return g
}

// recorders is the ways to start a recorder that keeps all.
var recorders = map[string]func(*game, recording.Options) *game{"file": (*game).streamed, "memory": (*game).inMemory}

// run closes the recorder, and returns what it recorded.
func (g *game) run() *recording.Run {
	g.t.Helper()
	check(g.t, g.rec.Close())
	if g.file.Len() == 0 {
		return g.rec.Run()
	}
	return must(open(g.file.Bytes()))
}

func open(data []byte) (*recording.Run, error) {
	return recording.Open(context.Background(), bytes.NewReader(data), int64(len(data)), recording.ReadOptions{})
}

func written(run *recording.Run, kind recording.Kind) []byte {
	var out bytes.Buffer
	if err := run.Write(context.Background(), &out, kind); err != nil {
		panic(err)
	}
	return out.Bytes()
}

func compare(a, b *recording.Run) *recording.Comparison {
	return must(recording.Compare(context.Background(), a, b))
}

func (g *game) step() {
	check(g.t, g.Step(dt, 4))
	g.hashes = append(g.hashes[:min(g.StepCount(), uint64(len(g.hashes)))], g.Hash())
}

// play pushes the ball before each of some steps.
func (g *game) play(steps int, push float32) *game {
	for range steps {
		g.Body(g.ball).ApplyImpulse(geom.Vec{X: push})
		g.step()
	}
	return g
}

func (g *game) snapshot() []byte {
	buf := make([]byte, g.SnapshotSize())
	must(g.Snapshot(buf))
	return buf
}

// checkSeeks seeks backwards through a run and then all over it, and expects the game's hashes.
func (g *game) checkSeeks(run *recording.Run) {
	g.t.Helper()
	c := must(run.Cursor())
	defer c.Close()
	var steps []uint64
	for step := run.Last(); step > run.First(); step-- {
		steps = append(steps, step, step-1)
	}
	for i := range uint64(40) {
		steps = append(steps, run.First()+i*7919%(run.Last()-run.First()+1))
	}
	for _, step := range steps {
		check(g.t, c.Seek(step))
		if parts, _ := run.HashParts(step); c.Step() != step || c.World().Hash() != g.hashes[step] || parts.Sum() != g.hashes[step] {
			g.t.Fatalf("step %d is not as it was played", step)
		}
	}
	check(g.t, run.Verify(context.Background()))
}

func callTexts(run *recording.Run, step uint64) string {
	var texts []string
	for _, call := range must(run.Calls(step)) {
		texts = append(texts, call.String())
	}
	return strings.Join(texts, "\n")
}

// nothing is an action that does nothing. An action is something that a game does between two steps.
func nothing(*game) {}

func push(x float32) func(*game) {
	return func(g *game) { g.Body(g.ball).ApplyImpulse(geom.Vec{X: x}) }
}

func spin(x float32) func(*game) { return func(g *game) { g.Body(g.other).SetSpin(x) } }

func launch(x float32) func(*game) {
	return func(g *game) { g.Body(g.ball).SetVelocity(geom.Vec{X: x}) }
}

func each(calls ...func(*game)) func(*game) {
	return func(g *game) {
		for _, call := range calls {
			call(g)
		}
	}
}

// compareAfter records two games that each do something of their own before step 21, and compares them.
func compareAfter(t *testing.T, inA, inB func(*game)) *recording.Comparison {
	var runs []*recording.Run
	for _, do := range []func(*game){inA, inB} {
		g := newGame(t).streamed(recording.Options{CallSites: true})
		g.rec.Label(g.ball, "player 2")
		do(g.play(20, 0))
		runs = append(runs, g.play(200, 0).run())
	}
	return compare(runs[0], runs[1])
}

func nameOf(c *recording.Call) string {
	if c == nil {
		return ""
	}
	return c.Name
}

// spec describes the 2D engine.
var spec = engine.SpecOf(physics.Engine2D())
