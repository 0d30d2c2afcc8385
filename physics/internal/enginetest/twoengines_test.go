package enginetest_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/record/catalog"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/physics/rollback"
)

func newWorld2D(t *testing.T) *physics.World {
	w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 4}})
	check(t, err)
	return w
}

func refusedWith(t *testing.T, err, kind error, words string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), words) {
		t.Errorf("the error is %v, want %v with %q", err, kind, words)
	}
}

func fileOf(t *testing.T, w physics.AnyWorld, kind recording.Kind) []byte {
	var file bytes.Buffer
	check(t, recording.RecordAny(w, recording.Options{}).Run().Write(t.Context(), &file, kind))
	return file.Bytes()
}

func TestAWorldRefusesTheBytesOfAnotherEngine(t *testing.T) {
	worlds := [2]physics.AnyWorld{newWorld2D(t), sample(t)}
	for i, w := range worlds {
		other := worlds[1-i]
		refusedWith(t, w.Restore(fileOf(t, other, recording.Snapshot)), physics.ErrFormat, "another engine's")
		refusedWith(t, w.ReplayJournal(fileOf(t, other, recording.Tape)), physics.ErrFormat, "another engine's")
	}
}

func TestAFileOfAnotherEngineOpensOnlyForAProgramThatAsksForIt(t *testing.T) {
	for _, kind := range []recording.Kind{recording.Recording, recording.Tape, recording.Snapshot} {
		file := fileOf(t, sample(t), kind)
		_, err := recording.Open(t.Context(), bytes.NewReader(file), int64(len(file)), recording.ReadOptions{})
		refusedWith(t, err, physics.ErrVersion, "ReadOptions.Engines")

		run, err := recording.Open(t.Context(), bytes.NewReader(file), int64(len(file)), recording.ReadOptions{Engines: []physics.Engine{spheresSpec}})
		check(t, err)
		cursor, err := run.Cursor()
		check(t, err)
		if cursor.World() != nil || cursor.AnyWorld().Hash() != sample(t).Hash() {
			t.Errorf("the %s opens as a 2D world, or in another state", kind)
		}
	}
}

// The first release refuses a container above 1, and would play any other file as 2D.
func TestOnlyThe2DEngineWritesTheFirstContainer(t *testing.T) {
	for w, want := range map[physics.AnyWorld]string{newWorld2D(t): `{"container":1,"engine":"v","format"`, sample(t): `{"container":2,"engine":"v","world":"spheres"`} {
		text, err := json.Marshal(catalog.Of(engine.SpecOf(w.Engine()), "v"))
		if err != nil || !strings.HasPrefix(string(text), want) {
			t.Errorf("the catalog starts %.60s, want %s; %v", text, want, err)
		}
	}
}

func TestRunsOfTwoEnginesAreNotCompared(t *testing.T) {
	a := recording.RecordAny(newWorld2D(t), recording.Options{}).Run()
	b := recording.RecordAny(newWorld(t, 4, 4, 1), recording.Options{}).Run()
	_, err := recording.Compare(t.Context(), a, b)
	refusedWith(t, err, physics.ErrInvalid, "A is a run of the 2D engine, and B of the spheres engine")
}

func TestPeersWithTwoEnginesRefuseEachOther(t *testing.T) {
	link := &rollback.Link{}
	var peers []*rollback.Session[uint8]
	for player, w := range []physics.AnyWorld{newWorld2D(t), newWorld(t, 4, 4, 1)} {
		step := func(*rollback.Frame[uint8]) error { return w.Step(1.0/60, 1) }
		peer, err := rollback.New(rollback.Config[uint8]{AnyWorld: w, Step: step, Local: []int{player}, Transport: link.Transport(player)})
		check(t, err)
		peers = append(peers, peer)
	}
	var errs [2]error
	for range 10 {
		link.Tick()
		for i, peer := range peers {
			_, errs[i] = peer.Advance(0)
		}
	}
	for _, err := range errs {
		refusedWith(t, err, rollback.ErrRefused, "another kind of world")
	}
}

func TestADebuggerReadsAndEditsAnyEngineByItsDeclarations(t *testing.T) {
	w := sample(t).(*world)
	recorder := recording.RecordAny(w, recording.Options{})
	view := recording.InspectAny(w)
	if want := []string{"world", "sphere", "landing", "geometry", "game", "gameData", "freeSpheres"}; !slices.Equal(view.Kinds(), want) {
		t.Errorf("the kinds are %v, want %v", view.Kinds(), want)
	}
	landed := recording.Object{Kind: "sphere", Index: 1}
	if related := view.Related(recording.Object{Kind: "landing"}); !slices.Equal(related, []recording.Object{landed}) {
		t.Errorf("the landing is related to %v", related)
	}
	madeOf, _ := view.Field(landed, "madeOf")
	bounces, _ := view.Field(landed, "bounces")
	if madeOf.Symbol != "Rubber" || view.ValueName("sphere", madeOf) != "rubber" || bounces.String() != "1" {
		t.Errorf("the sphere is made of %+v, and has bounced %v times", madeOf, bounces)
	}

	before := w.sim.Spheres.Rows[1].Velocity
	check(t, view.Set(landed, recording.Field{Name: "velocity.z", Type: reflect.Float32, Bits: uint64(math.Float32bits(2))}))
	check(t, recorder.Close())
	made, err := recorder.Run().Calls(w.StepCount() + 1)
	check(t, err)
	want := fmt.Sprintf("[SetVelocity(sphere 1, {%v, %v, 2})]", before.X, before.Y)
	if fmt.Sprint(made) != want || w.sim.Spheres.Rows[1].Velocity.Z != 2 {
		t.Errorf("the edit made %v, want %v", made, want)
	}
}
