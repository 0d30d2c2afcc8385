package tilemap_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/tilemap"
)

func check(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newWorld(t rapid.TB, yDown bool, shapes int) *physics.World {
	t.Helper()
	w, err := physics.NewWorld(physics.WorldDef{YDown: yDown, Capacity: physics.Capacity{Bodies: 8, Shapes: shapes, Contacts: 256}})
	check(t, err)
	w.SetGravity(w.Up().Scale(-10))
	return w
}

// eitherWayUp runs a test in a world whose up is +y, and in its mirror image.
func eitherWayUp(t *testing.T, test func(*testing.T, *physics.World)) {
	t.Run("y up", func(t *testing.T) { test(t, newWorld(t, false, 64)) })
	t.Run("y down", func(t *testing.T) { test(t, newWorld(t, true, 64)) })
}

// level makes a map at the origin, in which # is solid and - is one-way.
func level(t *testing.T, w *physics.World, rows ...string) tilemap.Map {
	t.Helper()
	var cells []tilemap.Cell
	for _, r := range strings.Join(rows, "") {
		cells = append(cells, map[rune]tilemap.Cell{'#': tilemap.Solid, '-': tilemap.OneWay}[r])
	}
	m, err := tilemap.Create(w, geom.Pos{}, tilemap.Def{Columns: len(rows[0]), Rows: len(rows)}, cells)
	check(t, err)
	return m
}

// crate adds a frictionless box that just fills a cell.
func crate(t *testing.T, w *physics.World, at geom.Pos, velocity geom.Vec) physics.Body {
	t.Helper()
	id, err := w.CreateBody(physics.BodyDef{Type: physics.Dynamic, Position: at, Velocity: velocity})
	check(t, err)
	_, err = w.CreateShape(id, geom.Box(0.5, 0.5), physics.ShapeDef{Friction: physics.Some(0)})
	check(t, err)
	return w.Body(id)
}

func run(t *testing.T, w *physics.World, steps int) {
	t.Helper()
	for range steps {
		check(t, w.Step(1.0/60, 4))
	}
}

func restsAt(t *testing.T, body physics.Body, want geom.Pos) {
	t.Helper()
	if body.Position().Sub(want).Len() > 0.02 || body.Awake() {
		t.Fatalf("the crate is at %v, awake %v; want it asleep at %v", body.Position(), body.Awake(), want)
	}
}

func TestCellsMergeWithinChunks(t *testing.T) {
	eitherWayUp(t, func(t *testing.T, w *physics.World) {
		ground := strings.Repeat("#", 20)
		m := level(t, w, " ---                ", " ---                ", ground, ground)
		if n := w.Counters().Shapes; n != 4 {
			t.Errorf("%d shapes, want two ledges and the ground in two chunks", n)
		}
		if got, want := m.Center(2, 3), (geom.Pos{X: 2.5, Y: -3.5 * float64(w.Up().Y)}); got != want {
			t.Errorf("column 2, row 3 is at %v, want %v", got, want)
		}
		for _, p := range []geom.Pos{m.Center(-1, 0), m.Center(0, -1), m.Center(20, 0), m.Center(0, 4), {X: math.NaN()}} {
			if column, row, ok := m.Locate(p); ok {
				t.Errorf("%v is in column %d, row %d", p, column, row)
			}
		}
	})
}

func TestTheWorldHoldsTheCellsThroughEditsAndRestores(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(t, rapid.Bool().Draw(t, "yDown"), 1400)
		def := tilemap.Def{
			Columns: rapid.IntRange(1, 36).Draw(t, "columns"), Rows: rapid.IntRange(1, 36).Draw(t, "rows"),
			CellSize: rapid.Float32Range(0.05, 32).Draw(t, "size"),
			Shape:    physics.ShapeDef{Filter: physics.Filter{Category: 4, Mask: 2}},
		}
		kind := rapid.SampledFrom([]tilemap.Cell{tilemap.Solid, tilemap.Empty, tilemap.OneWay})
		cells := rapid.SliceOfN(kind, def.Columns*def.Rows, def.Columns*def.Rows).Draw(t, "cells")
		m, err := tilemap.Create(w, geom.Pos{X: rapid.Float64Range(-1e7, 1e7).Draw(t, "x"), Y: 3}, def, cells)
		check(t, err)
		var frame []byte
		var saved []tilemap.Cell
		save := func(t *rapid.T) {
			frame = make([]byte, w.SnapshotSize())
			saved = slices.Clone(cells)
			_, err := w.Snapshot(frame)
			check(t, err)
		}
		save(t)
		t.Repeat(map[string]func(*rapid.T){
			"edit": func(t *rapid.T) {
				var edits []tilemap.Edit
				for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(cells)-1), 1, 5).Draw(t, "places") {
					cells[i] = kind.Draw(t, "cell")
					edits = append(edits, tilemap.Edit{Column: i % def.Columns, Row: i / def.Columns, Cell: cells[i]})
				}
				check(t, m.Apply(edits...))
			},
			"move": func(t *rapid.T) { w.Body(m.Body()).SetPose(geom.Pos{X: 5}, rapid.Float32Range(-3, 3).Draw(t, "angle")) },
			"save": save,
			"restore": func(t *rapid.T) {
				check(t, w.Restore(frame))
				copy(cells, saved)
			},
			"change worlds": func(t *rapid.T) {
				w, err = physics.NewWorldFromSnapshot(frame, physics.Options{})
				check(t, err)
				m, err = tilemap.Attach(w, m.Body(), def)
				check(t, err)
				copy(cells, saved)
			},
		})
		for i, want := range cells {
			column, row := i%def.Columns, i/def.Columns
			center := m.Center(column, row)
			// An eighth of a cell below the top, where a ledge is.
			top := center.Add(m.Center(column, row-1).Sub(center).Scale(0.375))
			found := w.OverlapPoint(top, physics.Filter{}, nil)
			if got := m.At(column, row); got != want || len(found) != min(int(want), 1) ||
				want != tilemap.Empty && w.Shape(found[0]).OneWay() != (want == tilemap.OneWay) {
				t.Fatalf("column %d, row %d is %d under %d shapes, want %d", column, row, got, len(found), want)
			}
			if x, y, ok := m.Locate(center); !ok || x != column || y != row {
				t.Fatalf("column %d, row %d is located at %d, %d", column, row, x, y)
			}
		}
	})
}

