package debugpanel

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/physics/rollback"
)

// Package testbed's tests work the panel in a real window.

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func worldWithABall(t *testing.T) (*physics.World, physics.BodyID) {
	w, err := physics.NewWorld(physics.WorldDef{Gravity: geom.Vec{Y: -10}, Capacity: physics.Capacity{Bodies: 10, Shapes: 70}})
	check(t, err)
	t.Cleanup(w.Close)
	ball, err := w.CreateBody(physics.BodyDef{Type: physics.Dynamic})
	check(t, err)
	_, err = w.CreateShape(ball, geom.Circle{Radius: 0.5}, physics.ShapeDef{})
	check(t, err)
	return w, ball
}

func expectReadings(t *testing.T, got []reading, want ...reading) {
	t.Helper()
	for _, one := range want {
		if !slices.Contains(got, one) {
			t.Errorf("%v is not among %v", one, got)
		}
	}
}

func TestTheRowsReadTheWorld(t *testing.T) {
	w, ball := worldWithABall(t)
	check(t, w.Step(1.0/60, 4))
	expectReadings(t, counters(w), reading{"Step", "1"}, reading{"Bodies", "1 of 10, 1 awake"}, reading{"Shapes", "1 of 70"})
	expectReadings(t, timings(reflect.ValueOf(physics.Timings{Collide: time.Millisecond, Solve: 1500 * time.Microsecond})),
		reading{"Solve", "1.500 ms"}, reading{"All stages", "2.500 ms"})

	w.Body(ball).SetVelocity(geom.Vec{X: float32(math.NaN())})
	if got := lastMisuse(w); !strings.Contains(got, "calls: 1") || !strings.Contains(got, "SetVelocity") {
		t.Errorf("the last misuse reads %q", got)
	}
}

func TestTheRowsReadA3DWorld(t *testing.T) {
	w, err := physics3d.NewWorld(physics3d.WorldDef{Capacity: physics3d.Capacity{Bodies: 10}})
	check(t, err)
	car, err := w.CreateBody(physics3d.BodyDef{Type: physics3d.Dynamic})
	check(t, err)
	_, err = w.CreateVehicle(physics3d.VehicleDef{Body: car, Wheels: make([]physics3d.WheelSettings, 1)})
	check(t, err)
	expectReadings(t, counters(w), reading{"Bodies", "1 of 10, 1 awake"}, reading{"Vehicles", "1 of 4"})
	expectReadings(t, timings(timingsOf(w)), reading{"Solve", "0.000 ms"})

	w.Body(car).SetGravityScale(float32(math.NaN()))
	if got := lastMisuse(w); !strings.Contains(got, "calls: 1") {
		t.Errorf("the last misuse reads %q", got)
	}
	p := Panel{World: w, Window: Window{screen: image.Pt(640, 480)}}
	check(t, p.Update())
}

// match is a session whose figures are given.
type match struct {
	Session
	players [rollback.MaxPlayers]rollback.Player
	stats   rollback.Stats
}

func (m match) Stats() rollback.Stats             { return m.stats }
func (m match) Player(number int) rollback.Player { return m.players[number] }

func TestTheSessionsRowsHaveTheLongestRoundTripAndWhoIsAwaited(t *testing.T) {
	m := match{stats: rollback.Stats{Rollbacks: 12, MaxDepth: 5}}
	m.players[0] = rollback.Player{Status: rollback.Playing, RoundTrip: 3}
	m.players[1] = rollback.Player{Status: rollback.Silent, RoundTrip: 6}
	m.players[2] = rollback.Player{Status: rollback.Playing}
	m.players[3] = rollback.Player{Status: rollback.Dropped}
	got := sessionReadings(m, time.Second/30)
	expectReadings(t, got, reading{"Round trip", "200 ms"}, reading{"Rollbacks", "12, at most 5 deep"},
		reading{"Player 1", "silent"})
	if len(got) != 4 {
		t.Errorf("only player 1 is awaited, and the rows are %v", got)
	}
	m.players[1].Problem = rollback.ErrRestarted
	expectReadings(t, sessionReadings(m, time.Second/30), reading{"Player 1", rollback.ErrRestarted.Error()})
}

