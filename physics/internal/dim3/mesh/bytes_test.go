package mesh

import (
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/internal/core/fault"
)

func readerOf(s *Surface) func([]byte) (*Surface, error) {
	if s.IsHeightField() {
		return ReadHeightField
	}
	return Read
}

func TestBytesGiveBackTheSameSurface(t *testing.T) {
	room := mustMesh(t, seamedRoom(rand.New(rand.NewPCG(12, 12)), vec(5, 6, 7).Wide()))
	for _, s := range append(sampleSurfaces(t), namedSurface{"room", room}) {
		stored := slices.Clone(s.Bytes())
		read, err := readerOf(s.Surface)(stored)
		clear(stored)
		if err != nil || !reflect.DeepEqual(read, s.Surface) || read.Memory() != s.Memory() {
			t.Errorf("%s comes back as another, or %v", s.name, err)
		}
	}
}

func squareDef() Def {
	return Def{
		Vertices:          []Vec{{}, {Z: 1}, {X: 1}, {X: 1, Z: 1}},
		Indices:           []uint32{0, 1, 2, 3, 2, 1},
		Materials:         []Material{{0.5, 0}, {1, 1}},
		TriangleMaterials: []uint8{0, 1},
	}
}

func stripDef() HeightFieldDef {
	return HeightFieldDef{
		Heights:       make([]float32, 10),
		Columns:       5,
		CellSize:      1,
		Materials:     []Material{{0.5, 0}, {1, 1}},
		CellMaterials: []uint8{0, 1, 0, 0},
		Holes:         []bool{true, false, false, false},
	}
}

var nan = float32(math.NaN())

func wantRefusal(t *testing.T, err, kind error, text string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), text) {
		t.Errorf("the error is %v, want %v with %q", err, kind, text)
	}
}

func TestBadMeshesAreRefusedByName(t *testing.T) {
	for _, c := range []struct {
		spoil func(*Def)
		kind  error
		text  string
	}{
		{func(d *Def) { *d = Def{} }, fault.ErrInvalid, "0 indices"},
		{func(d *Def) { d.Indices = d.Indices[:5] }, fault.ErrInvalid, "5 indices"},
		{func(d *Def) { d.Indices[4] = 4 }, fault.ErrInvalid, "triangle 1 has vertex 4"},
		{func(d *Def) { d.Indices[4] = math.MaxUint32 }, fault.ErrInvalid, "vertex 4294967295"},
		{func(d *Def) { clear(d.Vertices) }, fault.ErrInvalid, "none of the 2 triangles has an area"},
		{func(d *Def) { d.Vertices[2].Y = nan }, fault.ErrInvalid, "vertex 2, {1 NaN 0}"},
		{func(d *Def) { d.Vertices[2].Y = -2e5 }, fault.ErrLimit, "vertex 2, {1 -200000 0}"},
		{func(d *Def) { d.TriangleMaterials = []uint8{0} }, fault.ErrInvalid, "2 triangles, and materials for 1"},
		{func(d *Def) { d.TriangleMaterials[1] = 2 }, fault.ErrInvalid, "triangle 1 has material 2"},
		{func(d *Def) { d.Materials = make([]Material, 257) }, fault.ErrLimit, "257 materials"},
		{func(d *Def) { d.Materials[1].Friction = -1 }, fault.ErrInvalid, "material 1: friction -1"},
		{func(d *Def) { d.Materials[1].Friction = 1001 }, fault.ErrLimit, "material 1: friction 1001"},
		{func(d *Def) { d.Materials[1].Restitution = 1.5 }, fault.ErrInvalid, "restitution 1.5"},
		{func(d *Def) {
			d.Vertices[0].X = 1e6
			d.Materials[1].Restitution = nan
		}, fault.ErrInvalid, "restitution NaN"},
	} {
		def := squareDef()
		c.spoil(&def)
		_, err := New(def)
		wantRefusal(t, err, c.kind, c.text)
	}
}

