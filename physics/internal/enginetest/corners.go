package enginetest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fpflags"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// extremeOf draws the bits of an end of a float's range, or of a value that is very small, or of an everyday one.
func extremeOf(f *schema.Field, random *rand.Rand) uint64 {
	values := []float64{f.Range.Min, f.Range.Max, 0, 1e-30, 1e-45, 1, -1}
	x := values[random.IntN(len(values))]
	if x < f.Range.Min || x > f.Range.Max {
		x = f.Range.Max
	}
	return schema.BitsOf(f.Kind, x)
}

// CheckFieldsAtTheirEnds steps snapshots of some worlds in which many fields are at the ends of their ranges.
// Calls cannot reach every state that a snapshot may hold: impulses and manifolds are taken on trust, within their ranges.
func CheckFieldsAtTheirEnds(t *testing.T, subject Subject, worlds []physics.AnyWorld, trials uint64) {
	s := suite{T: t, Subject: subject}
	var accepted uint64
	for seed := range trials {
		random := rand.New(rand.NewPCG(seed, 2))
		w := s.adopt(worlds[seed%uint64(len(worlds))], 0).clone()
		changes := w.pushFieldsToTheirEnds(random)
		accepted += uint64(len(changes))
		size := []float32{physics.MinTimeStep, physics.MaxTimeStep}[random.IntN(2)]
		count := []int{1, physics.MaxSubsteps}[random.IntN(2)]
		raised := fpflags.During(func() { _ = w.Step(size, count) }) // it may run out of room
		if err := w.Validate(); raised != "" || err != nil {
			t.Fatalf("seed %d: a step of %v s in %d raises %q, and leaves %v, with %v", seed, size, count, raised, err, changes)
		}
		w.checkStepsLike(fmt.Sprint("seed ", seed), w.clone().core)
	}
	if accepted < 20*trials {
		t.Errorf("only %d changes were accepted", accepted)
	}
}

// pushFieldsToTheirEnds restores the world's own snapshot with one field changed after another. It
// keeps and returns the changes that are accepted.
func (w world) pushFieldsToTheirEnds(random *rand.Rand) (changes []string) {
	data := w.snapshot()
	tables := RowsIn(w.AnyWorld, data)
	for range 300 {
		i := random.IntN(len(tables))
		table := &w.core.Spec.Model.Tables[i]
		f := &table.Layout.Fields[random.IntN(len(table.Layout.Fields))]
		if len(tables[i]) == 0 || !isFloat(f) {
			continue
		}
		size := table.Layout.Size
		row := random.IntN(len(tables[i]) / size)
		record := tables[i][row*size:][:size]
		original := slices.Clone(record)
		bits := extremeOf(f, random)
		f.Store(record, bits)
		if w.Restore(Resealed(data)) != nil {
			copy(record, original)
			continue
		}
		changes = append(changes, fmt.Sprintf("%s[%d].%s=%g", table.Name, row, f.Name, schema.Number(f.Kind, bits)))
	}
	return changes
}
