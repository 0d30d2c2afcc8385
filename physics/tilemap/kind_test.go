package tilemap_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/tilemap"
)

const lastForm = tilemap.GentleTopRightThin

// fills says whether a form has a point of its square, with x rightward and y downward from 0 to 1.
func fills(form tilemap.Cell, x, y float32) bool {
	return [...]bool{
		tilemap.Solid:                  true,
		tilemap.OneWay:                 y < 0.25,
		tilemap.HalfBottom:             y > 0.5,
		tilemap.HalfTop:                y < 0.5,
		tilemap.HalfLeft:               x < 0.5,
		tilemap.HalfRight:              x > 0.5,
		tilemap.SlopeBottomLeft:        y > x,
		tilemap.SlopeBottomRight:       y > 1-x,
		tilemap.SlopeTopLeft:           y < 1-x,
		tilemap.SlopeTopRight:          y < x,
		tilemap.GentleBottomLeftThick:  y > x/2,
		tilemap.GentleBottomLeftThin:   y > 0.5+x/2,
		tilemap.GentleBottomRightThick: y > 0.5-x/2,
		tilemap.GentleBottomRightThin:  y > 1-x/2,
		tilemap.GentleTopLeftThick:     y < 1-x/2,
		tilemap.GentleTopLeftThin:      y < 0.5-x/2,
		tilemap.GentleTopRightThick:    y < 0.5+x/2,
		tilemap.GentleTopRightThin:     y < x/2,
	}[form]
}

// variant numbers the cells that have a form in another material. Material 0 is the built-in cell.
func variant(form tilemap.Cell, material int) tilemap.Cell {
	if form == tilemap.Empty || material == 0 {
		return form
	}
	return tilemap.Custom + tilemap.Cell(material-1)*lastForm + form - 1
}

// kindsOf defines every form in some materials, which [variant] counts from 1.
func kindsOf(materials ...physics.ShapeDef) *tilemap.Kinds {
	var kinds tilemap.Kinds
	for i, shape := range materials {
		for form := tilemap.Solid; form <= lastForm; form++ {
			kinds[variant(form, i+1)] = tilemap.Kind{Form: form, Shape: shape}
		}
	}
	return &kinds
}

