package recording_test

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit2d"
)

// smallScenes returns the scenes that are quick to play.
func smallScenes(t *testing.T) (small []*kit.Scene) {
	for _, scene := range scenes.OfDimensions(2) {
		w := must(kit2d.New(scene, 1)).World
		if w.SnapshotSize() < 200<<10 && w.MaxSnapshotSize() < 8<<20 {
			small = append(small, scene)
		}
	}
	if len(small) < 5 {
		t.Fatalf("only %d scenes are small", len(small))
	}
	return small
}

// plant returns a step's calls with one difference at a place.
func plant(r *rand.Rand, how string, calls []tape.Record, at int) []tape.Record {
	calls = slices.Clone(calls)
	switch how {
	case "missing":
		return slices.Delete(calls, at, at+1)
	case "swapped":
		calls[at], calls[at+1] = calls[at+1], calls[at]
	case "one ulp":
		k := sim.Calls.Numbered(calls[at].Op)
		body := bytes.Clone(calls[at].Body)
		fields := slices.DeleteFunc(slices.Clone(k.Layout.Fields), func(f schema.Field) bool {
			return f.Name == "padding" || strings.HasSuffix(f.Name, ".generation") || f.Name == "id.index"
		})
		if len(body) > k.Layout.Size && (len(fields) == 0 || r.IntN(2) == 0) {
			body[k.Layout.Size+r.IntN(len(body)-k.Layout.Size)/4*4] ^= 1
		} else if len(fields) > 0 {
			f := fields[r.IntN(len(fields))]
			f.Store(body, f.Stored(body)^1)
		}
		calls[at].Body = body
	}
	return calls
}

// replay is a recorded world that makes the calls that it is given, and passes over those
// that it must refuse.
type replay struct{ *game }

func (p *replay) make(calls ...tape.Record) (accepted bool) {
	for _, call := range calls {
		accepted = sim.Of(p.World).Play(call) == nil
	}
	return accepted
}

// rowsThatDiffer counts them without the package's help.
func rowsThatDiffer(a, b *physics.World) (count int) {
	for i, table := range state.Model.Tables {
		rowsA := sim.Of(a).Stores().At(i).Bytes()
		rowsB := sim.Of(b).Stores().At(i).Bytes()
		size := table.Layout.Size
		if size == 1 {
			size = max(len(rowsA), len(rowsB), 1)
		}
		for at := 0; at < max(len(rowsA), len(rowsB)) && table.Part != schema.NoPart; at += size {
			if !bytes.Equal(rowsA[min(at, len(rowsA)):min(at+size, len(rowsA))], rowsB[min(at, len(rowsB)):min(at+size, len(rowsB))]) {
				count++
			}
		}
	}
	return count
}

func TestAnyPlantedDifferenceIsNamedExactly(t *testing.T) {
	small := smallScenes(t)
	blamed := map[string]int{} // how often each kind of call was
	harmless := 0
	property := func(rt *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(rt, "seed"), 0))
		scene := small[r.IntN(len(small))]
		how := []string{"one ulp", "one ulp", "missing", "extra", "swapped"}[r.IntN(5)]
		play := must(kit2d.New(scene, 1))
		start := (&game{World: play.World}).snapshot()
		step := 1 + r.IntN(25)
		script := playWithRandomCalls(r, play, step+2)
		calls := script[step-1]
		// The Step comes last, and is neither left out nor swapped.
		places := len(calls) - map[string]int{"missing": 1, "extra": 1, "swapped": 2}[how]
		if places <= 0 {
			rt.Skip("the step has too few calls")
		}
		at := r.IntN(places)
		versions := [2][]tape.Record{calls, plant(r, how, calls, at)}
		if how == "extra" {
			versions = [2][]tape.Record{plant(r, "missing", calls, at), calls}
		}

		// Both runs are played up to the planted difference, and then just past it.
		var runs [2]*replay
		for i := range runs {
			runs[i] = &replay{game: (&game{World: must(physics.NewWorldFromSnapshot(start, physics.Options{})), t: t}).streamed(recording.Options{})}
			runs[i].make(slices.Concat(script[:step-1]...)...)
			runs[i].make(versions[i][:at]...)
		}
		a, b := runs[0], runs[1]
		next := map[string][2]int{"missing": {at + 1, at}, "extra": {at, at + 1}}[how]
		if how == "one ulp" || how == "swapped" {
			next = [2]int{at + 1, at + 1}
		}
		a.make(versions[0][at:next[0]]...)
		accepted := b.make(versions[1][at:next[1]]...)
		if !accepted && how == "one ulp" && calls[at].Op == engine.Step.Op {
			rt.Skip("the step is out of range")
		}
		rows := rowsThatDiffer(a.World, b.World)
		a.make(versions[0][next[0]:]...)
		b.make(versions[1][next[1]:]...)
		parts := a.HashParts().Diff(b.HashParts())
		for _, run := range runs {
			run.make(slices.Concat(script[step:]...)...)
		}

		c := compare(a.run(), b.run())
		name := sim.Calls.Numbered(calls[at].Op).Name
		rt.Logf("%s, step %d, %s %s, call %d:\n%s\n%v", scene.Name, step, how, name, at, callTexts(a.run(), uint64(step)), c)
		if c.Same != (parts == 0) {
			rt.Fatalf("the parts that differ are %v", parts)
		}
		if c.Same {
			harmless++
			return
		}
		if c.Step != uint64(step) || c.Parts != parts || c.Cause != recording.CauseCalls {
			rt.Fatalf("want step %d, in %v", step, parts)
		}
		planted := must(a.run().Calls(c.Step))[at:]
		if how == "extra" {
			planted = must(b.run().Calls(c.Step))[at:]
		}
		isPlanted := func(call *recording.Call, i int) bool {
			return call != nil && call.Name == planted[i].Name && reflect.DeepEqual(call.Args(), planted[i].Args())
		}
		switch {
		case how == "swapped":
			for _, call := range []*recording.Call{c.CallA, c.CallB} {
				if call != nil && !isPlanted(call, 0) && !isPlanted(call, 1) {
					rt.Fatalf("%v is not one of the pair", call)
				}
			}
			return
		case how == "extra" && !isPlanted(c.CallB, 0), how != "extra" && !isPlanted(c.CallA, 0):
			rt.Fatalf("want %v", planted[0])
		case len(c.Objects) != rows:
			rt.Fatalf("%d rows differ after that call", rows)
		}
		for _, o := range planted[0].Objects() {
			differs := slices.ContainsFunc(c.Objects, func(d recording.ObjectDiff) bool { return d.Object == o })
			if differs && !slices.Contains(planted[0].Objects(), c.Objects[0].Object) {
				rt.Fatalf("%v does not come first", o)
			}
		}
		blamed[name]++
	}
	fewestKinds := 30
	if testing.Short() { // rapid then tries a fifth of the cases
		fewestKinds = 10
	}
	for range 4 {
		rapid.Check(t, property)
	}
	t.Log(harmless, len(blamed), blamed)
	if len(blamed) < fewestKinds || harmless == 0 {
		t.Errorf("only %d kinds of call were blamed, and %d differences were harmless", len(blamed), harmless)
	}
}
