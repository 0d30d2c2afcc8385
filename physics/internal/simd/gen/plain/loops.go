package plain

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/retrace/retrace/physics/internal/simd/gen/gofile"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// This file writes the loops of each shape of kernel. In all of them, l is the lane.

const eachLane = "for l := range simd.Width"

// block writes a statement with braces. The variables that its body declares end with it.
func (w *writer) block(header string, body func()) {
	outer := maps.Clone(w.text)
	w.Line("%s {", header)
	body()
	w.Line("}")
	w.text = outer
}

// effects returns the kernel's effects of some kinds.
func (w *writer) effects(ops ...lang.Op) []*lang.Value {
	return slices.DeleteFunc(w.program.Effects(), func(v *lang.Value) bool { return !slices.Contains(ops, v.Op) })
}

// hoist reads the values of one kind that some roots need, ahead of a loop that does not change them.
func (w *writer) hoist(op lang.Op, roots ...*lang.Value) {
	for _, v := range w.program.Needed(roots...) {
		if v.Op == op {
			w.write(v)
		}
	}
}

func (w *writer) writeBatchLoops() {
	w.block("for i := lo; i < hi; i++", func() {
		w.Line("b := &e.%s[i]", w.program.Batches)
		w.block(fmt.Sprintf("for l := 0; l < simd.Width && b.%s[l] >= 0; l++", w.program.Indices), func() {
			w.write(w.program.Values...)
		})
	})
}

func (w *writer) writeScanLoops() {
	w.block("for pass := range passes", func() {
		w.block("for i := range pattern", func() {
			w.Line("b := &pattern[i]")
			w.Line("words := (*[4 * simd.Width]byte)(data)")
			w.block(eachLane, func() { w.write(w.program.Values...) })
			w.Line("data = data[len(words):]")
		})
	})
	w.Line("return passes")
}

func (w *writer) writeBlock() {
	if extremes := w.effects(lang.StoreLeast, lang.StoreGreatest); len(extremes) > 0 {
		w.writeExtremes(extremes)
	}
	if len(w.effects(lang.Store)) > 0 {
		w.writeStoringBlock()
		return
	}
	if w.program.ResultBytes == 0 {
		return
	}
	result := gofile.Result(w.program)
	w.Line("var result %v", result)
	for _, v := range w.effects(lang.ReturnBits) {
		w.block("", func() {
			w.writeMask(v.Args[0])
			w.Line("result |= %v(mask) << %d", result, 8*v.Index)
		})
	}
	w.Line("return result")
}

// writeStoringBlock writes a block kernel that stores. It goes through the lanes only once, since a store may
// change what the kernel has read.
func (w *writer) writeStoringBlock() {
	result := gofile.Result(w.program)
	if result != nil {
		w.Line("var result %v", result)
	}
	effects := w.effects(lang.Store, lang.ReturnBits)
	w.hoist(lang.Param, effects...)
	w.block(eachLane, func() {
		for _, v := range w.program.Needed(effects...) {
			if v.Op == lang.ReturnBits {
				w.Line("result |= %v(simd.Bit(%s)) << (%d + l)", result, w.text[v.Args[0]], 8*v.Index)
			} else {
				w.write(v)
			}
		}
	})
	if result != nil {
		w.Line("return result")
	}
}

func (w *writer) writeExtremes(extremes []*lang.Value) {
	kinds := map[lang.Op]struct {
		start   int32
		combine string
	}{
		lang.StoreLeast:    {math.MaxInt32, "min"},
		lang.StoreGreatest: {math.MinInt32, "max"},
	}
	for i, v := range extremes {
		w.Line("extreme%d := int32(%d)", i, kinds[v.Op].start)
	}
	w.block(eachLane, func() {
		for i, v := range extremes {
			w.Line("extreme%[1]d = %[2]s(extreme%[1]d, %[3]s)", i, kinds[v.Op].combine, w.compute(v.Args[0]))
		}
	})
	for i, v := range extremes {
		w.Line("%s = extreme%d", w.field(v), i)
	}
}

// writeMask declares mask, with a bit for each lane in which a condition holds.
func (w *writer) writeMask(condition *lang.Value) {
	if condition.Op != lang.And {
		w.hoist(lang.Param, condition)
		w.Line("var mask uint")
		w.block(eachLane, func() { w.Line("mask |= %s << l", w.bit(condition)) })
		return
	}
	w.writeMask(condition.Args[0])
	w.block(eachBit("mask"), func() {
		w.Line(laneOfBit)
		w.Line("mask &^= (%s ^ 1) << l", w.bit(condition.Args[1]))
	})
}

// eachBit returns the header of a loop over the bits that are set in a mask. Its body begins with laneOfBit.
func eachBit(mask string) string {
	return fmt.Sprintf("for rest := %s; rest != 0; rest &= rest - 1", mask)
}

// The remainder changes nothing, and spares the bounds checks.
const laneOfBit = "l := uint(bits.TrailingZeros(rest)) %% simd.Width"

func (w *writer) writeNeighborLoops() {
	sums := w.effects(lang.Sum)
	w.Line("next := 0")
	w.block("for particle := first; particle < end; particle++", func() {
		w.hoist(lang.Own, w.program.Effects()...)
		w.Line("var sums [%d][simd.Width]float32", len(sums))
		w.block("for isLast := false; !isLast; next++", func() {
			w.Line("isLast = windows[next]&simd.LastWindow != 0")
			w.Line("from, to := windows[next].Bounds()")
			w.writeLanesToSum()
			w.block(eachBit("mask"), func() {
				w.Line(laneOfBit)
				w.writeOther(sums...)
				for i, v := range sums {
					w.Line("sums[%d][l] += %s", i, w.compute(v.Args[0]))
				}
			})
		})
		for i, v := range sums {
			w.Line("%s = simd.SumLanes(&sums[%d])", selector(w.entry(v, "particle"), v.Fields[0].Path), i)
		}
	})
}

// writeLanesToSum declares mask, with a bit for each lane of the window that is not skipped. They are
// found in a loop of their own, since a branch for each lane would often be mispredicted.
func (w *writer) writeLanesToSum() {
	w.Line("mask := uint(1)<<uint(to-from) - 1")
	for _, skip := range w.effects(lang.SkipUnless) {
		w.block("for l := range uint(to - from)", func() {
			w.writeOther(skip)
			w.Line("mask &^= (%s ^ 1) << (l %% simd.Width)", w.bit(skip.Args[0]))
		})
	}
}

// writeOther declares other, the lane's neighbor, if some effects need it.
func (w *writer) writeOther(effects ...*lang.Value) {
	if slices.ContainsFunc(w.program.Needed(effects...), func(v *lang.Value) bool { return v.Op == lang.Other }) {
		w.Line("other := from + int(l)")
	}
}