func TestTheShapesAreTheUnionOfTheCellsThroughEditsAndRestores(t *testing.T) {
	materials := []physics.ShapeDef{
		{},
		{Friction: physics.Some(0)},
		{Restitution: 0.5},
		{ConveyorSpeed: -2},
		{OneWay: true, UserData: 1},
		{Filter: physics.Filter{Category: 4, Mask: 2}},
		{UserData: 7},
		{Sensor: true},
	}
	for seed := range uint64(24) {
		rng := rand.New(rand.NewPCG(seed, 0))
		w := newWorld(t, seed%2 == 0, 600)
		def := tilemap.Def{Columns: 1 + rng.IntN(24), Rows: 1 + rng.IntN(24), CellSize: 0.05 + 4*rng.Float32(), Kinds: kindsOf(materials[1:]...)}
		type tile struct {
			form     tilemap.Cell
			material int
		}
		tiles := make([]tile, def.Columns*def.Rows)
		// Patches of one cell give the merging something to do.
		paint := func() (edits []tilemap.Edit) {
			brush := tile{tilemap.Cell(rng.IntN(int(lastForm) + 1)), rng.IntN(len(materials))}
			left, top, width := rng.IntN(def.Columns), rng.IntN(def.Rows), 1+rng.IntN(4)
			for n := range width * (1 + rng.IntN(4)) {
				column, row := (left+n%width)%def.Columns, (top+n/width)%def.Rows
				tiles[row*def.Columns+column] = brush
				edits = append(edits, tilemap.Edit{Column: column, Row: row, Cell: variant(brush.form, brush.material)})
			}
			return edits
		}
		cells := make([]tilemap.Cell, len(tiles))
		for range 80 {
			for _, e := range paint() {
				cells[e.Row*def.Columns+e.Column] = e.Cell
			}
		}
		m, err := tilemap.Create(w, geom.Pos{X: 1e6, Y: -3}, def, cells)
		check(t, err)
		for range 20 {
			check(t, m.Apply(paint()...))
		}
		saved := slices.Clone(tiles)
		frame := make([]byte, w.SnapshotSize())
		_, err = w.Snapshot(frame)
		check(t, err)
		check(t, m.Apply(paint()...))
		check(t, w.Restore(frame))
		if seed%3 == 0 {
			w, err = physics.NewWorldFromSnapshot(frame, physics.Options{})
			check(t, err)
			m, err = tilemap.Attach(w, m.Body(), def)
			check(t, err)
		}

		for i, want := range saved {
			column, row := i%def.Columns, i/def.Columns
			cell := variant(want.form, want.material)
			if got := m.At(column, row); got != cell {
				t.Fatalf("seed %d: column %d, row %d is %d, want %d", seed, column, row, got, cell)
			}
			// None of these points is on a side of any form.
			for n := range 64 {
				x, y := (float32(n%8)+0.5)/8, (float32(n/8)+0.4)/8
				found := w.OverlapPoint(m.Position(float32(column)+x, float32(row)+y), physics.Filter{}, nil)
				if len(found) > 1 || (len(found) == 1) != fills(want.form, x, y) {
					t.Fatalf("seed %d: (%v, %v) of the form %d is in %d shapes", seed, x, y, want.form, len(found))
				}
				for _, id := range found {
					shape, material := w.Shape(id), materials[want.material]
					if m.CellOf(id) != cell || shape.Friction() != material.Friction.Or(0.6) || shape.Restitution() != material.Restitution ||
						shape.ConveyorSpeed() != material.ConveyorSpeed || shape.UserData() != material.UserData || shape.Sensor() != material.Sensor ||
						shape.Filter().Category != max(material.Filter.Category, 1) || shape.OneWay() != (material.OneWay || want.form == tilemap.OneWay) {
						t.Fatalf("seed %d: a shape of cell %d is not made of %+v", seed, cell, material)
					}
				}
			}
		}
	}
}

func TestBlocksAndLedgesHaveTheShapesOfTheFirstRelease(t *testing.T) {
	eitherWayUp(t, func(t *testing.T, w *physics.World) {
		m := level(t, w, "##--", "###-")
		var got []geom.Core
		for id := range w.Shapes() {
			got = append(got, w.Shape(id).Geometry())
		}
		var want []geom.Core
		for _, b := range [][4]float32{{0, 0, 2, 2}, {2, 0, 4, 0.25}, {2, 1, 3, 2}, {3, 1, 4, 1.25}} {
			top, bottom := -w.Up().Y*b[1], -w.Up().Y*b[3]
			lo, hi := min(top, bottom), max(top, bottom)
			want = append(want, geom.Core{Count: 4, Points: [8]geom.Vec{{X: b[0], Y: lo}, {X: b[2], Y: lo}, {X: b[2], Y: hi}, {X: b[0], Y: hi}}})
		}
		if !slices.Equal(got, want) {
			t.Errorf("the shapes are %v, want %v", got, want)
		}
		if again, err := tilemap.Attach(w, m.Body(), tilemap.Def{Columns: 4, Rows: 2}); again != m {
			t.Errorf("Attach gives another map, and %v", err)
		}
	})
}

func TestCellsMergeOnlyWhereTheyMakeOneShape(t *testing.T) {
	kinds := kindsOf(physics.ShapeDef{OneWay: true, UserData: 1})
	for cell, want := range map[tilemap.Cell]int{
		tilemap.Solid: 1, tilemap.HalfBottom: 2, tilemap.HalfLeft: 3, tilemap.SlopeTopLeft: 6, variant(tilemap.Solid, 1): 2,
	} {
		w := newWorld(t, false, 8)
		_, err := tilemap.Create(w, geom.Pos{}, tilemap.Def{Columns: 3, Rows: 2, Kinds: kinds}, slices.Repeat([]tilemap.Cell{cell}, 6))
		if got := w.Counters().Shapes; got != want {
			t.Errorf("3 by 2 of cell %d give %d shapes and %v, want %d", cell, got, err, want)
		}
	}
}

