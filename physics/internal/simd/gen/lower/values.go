package lower

import (
	"math"
	"slices"

	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
	"github.com/retrace/retrace/physics/internal/simd/gen/regalloc"
)

// vectors is the vectors of one value: two for a float64, one for each field of a gather, and
// otherwise one.
type vectors = []*regalloc.Vector

// lowering turns the values of one batch into steps.
type lowering struct {
	*Body
	batch   int // how many batches it is after the running one
	vectors map[*lang.Value]vectors
	wide    map[*lang.Value]vectors // conditions with lanes of 64 bits, as far as they have been needed
}

func newLowering(b *Body, batch int) *lowering {
	return &lowering{Body: b, batch: batch, vectors: map[*lang.Value]vectors{}, wide: map[*lang.Value]vectors{}}
}

// lower appends the steps of one value.
func (l *lowering) lower(v *lang.Value) vectors {
	if v.IsEffect() {
		l.lowerEffect(v)
		return nil
	}
	switch v.Op {
	case lang.Constant:
		return l.constant(v.Type, v.Number)
	case lang.Param:
		return vectors{l.broadcast(l.field(v, 0))}
	case lang.Load:
		if v.Type == lang.Float64 {
			return vectors{l.load(l.field(v, 0)), l.load(l.field(v, 1))}
		}
		return vectors{l.load(l.field(v, 0))}
	case lang.Gather:
		return l.gather(v)
	case lang.Offset:
		return l.offset(v)
	case lang.Pick:
		return vectors{l.vectors[v.Args[0]][v.Index]}
	case lang.Own:
		return vectors{l.broadcast(l.entry(OwnEntry, v))}
	case lang.Other:
		return vectors{l.load(l.entry(OtherEntries, v))}
	case lang.Word:
		return vectors{l.load(regalloc.Memory{Area: Data})}
	case lang.Presence:
		return vectors{l.machine.Presence()}
	default:
		return l.lowerArithmetic(v)
	}
}

func (l *lowering) lowerArithmetic(v *lang.Value) vectors {
	m := l.machine
	first := l.vectors[v.Args[0]]
	switch {
	case v.Op == lang.Bits:
		return first
	case v.Op == lang.Widen:
		return m.Widen(lang.Float32, first[0])
	case v.Op == lang.Narrow:
		return vectors{m.Narrow(lang.Float32, first[0], first[1])}
	case v.Op == lang.ReadOnlyIf:
		mark := m.Apply(lang.And, lang.Condition, l.arg(v, 1), l.Constant(Repeat32(1<<31)))
		return vectors{m.Apply(lang.Or, lang.Condition, first[0], mark)}
	case v.Op == lang.And && v.Args[0].Op == lang.Not:
		return vectors{m.Unless(l.arg(v, 1), l.arg(v.Args[0], 0))}
	case v.Operand == lang.Float64:
		return l.applyWide(v)
	}
	args := make(vectors, len(v.Args))
	for i := range args {
		args[i] = l.arg(v, i)
	}
	return vectors{m.Apply(v.Op, v.Operand, args...)}
}

// applyWide does an operation on each of the two vectors of a float64.
func (l *lowering) applyWide(v *lang.Value) vectors {
	results := make(vectors, 2)
	for part := range results {
		args := make(vectors, len(v.Args))
		for i, arg := range v.Args {
			args[i] = l.widened(arg)[part]
		}
		results[part] = l.machine.Apply(v.Op, v.Operand, args...)
	}
	if v.Type == lang.Condition {
		l.wide[v] = results
		return vectors{l.machine.Narrow(lang.Condition, results[0], results[1])}
	}
	return results
}

// widened returns the two vectors of a float64, or of a condition that chooses between such.
func (l *lowering) widened(v *lang.Value) vectors {
	if v.Type != lang.Condition {
		return l.vectors[v]
	}
	if l.wide[v] == nil {
		l.wide[v] = l.machine.Widen(lang.Condition, l.vectors[v][0])
	}
	return l.wide[v]
}

func (l *lowering) lowerEffect(v *lang.Value) {
	switch v.Op {
	case lang.Store:
		for part, vector := range l.vectors[v.Args[0]] {
			l.store(vector, l.field(v, part))
		}
	case lang.StoreBits:
		l.machine.StoreBits(l.arg(v, 0), l.field(v, 0))
	case lang.Scatter:
		l.scatter(v)
	case lang.StoreLeast, lang.StoreGreatest:
		l.Compute(regalloc.Step{Held: vectors{l.arg(v, 0)}, Scratch: true, Emit: func(at regalloc.Places) {
			l.machine.Fold(v.Op, at.Held[0], at.Result, l.field(v, 0))
		}})
	case lang.ReturnBits:
		l.machine.ReturnBits(l.arg(v, 0), v.Index)
	case lang.Sum:
		sum := &total{to: l.entry(OwnEntry, v)}
		sum.to.Offset = v.Fields[0].Offset
		l.totals = append(l.totals, sum)
		l.accumulate(lang.Plus, l.arg(v, 0), sum)
	case lang.RequireAtMost, lang.RequireBytesAtMost:
		l.accumulate(lang.Or, l.machine.Apply(v.Op, v.Operand, l.arg(v, 0), l.arg(v, 1)), l.totals[0])
	case lang.SkipUnless: // every lane is run
	default:
		panic("no steps are known for " + v.Op)
	}
}

func (l *lowering) accumulate(op lang.Op, term *regalloc.Vector, t *total) {
	l.Do(regalloc.Step{Held: vectors{term}, Emit: func(at regalloc.Places) {
		l.machine.Accumulate(op, at.Held[0], t.register)
	}})
}

// arg returns the vector of an argument that has only one.
func (l *lowering) arg(v *lang.Value, i int) *regalloc.Vector { return l.vectors[v.Args[i]][0] }

func (l *lowering) constant(t lang.Type, x float64) vectors {
	switch t {
	case lang.Float64:
		half := l.Constant(Repeat64(math.Float64bits(x)))
		return vectors{half, half}
	case lang.Int32:
		return vectors{l.Constant(Repeat32(uint32(int32(x))))}
	default:
		return vectors{l.Constant(Repeat32(math.Float32bits(float32(x))))}
	}
}

// field returns the place of the first or the second vector of the field that v reads or writes.
func (l *lowering) field(v *lang.Value, part int) regalloc.Memory {
	field := v.Fields[0]
	offset := field.Offset + part*regalloc.VectorSize
	if field.Argument == lang.InElement {
		return regalloc.Memory{Area: Batch, Offset: l.batch*int(l.program.Element().Size()) + offset}
	}
	return regalloc.Memory{Area: Argument, Which: field.Argument, Offset: offset}
}

// entry returns a place in the array that v reads or writes.
func (l *lowering) entry(area regalloc.Area, v *lang.Value) regalloc.Memory {
	return regalloc.Memory{Area: area, Which: slices.Index(l.program.Tables(), v.Table)}
}
