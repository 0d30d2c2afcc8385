package recording_test

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording/old"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// game is a ball that is nudged on every step, and the hash that each step had.
type game struct {
	*physics.World
	t      *testing.T
	ball   physics.Body
	hashes []uint64
}

func newGame(t *testing.T) *game {
	w := must(physics.NewWorld(physics.WorldDef{Gravity: geom.Vec{Y: -10}, Capacity: physics.Capacity{Bodies: 4}}))
	must(w.CreateShape(must(w.CreateBody(physics.BodyDef{})), geom.Box(500, 1), physics.ShapeDef{}))
	ball := must(w.CreateBody(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{Y: 3}}))
	must(w.CreateShape(ball, geom.Circle{Radius: 0.5}, physics.ShapeDef{Restitution: 0.5}))
	return &game{w, t, w.Body(ball), []uint64{w.Hash()}}
}

func (g *game) check(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g *game) play(steps int, push float32) {
	for range steps {
		g.ball.ApplyImpulse(geom.Vec{X: push})
		g.check(g.Step(0.0625, 4))
		g.hashes = append(g.hashes[:g.StepCount()], g.Hash())
	}
}

func (g *game) snapshot() []byte {
	buf := make([]byte, g.SnapshotSize())
	must(g.Snapshot(buf))
	return buf
}

// scrub seeks about a run, and expects the game's hashes.
func (g *game) scrub(run *recording.Run, c *recording.Cursor) {
	g.t.Helper()
	if run.Last() != uint64(len(g.hashes)-1) {
		g.t.Fatalf("the run ends at step %d, want %d", run.Last(), len(g.hashes)-1)
	}
	r, steps := rand.New(rand.NewPCG(1, 1)), []uint64{min(c.Step(), run.Last())}
	for step := run.Last(); step > run.First(); step-- {
		steps = append(steps, step, step-1)
	}
	for range 100 {
		steps = append(steps, run.First()+r.Uint64N(run.Last()-run.First()+1))
	}
	for _, step := range steps {
		g.check(c.Seek(step))
		if parts, _ := run.Parts(step); c.World().Hash() != g.hashes[step] || parts.Sum() != g.hashes[step] {
			g.t.Fatalf("step %d is not as it was played", step)
		}
	}
}

func TestACursorShowsEachStepAsItWasLastPlayed(t *testing.T) {
	g := newGame(t)
	g.play(5, 0)
	run := recording.Record(g.World, recording.Options{})
	c := must(run.Cursor())
	g.play(60, 0.01)
	atStep := g.snapshot()
	g.ball.SetSpin(3)
	betweenSteps := g.snapshot()
	for i, saved := range [][]byte{atStep, betweenSteps} {
		g.play(40, 0.02)
		g.scrub(run, c)
		g.check(c.Seek(run.Last() - 3))
		g.check(g.Restore(saved))
		g.play(45, float32(i)-0.5)
		g.scrub(run, c)
	}

	g.check(c.Seek(20))
	g.check(run.Branch(c))
	if g.Hash() != g.hashes[20] || run.Last() != 20 || c.Next() {
		t.Fatalf("after a branch at step 20, the run ends at %d", run.Last())
	}
	g.play(50, 0.03)
	g.scrub(run, c)
	if run.First() != 5 || run.Seconds(21) != 1 || run.Dt(21) != 0.0625 || c.Seek(4) == nil {
		t.Errorf("the run starts at %d, and has step 21 at %v s", run.First(), run.Seconds(21))
	}
}

func TestKeyframesThinWithAgeInsideTheirBudget(t *testing.T) {
	g := newGame(t)
	run := recording.Record(g.World, recording.Options{KeyframeBudget: 12 * int64(g.SnapshotSize())})
	g.play(3000, 0.001)
	frames := slices.Collect(run.Keyframes())
	if n := len(frames); n > 12 || n < 6 || frames[0] != 0 || frames[1] < 4*(frames[n-1]-frames[n-2]) {
		t.Errorf("the keyframes are %v", frames)
	}
	c := must(run.Cursor())
	if arrived := must(c.Approach(frames[1]-1, 10)); arrived || c.Step() != 10 {
		t.Errorf("ten steps toward a far one lead to step %d", c.Step())
	}
	g.scrub(run, c)
}

func TestASavedRunOpensAndReplays(t *testing.T) {
	g, path := newGame(t), filepath.Join(t.TempDir(), "run")
	run := recording.Record(g.World, recording.Options{})
	g.play(70, 0.01)
	g.check(run.SaveTape(path))
	opened := must(recording.OpenFile(path, recording.Options{}))
	c := must(opened.Cursor())
	g.scrub(opened, c)

	other := newGame(t)
	if other.check(other.ReplayJournal(run.Tape())); other.Hash() != g.Hash() || opened.Branch(c) == nil {
		t.Error("the tape replays to another hash, or a file can be branched")
	}
	if one := must(recording.Open(g.snapshot(), recording.Options{})); one.First() != 70 || one.Last() != 70 {
		t.Errorf("a snapshot opens as steps %d to %d", one.First(), one.Last())
	}
	if err := run.SaveTape(filepath.Dir(path)); err == nil {
		t.Error("saving over a folder succeeds")
	}
}

func TestAFileOfNoUseIsNamedWithItsCause(t *testing.T) {
	dir := t.TempDir()
	tape := recording.Record(newGame(t).World, recording.Options{}).Tape()
	causes := map[string]string{dir: "a folder", filepath.Join(dir, "none"): "no such file"}
	for cause, content := range map[string]string{
		"empty": "", "gzip": "\x1f\x8b...", "zip archive": "PK\x03\x04", "neither": "hello", "cut short": string(tape[:len(tape)-8]),
	} {
		path := filepath.Join(dir, string(rune('a'+len(causes))))
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		causes[path] = cause
	}
	for path, cause := range causes {
		if _, err := recording.OpenFile(path, recording.Options{}); err == nil || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), cause) {
			t.Errorf("the error is %v, want %q", err, cause)
		}
	}
}

func TestCompareFindsTheStepOfOneUlp(t *testing.T) {
	a, b := newGame(t), newGame(t)
	runA, runB := recording.Record(a.World, recording.Options{}), recording.Record(b.World, recording.Options{})
	a.play(50, 0.5)
	b.play(4, 0.5)
	if _, _, found := must(recording.Compare(runA, runB)).Divergence(); found {
		t.Error("a run differs from its own start")
	}
	b.ball.SetVelocity(geom.Vec{X: b.ball.Velocity().X, Y: math.Nextafter32(b.ball.Velocity().Y, 0)})
	b.play(60, 0.5)
	c := must(recording.Compare(runA, runB))
	if step, parts, _ := c.Divergence(); step != 5 || parts.String() != "bodies" || c.Last != 50 || c.At(51) != 0 {
		t.Errorf("they part at step %d in %v, and share steps up to %d", step, parts, c.Last)
	}
	if _, err := recording.Compare(runA, recording.Record(b.World, recording.Options{})); err == nil {
		t.Error("runs that share no step compare")
	}
}