func TestTheFarthestCellsOfTheLargestGridAreReadBack(t *testing.T) {
	for _, size := range []float32{tilemap.MinCellSize, 1.5} {
		w := newWorld(t, false, 8)
		m, err := tilemap.Create(w, geom.Pos{}, tilemap.Def{Columns: tilemap.MaxSide, Rows: tilemap.MaxSide, CellSize: size}, nil)
		check(t, err)
		const last = tilemap.MaxSide - 1
		for cell := range lastForm + 1 {
			check(t, m.Set(last, last, cell))
			if got := m.At(last, last); got != cell {
				t.Errorf("cell %d of %v m is read as %d", cell, size, got)
			}
		}
	}
}

func TestABuiltInCellTakesAMaterialOfItsOwn(t *testing.T) {
	w := newWorld(t, false, 8)
	kinds := &tilemap.Kinds{tilemap.OneWay: {Shape: physics.ShapeDef{UserData: 2}}}
	def := tilemap.Def{Columns: 2, Rows: 1, Shape: physics.ShapeDef{UserData: 1, OneWay: true}, Kinds: kinds}
	m, err := tilemap.Create(w, geom.Pos{}, def, []tilemap.Cell{tilemap.Solid, tilemap.Empty})
	check(t, err)
	*kinds = tilemap.Kinds{} // The map has its own copy.
	check(t, m.Set(1, 0, tilemap.OneWay))
	shapes := slices.Collect(w.Shapes())
	block, ledge := w.Shape(shapes[0]), w.Shape(shapes[1])
	if block.UserData() != 1 || block.OneWay() || ledge.UserData() != 2 || !ledge.OneWay() {
		t.Errorf("the block has %d and one-way %v, the ledge %d and %v", block.UserData(), block.OneWay(), ledge.UserData(), ledge.OneWay())
	}
	for id := range crate(t, w, geom.Pos{}, geom.Vec{}).Shapes() {
		if m.CellOf(id) != tilemap.Empty || m.CellOf(physics.ShapeID{}) != tilemap.Empty || (tilemap.Map{}).CellOf(id) != tilemap.Empty {
			t.Error("a shape that is not the map's has a cell")
		}
	}
}

func TestBadKindsAreRefusedByNumber(t *testing.T) {
	bouncy := physics.ShapeDef{Restitution: 1}
	for want, kinds := range map[string]*tilemap.Kinds{
		"Kinds[0] is Empty":          {tilemap.Empty: {Shape: bouncy}},
		"Kinds[1] is built in":       {tilemap.Solid: {Form: tilemap.HalfTop}},
		"Kinds[63] is reserved":      {tilemap.Custom - 1: {Form: tilemap.Solid}},
		"Kinds[64] has the Form 0":   {tilemap.Custom: {Shape: bouncy}},
		"Kinds[255] has the Form 64": {255: {Form: tilemap.Custom}},
		"cell 65: ":                  {65: {Form: tilemap.Solid, Shape: physics.ShapeDef{Restitution: -1}}},
		"cells 1 and 64":             {64: {Form: tilemap.Solid, Shape: physics.ShapeDef{Friction: physics.Some(0.6)}}},
	} {
		w := newWorld(t, false, 8)
		_, err := tilemap.Create(w, geom.Pos{}, tilemap.Def{Columns: 1, Rows: 1, Kinds: kinds}, nil)
		if !errors.Is(err, physics.ErrInvalid) || !strings.Contains(err.Error(), want) || w.Counters().Bodies != 0 {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