func TestSavingSaysWhereTheRunIsOrWhyItIsNot(t *testing.T) {
	w, _ := worldWithABall(t)
	recorder := recording.Record(w, recording.Options{})
	for range 5 {
		check(t, w.Step(1.0/60, 4))
	}
	folder := filepath.Join(t.TempDir(), "new")
	said := save(recorder, folder, time.Now())
	path, _ := strings.CutPrefix(said, "Saved steps 0 to 5 as ")
	run, err := recording.OpenFile(t.Context(), path, recording.ReadOptions{})
	check(t, err)
	if hash, _ := run.HashParts(5); hash != w.HashParts() {
		t.Errorf("%s does not end with the world's state", path)
	}
	check(t, run.Close())

	if said := save(recorder, filepath.Join(path, "under a file"), time.Now()); !strings.HasPrefix(said, "Not saved: ") {
		t.Errorf("for a folder that cannot be made it says %q", said)
	}
}

func TestSavingFlushesARecorderThatHasAFile(t *testing.T) {
	w, _ := worldWithABall(t)
	folder := t.TempDir()
	path := filepath.Join(folder, "match.rtr")
	recorder, err := recording.Create(path, w, recording.Options{})
	check(t, err)
	defer func() { check(t, recorder.Close()) }()
	check(t, w.Step(1.0/60, 4))
	said := save(recorder, folder, time.Now())

	run, err := recording.OpenFile(t.Context(), path, recording.ReadOptions{})
	check(t, err)
	defer func() { check(t, run.Close()) }()
	if files, _ := os.ReadDir(folder); run.Last() != 1 || len(files) != 1 {
		t.Errorf("it says %q; the file has %d steps, and the folder %v", said, run.Last(), files)
	}
}

// update lays out some rows in a window that has been drawn once.
func update(add func(*Rows)) error {
	w := Window{screen: image.Pt(640, 480)}
	return w.Update(add)
}

func TestASliderLeavesItsValueAloneUntilItIsMoved(t *testing.T) {
	for _, before := range []float64{0.123, 99, math.NaN()} {
		value := before
		changed := false
		check(t, update(func(r *Rows) { changed = r.Slider("Speed", &value, 0, 1, 0.1) || changed }))
		if changed || math.Float64bits(value) != math.Float64bits(before) {
			t.Errorf("%v became %v", before, value)
		}
	}
}

func TestMistakesAreErrorsThatNameTheirCause(t *testing.T) {
	err := update(func(r *Rows) { r.Slider("Speed", new(0.0), 5, 1, 0) })
	if err == nil || !strings.Contains(err.Error(), `"Speed"`) {
		t.Errorf("a slider from 5 to 1 gives %v", err)
	}
	for _, p := range []*Panel{{}, {World: (*physics.World)(nil)}} {
		if err := p.Update(); err == nil || !strings.Contains(err.Error(), "World") {
			t.Errorf("a panel with no world gives %v", err)
		}
	}
}

func TestANilSessionIsNoSession(t *testing.T) {
	w, _ := worldWithABall(t)
	var offline *rollback.Session[uint8]
	p := Panel{World: w, Session: offline, Window: Window{screen: image.Pt(640, 480)}}
	check(t, p.Update())
}

func TestTheWindowIsAsTallAsItsRowsWhileTheScreenHasRoom(t *testing.T) {
	w := Window{screen: image.Pt(640, 480)}
	heightWith := func(rows int) int {
		for range 5 {
			check(t, w.Update(func(r *Rows) {
				for range rows {
					r.Text("A row")
				}
			}))
		}
		return w.shown.firstBounds.Dy()
	}
	const pitch = 22
	short := heightWith(2)
	for _, c := range []struct{ rows, want int }{{10, short + 8*pitch}, {100, 480 - 2*margin}, {2, short}} {
		if got := heightWith(c.rows); got != c.want {
			t.Errorf("with %d rows it is %d high, want %d", c.rows, got, c.want)
		}
	}
}

func TestARowThatOnlyJustFitsIsNotWrapped(t *testing.T) {
	w := Window{screen: image.Pt(640, 480)}
	for update := range 10 {
		check(t, w.Update(func(r *Rows) { r.Value("Frames a second", "60") }))
		if got, want := w.shown.firstBounds.Dy(), titleHeight+18+2*padding; got != want {
			t.Fatalf("in update %d the window is %d high, want %d", update, got, want)
		}
	}
}