func TestADisabledMapKeepsItsCells(t *testing.T) {
	w := newWorld(t, false, 64)
	m := level(t, w, "###")
	w.Body(m.Body()).SetEnabled(false)
	check(t, m.Set(1, 0, tilemap.OneWay))
	got := []tilemap.Cell{m.At(0, 0), m.At(1, 0)}
	if got[0] != tilemap.Solid || got[1] != tilemap.OneWay || w.Counters().Shapes != 3 {
		t.Errorf("the cells are %v, in %d shapes", got, w.Counters().Shapes)
	}
}

func TestDiggingDropsOnlyWhatStoodThereAndRollsBack(t *testing.T) {
	eitherWayUp(t, func(t *testing.T, w *physics.World) {
		m := level(t, w, "         ", "###   ###", "         ", "#########")
		dug := crate(t, w, m.Center(1, 0), geom.Vec{})
		spared := crate(t, w, m.Center(7, 0), geom.Vec{})
		run(t, w, 60)
		frame := make([]byte, w.SnapshotSize())
		_, err := w.Snapshot(frame)
		check(t, err)
		var hashes [2]uint64
		for i := range hashes {
			check(t, w.Restore(frame))
			check(t, m.Apply(tilemap.Edit{Row: 1}, tilemap.Edit{Column: 1, Row: 1}, tilemap.Edit{Column: 2, Row: 1}))
			run(t, w, 1)
			restsAt(t, spared, m.Center(7, 0))
			run(t, w, 120)
			restsAt(t, dug, m.Center(1, 2))
			hashes[i] = w.Hash()
		}
		if hashes[0] != hashes[1] {
			t.Errorf("the same edit after a restore gives the hashes %x", hashes)
		}
	})
}

