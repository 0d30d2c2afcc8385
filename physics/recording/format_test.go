package recording_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/record/catalog"
	"github.com/retrace/retrace/physics/recording"
)

var update = flag.Bool("update", false, "write the recording of this release's format to testdata")

// showcase records some of all that a file can hold.
func showcase(t testing.TB, frames uint64) []byte {
	g := newGame(t).streamed(recording.Options{CallSites: true, Facts: map[string]string{"map": "showcase"}})
	check(t, g.rec.NameInputs(reflect.TypeFor[struct{ Jump bool }]()))
	g.rec.Label(g.ball, "player 2")
	must(g.CreateJoint(physics.DistanceDef{A: g.ball, B: g.other, Length: 5}))
	must(g.CreateChain(must(g.CreateBody(physics.BodyDef{})), physics.ChainDef{Points: []geom.Vec{{X: 30, Y: 2}, {X: 20, Y: 3}, {X: 10, Y: 2}}}))
	must(g.CreateCharacter(physics.CharacterDef{Position: geom.Pos{X: -20, Y: 1}}))
	must(g.FillParticles(geom.Box(0.14, 0.1), physics.ParticleDef{Kind: physics.ElasticParticle, Position: geom.Pos{X: -30, Y: 1.1}}))
	g.Volume(must(g.CreateVolume(physics.VolumeDef{Bounds: geom.Bounds{Min: geom.Pos{X: 40}, Max: geom.Pos{X: 50, Y: 9}}}))).SetSurface(4)
	frame := func(n uint64, push float32) {
		g.rec.Input(0, []byte{byte(n % 2)})
		g.play(1, push)
		g.block.Set(score{Points: int32(n)})
		g.rec.Value("frame", float64(n))
		g.rec.Draw(recording.Figure{Shape: recording.Text, Text: "here"})
		g.rec.Frame(n)
	}
	for n := uint64(1); n <= frames; n++ {
		frame(n, 0.001)
		if n == 3 {
			g.rec.Note("a guess follows")
			saved := g.snapshot()
			frame(4, 1)
			check(t, g.Restore(saved))
			g.Body(physics.BodyID{}).Wake()
		}
	}
	g.rec.Confirm(frames - 1)
	g.run()
	return g.file.Bytes()
}

func field(t *testing.T, c *recording.Cursor, kind string, index int, name string) float64 {
	t.Helper()
	f, ok := recording.Inspect(c.World()).Field(recording.Object{Kind: kind, Index: index}, name)
	if !ok {
		t.Fatalf("%s %d has no %s", kind, index, name)
	}
	return f.Float()
}

// checkShowcase expects what a file of 500 frames holds, whichever engine wrote it.
func checkShowcase(t *testing.T, data []byte) *recording.Run {
	t.Helper()
	run := must(open(data))
	confirmed, _ := run.Confirmed()
	frame, _ := run.Frame(77)
	_, hashed := run.HashParts(499)
	rollbacks := slices.Collect(run.Rollbacks())
	got := fmt.Sprintln(run.First(), run.Last(), confirmed, frame, hashed, run.Info().Truncated, run.Info().Facts, maps.Collect(run.Notes()),
		slices.Collect(run.Keyframes()), len(rollbacks), must(run.Inputs(5)), must(run.Values(9)), must(run.Figures(9))[0].Text)
	if want := "0 500 499 77 true false map[map:showcase] map[3:a guess follows] [0 480] 1 [player 0 {Jump: true}] [{frame 9}] here\n"; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
	wantText(t, callTexts(run, 1), "CreateJoint(joint 0, body 1 \"player 2\", body 2,", "items: [{30, 2}, {20, 3}, {10, 2}]")
	wantText(t, callTexts(run, 4), "Game.Set(Points: 3)", "Wake refused", `ApplyImpulse(body 1 "player 2", {`)
	wantText(t, must(run.Calls(4))[0].Site(), "physics/recording/format_test.go:")

	c := must(run.Cursor())
	for {
		step := c.Step()
		if c.Exact() != (run.Info().Native || step%480 == 0) || step > 1 && field(t, c, "game", 0, "Points") != float64(step-1) {
			t.Fatalf("step %d is not as it was recorded", step)
		}
		// The two balls weigh π/2 kg, and have had 0.001 N·s a step.
		if speed := (field(t, c, "body", 1, "velocity.x") + field(t, c, "body", 2, "velocity.x")) / 2; step == 20 && math.Abs(speed-0.04/math.Pi) > 1e-4 {
			t.Errorf("at step 20 they move at %v m/s", speed)
		}
		if !c.Next() {
			break
		}
	}
	check(t, c.Err())
	if c.Step() != 500 || math.Abs(field(t, c, "body", 1, "position.y")-1.5) > 0.02 || field(t, c, "joint", 0, "length") != 5 {
		t.Errorf("it ends at step %d with the ball at %v", c.Step(), field(t, c, "body", 1, "position.y"))
	}
	if height, tie := field(t, c, "particle", 0, "position.y"), field(t, c, "particle", 0, "ties[0]"); math.Abs(height-1.05) > 0.01 || tie != 2 || field(t, c, "volume", 0, "surface") != 4 {
		t.Errorf("it ends with a particle at a height of %v, tied to %v, and the water at %v", height, tie, field(t, c, "volume", 0, "surface"))
	}
	if err := run.Verify(t.Context()); run.Info().Native && err != nil || !run.Info().Native && !errors.Is(err, physics.ErrVersion) {
		t.Errorf("verifying it gives %v", err)
	}
	return run
}

