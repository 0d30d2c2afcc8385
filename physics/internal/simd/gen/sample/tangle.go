package sample

import (
	"fmt"
	"math/rand/v2"

	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
	"github.com/retrace/retrace/physics/internal/simd/sample/layout"
)

// tangle is random arithmetic that tests the allocator. It keeps more values alive than there are
// registers, and overwrites fields whose old values it still needs.
func tangle(p *lang.Program) {
	const rounds = 30
	r := rand.New(rand.NewPCG(1, 2))
	var shape layout.Tangle
	floats := newPile(p, r, "Floats", len(shape.Floats))
	doubles := newPile(p, r, "Doubles", len(shape.Doubles))
	for round := range rounds {
		floats.mix(floats.pick().Plus(floats.pick()))
		floats.mix(floats.pick().Times(floats.pick().Clamp(layout.Bound)))
		floats.mix(floats.pick().Below(floats.pick()).Choose(floats.pick(), p.Param("Scale")))
		if round%3 == 0 {
			doubles.mix(floats.pick().Widen().AtLeast(doubles.pick()))
			floats.mix(floats.pick().Below(floats.pick()).Choose(doubles.pick(), doubles.pick()).Narrow())
			doubles.overwriteAny()
		}
		floats.overwriteAny()
	}
	floats.finish()
	doubles.finish()
}

// pile is a live value for each element of an array in the batch.
type pile struct {
	p      *lang.Program
	r      *rand.Rand
	array  string
	values []*lang.Value
}

func newPile(p *lang.Program, r *rand.Rand, array string, size int) *pile {
	h := &pile{p: p, r: r, array: array}
	for i := range size {
		h.values = append(h.values, p.Load(h.field(i)))
	}
	return h
}

func (h *pile) field(i int) string { return fmt.Sprintf("%s[%d]", h.array, i) }

func (h *pile) pick() *lang.Value { return h.values[h.r.IntN(len(h.values))] }

// mix subtracts v from one of the values, so that v has an effect on the result.
func (h *pile) mix(v *lang.Value) {
	i := h.r.IntN(len(h.values))
	h.values[i] = h.values[i].Minus(v)
}

func (h *pile) overwriteAny() { h.p.Store(h.field(h.r.IntN(len(h.values))), h.pick()) }

// finish adds each value to what its field holds by now.
func (h *pile) finish() {
	for i, v := range h.values {
		h.p.Store(h.field(i), h.p.Load(h.field(i)).Plus(v))
	}
}