func TestBadHeightFieldsAreRefusedByName(t *testing.T) {
	for _, c := range []struct {
		spoil func(*HeightFieldDef)
		kind  error
		text  string
	}{
		{func(d *HeightFieldDef) { d.Columns = 0 }, fault.ErrInvalid, "10 heights in 0 columns"},
		{func(d *HeightFieldDef) { d.Columns = 4 }, fault.ErrInvalid, "not a whole grid"},
		{func(d *HeightFieldDef) { d.Columns = 10 }, fault.ErrInvalid, "not a whole grid"},
		{func(d *HeightFieldDef) { d.CellSize = 0 }, fault.ErrInvalid, "cell size 0"},
		{func(d *HeightFieldDef) { d.CellSize = nan }, fault.ErrInvalid, "cell size NaN"},
		{func(d *HeightFieldDef) { d.CellSize = 0.0009 }, fault.ErrLimit, "cell size 0.0009"},
		{func(d *HeightFieldDef) { d.CellSize = 25001 }, fault.ErrLimit, "4 cells of size 25001"},
		{func(d *HeightFieldDef) { d.Heights[7] = nan }, fault.ErrInvalid, "height 7"},
		{func(d *HeightFieldDef) { d.Heights[7] = 2e5 }, fault.ErrLimit, "height 7"},
		{func(d *HeightFieldDef) { d.Holes = make([]bool, 10) }, fault.ErrInvalid, "4 cells, and the list of holes has 10"},
		{func(d *HeightFieldDef) { d.CellMaterials[3] = 9 }, fault.ErrInvalid, "cell 3 has material 9"},
		{func(d *HeightFieldDef) {
			*d = HeightFieldDef{Heights: make([]float32, 2*4098), Columns: 2, CellSize: 1}
		}, fault.ErrLimit, "2 × 4098 samples"},
	} {
		def := stripDef()
		c.spoil(&def)
		_, err := NewHeightField(def)
		wantRefusal(t, err, c.kind, c.text)
	}
}

func TestTheLongestHeightFieldFindsEachOfItsCells(t *testing.T) {
	s := mustField(t, HeightFieldDef{Heights: make([]float32, 2*MaxSamples), Columns: MaxSamples, CellSize: 24.414})
	for column := 1; column < MaxSamples-1; column++ {
		p := s.Vertex(uint32(column))
		_, hit, found := s.RayCast(vec(p.X, 1, 0), Vec{Y: -2})
		if touched := queried(s, Box{p, p}); len(touched) != 4 || !found || hit != touched[0] {
			t.Fatalf("at column %d it finds %v, and hits %v", column, touched, hit)
		}
	}
}

func TestBytesThatNoDefCouldGiveAreRefused(t *testing.T) {
	square := mustMesh(t, squareDef()) // words: 5 of header, 4 of materials, 12 of vertices, 6 of indices
	strip := mustField(t, stripDef())  // words: 6 of header, 4 of materials, 10 of heights, 1 of cells' materials
	word := func(s *Surface, i int, value uint32) []byte {
		b := slices.Clone(s.Bytes())
		binary.LittleEndian.PutUint32(b[4*i:], value)
		return b
	}
	lastByte := func(s *Surface, value byte) []byte { return append(slices.Clone(s.Bytes()[:len(s.Bytes())-1]), value) }
	const negativeZero = 1 << 31
	for _, c := range []struct {
		like  *Surface
		bytes []byte
		text  string
	}{
		{square, word(square, 1, 7), "7 vertices is outside 3 to 6"},
		{square, word(square, 2, MaxTriangles+1), "outside 1 to 16777216"},
		{square, word(square, 2, MaxTriangles), "header calls for"},
		{square, word(square, 3, math.MaxUint32), "materials are above"},
		{square, word(square, 4, 3), "flags 0x2"},
		{square, word(square, 5, math.Float32bits(-1)), "friction -1"},
		{square, word(square, 6, negativeZero), "negative zero"},
		{square, word(square, 9, negativeZero), "negative zero"},
		{square, word(square, 9, math.Float32bits(nan)), "vertex 0"},
		{square, word(square, 18, 0), "vertex 3 repeats vertex 1"},
		{square, word(square, 21, 1), "before any has had vertex 0"},
		{square, word(square, 24, 0), "no triangle has vertex 3"},
		{square, word(square, 26, 4), "there are only 4"},
		{square, lastByte(square, 0), "though all are 0"},
		{square, lastByte(square, 2), "has material 2"},
		{strip, word(strip, 1, 1), "outside 2 to 4097"},
		{strip, word(strip, 2, math.MaxUint32), "outside 2 to 4097"},
		{strip, word(strip, 3, 0), "cell size 0"},
		{strip, word(strip, 5, 7), "flags 0x4"},
		{strip, word(strip, 12, math.Float32bits(1e6)), "height 2"},
		{strip, word(strip, 12, negativeZero), "negative zero"},
		{strip, word(strip, 20, 0), "though all are 0"},
		{strip, lastByte(strip, 0), "though there are none"},
		{strip, lastByte(strip, 0x11), "past the last cell"},
	} {
		if _, err := readerOf(c.like)(c.bytes); err == nil || !strings.Contains(err.Error(), c.text) {
			t.Errorf("the error is %v, want %q", err, c.text)
		}
	}
}