// Once a format is released, its file is never written again.
func TestARecordingOfEachFormatOpens(t *testing.T) {
	path := func(format int) string { return fmt.Sprintf("testdata/format%d.rtr", format) }
	if *update {
		check(t, os.WriteFile(path(sim.Format), showcase(t, 500), 0o666))
	}
	for format := 1; format <= sim.Format; format++ {
		if run := checkShowcase(t, must(os.ReadFile(path(format)))); run.Info().Format != format {
			t.Errorf("%s is of format %d", path(format), run.Info().Format)
		}
	}
}

// The names in a file come from the engine's Go declarations, and a reader drops what it
// cannot match. So a rename would cost every older file that field or call, without a word.
func TestEveryNameInARecordingOfEachFormatIsStillKnown(t *testing.T) {
	ours := namesIn(catalog.Of(spec, physics.Version))
	if distinct := slices.Compact(slices.Clone(ours)); len(distinct) != len(ours) {
		t.Errorf("%d names stand twice, and a reader would find only the first", len(ours)-len(distinct))
	}
	for format := 1; format <= sim.Format; format++ {
		theirs := must(catalog.Parse(splitChunks(must(os.ReadFile(fmt.Sprintf("testdata/format%d.rtr", format))))[0].data, []*engine.Spec{spec}))
		for _, name := range namesIn(theirs) {
			if _, known := slices.BinarySearch(ours, name); !known {
				t.Errorf("format %d has %s: keep that name, or migrate it and excuse it here", format, name)
			}
		}
		if theirs.Format == sim.Format && theirs.Revision == sim.Revision && !theirs.Native() {
			t.Errorf("the tables have changed, and the format is still %d", format)
		}
	}
}

// namesIn returns every name that a reader matches, in order.
func namesIn(c *catalog.Catalog) (names []string) {
	add := func(owner string, record catalog.Record) {
		names = append(names, owner)
		for _, f := range record.Fields {
			if f.Name != schema.Padding {
				names = append(names, f.Name+" in "+owner)
			}
		}
	}
	add("the capacity", c.Capacity)
	for _, table := range c.Tables {
		add("the table "+table.Name, table.Row)
	}
	for _, call := range c.Calls {
		add("the call "+call.Name, call.Args)
		add("the tail of "+call.Name, call.Tail)
	}
	slices.Sort(names)
	return names
}

// rewritten returns a file as another engine would have written it.
func rewritten(data []byte, describe func(*catalog.Catalog), change func(*rawChunk)) []byte {
	chunks := splitChunks(data)
	c := must(catalog.Parse(chunks[0].data, []*engine.Spec{spec}))
	describe(c)
	chunks[0].data = must(json.Marshal(c))
	for i := range chunks {
		if change != nil {
			change(&chunks[i])
		}
	}
	return joinChunks(chunks)
}

func nextRevision(c *catalog.Catalog) { c.Revision++ }