func TestALedgeLetsABodyUpHoldsItAndLetsItDrop(t *testing.T) {
	eitherWayUp(t, func(t *testing.T, w *physics.World) {
		m := level(t, w, "   ", "---", "   ", "   ", "###")
		body := crate(t, w, m.Center(1, 3), w.Up().Scale(9))
		run(t, w, 150)
		restsAt(t, body, m.Center(1, 0))
		body.DropThrough()
		run(t, w, 150)
		restsAt(t, body, m.Center(1, 3))
	})
}

func TestABoxSlidesOverTheSeamsOfChunksAndLedges(t *testing.T) {
	eitherWayUp(t, func(t *testing.T, w *physics.World) {
		m := level(t, w, strings.Repeat("#######---", 6))
		start := m.Center(1, -1)
		body := crate(t, w, start, geom.Vec{X: 10})
		for range 300 {
			run(t, w, 1)
			if v, hop := body.Velocity().X, math.Abs(body.Position().Y-start.Y); v < 9.9 || hop > 0.01 {
				t.Fatalf("at x = %.2f it does %v m/s, %v m off the floor", body.Position().X, v, hop)
			}
		}
	})
}

func TestARefusedChangeChangesNothing(t *testing.T) {
	w := newWorld(t, false, 3)
	m := level(t, w, strings.Repeat("#", 20))
	create := func(def tilemap.Def, cells ...tilemap.Cell) error {
		_, err := tilemap.Create(w, geom.Pos{}, def, cells)
		return err
	}
	_, stale := tilemap.Attach(w, physics.BodyID{}, tilemap.Def{Columns: 1, Rows: 1})
	before := w.Hash()
	for name, c := range map[string]struct {
		err, want error
		needed    int
	}{
		"two holes":      {m.Apply(tilemap.Edit{Column: 3}, tilemap.Edit{Column: 17}), physics.ErrCapacity, 4},
		"a second level": {create(tilemap.Def{Columns: 2, Rows: 1}, tilemap.Solid, tilemap.OneWay), physics.ErrCapacity, 4},
		"outside":        {m.Apply(tilemap.Edit{Column: 3}, tilemap.Edit{Column: 20}), physics.ErrInvalid, 0},
		"no kind":        {m.Set(0, 0, tilemap.Custom), physics.ErrInvalid, 0},
		"no map":         {tilemap.Map{}.Set(0, 0, tilemap.Solid), physics.ErrInvalid, 0},
		"no body":        {stale, physics.ErrInvalid, 0},
		"no rows":        {create(tilemap.Def{Columns: 2}), physics.ErrInvalid, 0},
		"too few cells":  {create(tilemap.Def{Columns: 2, Rows: 1}, tilemap.Solid), physics.ErrInvalid, 0},
		"NaN size":       {create(tilemap.Def{Columns: 1, Rows: 1, CellSize: float32(math.NaN())}), physics.ErrInvalid, 0},
		"tiny cells":     {create(tilemap.Def{Columns: 1, Rows: 1, CellSize: 0.001}), physics.ErrLimit, 0},
		"too long":       {create(tilemap.Def{Columns: 60_000, Rows: 1, CellSize: 2}), physics.ErrLimit, 0},
		"a bad material": {
			create(tilemap.Def{Columns: 1, Rows: 1, Shape: physics.ShapeDef{Restitution: -1}}),
			physics.ErrInvalid, 0,
		},
	} {
		if !errors.Is(c.err, c.want) || physics.Needed(c.err) != c.needed {
			t.Errorf("%s gives %v and needs %d, want %v and %d", name, c.err, physics.Needed(c.err), c.want, c.needed)
		}
	}
	if w.Hash() != before {
		t.Error("the world has changed")
	}
	// One hole fits, because the old box gives up its slot first.
	check(t, m.Set(3, 0, tilemap.Empty))
}
