package sample

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/internal/simd"
	"github.com/retrace/retrace/physics/internal/simd/sample/layout"
)

// randomMoves returns rows, and batches that use each row once. A third of the indices are read-only.
func randomMoves(batches int) *layout.Env {
	r := rand.New(rand.NewPCG(3, 4))
	coordinates := slices.DeleteFunc(floats[float64](), func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
	coordinate := func() float64 { return coordinates[r.IntN(len(coordinates))] }
	e := &layout.Env{Moves: make([]layout.Move, batches)}
	rows := r.Perm(2 * batches * simd.Width)
	for range rows {
		e.ShortRows = append(e.ShortRows, layout.ShortRow{Vector: layout.Vec3{X: r.Float32(), Y: r.Float32(), Z: r.Float32()}})
		e.LongRows = append(e.LongRows, layout.LongRow{
			Position: layout.Position{X: coordinate(), Y: coordinate(), Z: coordinate()},
			Four:     [4]float32{r.Float32(), r.Float32(), r.Float32(), r.Float32()},
			Tag:      int32(r.Uint32()),
			Count:    int32(r.Uint32()),
			Last:     [2]float32{r.Float32(), r.Float32()},
		})
	}
	index := func(i int) int32 { return int32(rows[i]) | pick[int32](r.IntN(3) == 0, simd.ReadOnly, 0) }
	for i := range len(rows) / 2 {
		batch, lane := &e.Moves[i/simd.Width], i%simd.Width
		batch.From[lane] = index(2 * i)
		batch.To[lane] = index(2*i + 1)
	}
	return e
}

func TestRowsAreReadAndWrittenByLaneUnlessTheyAreReadOnly(t *testing.T) {
	const batches = 40
	want := randomMoves(batches)
	for _, move := range want.Moves {
		for l, to := range move.To {
			if to >= 0 {
				from := move.From[l] &^ simd.ReadOnly
				position := want.LongRows[to].Position
				want.ShortRows[to] = want.ShortRows[from]
				want.LongRows[to] = want.LongRows[from]
				want.LongRows[to].Position = position
			}
		}
	}
	eachVersion(t, func(t *testing.T, kernels *Set) {
		e := randomMoves(batches)
		kernels.MoveRows(e, 0, batches)
		for i := range e.LongRows {
			if e.ShortRows[i] != want.ShortRows[i] || e.LongRows[i] != want.LongRows[i] {
				t.Fatalf("the rows %d are %v and %v, want %v and %v", i, e.ShortRows[i], e.LongRows[i], want.ShortRows[i], want.LongRows[i])
			}
		}
	})
}

func TestAnOffsetIsTheDifferenceHeldToItsBound(t *testing.T) {
	eachVersion(t, func(t *testing.T, kernels *Set) {
		check := func(got float32, from, to float64) {
			half := float64(to/2) - float64(from/2)
			expect(t, "Offset", got, float32(max(-layout.MaxOffset, min(2*half, layout.MaxOffset))), from, to)
		}
		e := randomMoves(200)
		kernels.MoveRows(e, 0, len(e.Moves))
		for _, move := range e.Moves {
			for l := range simd.Width {
				from := e.LongRows[move.From[l]&^simd.ReadOnly].Position
				to := e.LongRows[move.To[l]&^simd.ReadOnly].Position
				check(move.Offset.X[l], from.X, to.X)
				check(move.Offset.Y[l], from.Y, to.Y)
				check(move.Offset.Z[l], from.Z, to.Z)
			}
		}
	})
}