func TestAFileOfAnotherSolverRevisionOpensAndIsComparedByItsCalls(t *testing.T) {
	data := showcase(t, 500)
	ours := must(open(data))
	theirs := checkShowcase(t, rewritten(data, nextRevision, nil))
	if c := compare(ours, theirs); theirs.Info().Native || !c.Same {
		t.Error(c)
	} else {
		wantText(t, c.String(), "their hashes cannot be compared", "their calls and shared keyframes")
	}
	if saved := must(open(written(must(theirs.Range(490, 495)), recording.Recording))); saved.Info().Native || saved.First() != 480 || !compare(saved, theirs).Same {
		t.Errorf("a range of it, saved, starts at %d", saved.First())
	}

	file := func(push float32) []byte {
		g := newGame(t).streamed(recording.Options{})
		g.play(40, 0.1).play(1, push).play(40, 0.1).run()
		return g.file.Bytes()
	}
	other := must(open(rewritten(file(2), nextRevision, nil)))
	for _, first := range [][]byte{file(1), rewritten(file(1), nextRevision, nil)} {
		if c := compare(must(open(first)), other); c.Step != 41 || c.Cause != recording.CauseCalls || nameOf(c.CallB) != "ApplyImpulse" {
			t.Error(c)
		}
	}
	// The same calls, and a last keyframe that another solver might have reached.
	drifted := rewritten(file(1), nextRevision, func(p *rawChunk) {
		if p.kind == "KEYF" && p.about > 0 {
			p.data = newGame(t).play(81, 0.11).snapshot()
		}
	})
	if c := compare(must(open(file(1))), must(open(drifted))); c.Step != 81 || c.Cause != recording.CauseEngine || c.Objects[0].Index != 1 {
		t.Error(c)
	}
}

func TestAFileWithAFieldAddedAndAFieldRemovedOpens(t *testing.T) {
	data := showcase(t, 500)
	ours := must(catalog.Parse(splitChunks(data)[0].data, []*engine.Spec{spec}))
	bodies := slices.IndexFunc(ours.Tables, func(t catalog.Table) bool { return t.Name == "Bodies" })
	row := ours.Tables[bodies].Row
	lost := slices.IndexFunc(row.Fields, func(f schema.Field) bool { return f.Name == "linearDamping" })
	// Their bodies start with 12 bytes that ours lack, and have no damping. Their impulses have y first.
	theirs := rewritten(data, func(c *catalog.Catalog) {
		c.Format++
		c.Tables[bodies].Row.Fields = slices.Concat([]schema.Field{{Name: "heat", Kind: reflect.Float64}, {Name: "charge", Kind: reflect.Int32}}, row.Fields[:lost], row.Fields[lost+1:])
		args := c.Calls[slices.IndexFunc(c.Calls, func(c *catalog.Call) bool { return c.Name == "ApplyImpulse" })].Args.Fields
		args[2], args[3] = args[3], args[2]
	}, func(p *rawChunk) {
		push := binary.LittleEndian.AppendUint32(nil, math.Float32bits(0.001))
		zero := make([]byte, 4)
		switch p.kind {
		case "CALL":
			p.data = bytes.ReplaceAll(p.data, slices.Concat(push, zero), slices.Concat(zero, push))
		case "KEYF":
			counts := p.data[snapshot.StampSize+ours.Capacity.Size:]
			count := func(table int) int { return int(binary.LittleEndian.Uint64(counts[8*table:])) }
			at := len(p.data) - len(counts) + 8*len(ours.Tables)
			for i := range bodies {
				at += snapshot.Align(count(i) * ours.Tables[i].Row.Size)
			}
			changed := slices.Clone(p.data[:at])
			end := at + count(bodies)*row.Size
			cut := row.Fields[lost].Offset
			for body := range slices.Chunk(p.data[at:end], row.Size) {
				changed = slices.Concat(changed, []byte("twelve bytes"), body[:cut], body[cut+4:])
			}
			p.data = append(changed, p.data[end:]...)
		}
	})
	run := checkShowcase(t, theirs)
	original := must(open(data))
	c := must(run.Cursor())
	check(t, c.Seek(490))
	if parts, _ := original.HashParts(490); run.Info().Native || c.World().HashParts() != parts || !compare(run, original).Same {
		t.Error("it does not become the run that it was made from")
	}
}

func TestWhatALaterReleaseAddsIsSkipped(t *testing.T) {
	var chunks []rawChunk
	for _, p := range splitChunks(showcase(t, 500)) {
		if p.kind == "LINE" {
			p.data = append([]byte{99, 3, 1, 2, 3}, p.data...)
		}
		chunks = append(chunks, p, rawChunk{"NEWS", 7, []byte("a kind of chunk from the future")})
	}
	chunks[0].data = bytes.Replace(chunks[0].data, []byte("{"), []byte(`{"more":[1],`), 1)
	checkShowcase(t, joinChunks(chunks))

	_, err := open(rewritten(showcase(t, 6), func(c *catalog.Catalog) { c.Container = 3 }, nil))
	if !errors.Is(err, physics.ErrVersion) {
		t.Errorf("a container from the future gives %v", err)
	}
}
