package neon

import (
	"github.com/retrace/retrace/physics/internal/simd"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
	"github.com/retrace/retrace/physics/internal/simd/gen/lower"
	"github.com/retrace/retrace/physics/internal/simd/gen/regalloc"
)

// This file implements lower.Operations, but for those on rows.

// halves is the order in which a step works. The high half goes first, because a result may take the
// pair of a uniform input, whose only copy is in the low register.
var halves = [...]int{high, low}

// byHalves appends a step that does the same for each half of some vectors.
func (m *machine) byHalves(write func(result quad, inputs []quad), args ...*regalloc.Vector) *regalloc.Vector {
	return m.body.Compute(regalloc.Step{Held: args, Emit: func(at regalloc.Places) {
		for _, which := range halves {
			inputs := make([]quad, len(args))
			for i, register := range at.Held {
				inputs[i] = half(register, which)
			}
			write(half(at.Result, which), inputs)
		}
	}})
}

// simple appends a step with one instruction for each half.
func (m *machine) simple(o opcode, args ...*regalloc.Vector) *regalloc.Vector {
	return m.byHalves(func(result quad, inputs []quad) { m.encode(o, append([]quad{result}, inputs...)...) }, args...)
}

// opcodes has the operations that are one instruction, with their arguments in order.
var opcodes = map[lang.Type]map[lang.Op]opcode{
	lang.Float32: {
		lang.Plus: fadd, lang.Minus: fsub, lang.Times: fmul, lang.Over: fdiv,
		lang.Sqrt: fsqrt, lang.Abs: fabs, lang.Negate: fneg,
	},
	lang.Float64: {
		lang.Plus: fadd.double(), lang.Minus: fsub.double(), lang.Times: fmul.double(), lang.Over: fdiv.double(),
		lang.Sqrt: fsqrt.double(), lang.Abs: fabs.double(), lang.Negate: fneg.double(),
	},
	lang.Int32: {
		lang.Plus: add, lang.Minus: sub, lang.AtMost: smin, lang.AtLeast: smax,
		lang.ToFloat: scvtf, lang.IsReadOnly: cmltZero,
	},
	lang.Uint32:    {lang.Mask: and, lang.RequireAtMost: uqsub, lang.RequireBytesAtMost: uqsubBytes},
	lang.Condition: {lang.And: and, lang.Or: orr, lang.Not: not},
}

// greaterThan compares each type of number.
var greaterThan = map[lang.Type]opcode{lang.Float32: fcmgt, lang.Float64: fcmgt.double(), lang.Int32: cmgt}

func (m *machine) Apply(op lang.Op, t lang.Type, args ...*regalloc.Vector) *regalloc.Vector {
	if o, ok := opcodes[t][op]; ok {
		return m.simple(o, args...)
	}
	switch op {
	case lang.Below:
		return m.simple(greaterThan[t], args[1], args[0])
	case lang.AtMost, lang.AtLeast:
		return m.byHalves(func(result quad, in []quad) { m.writeExtreme(op, t, result, in[0], in[1]) }, args...)
	case lang.Choose:
		return m.byHalves(func(result quad, in []quad) { m.writeChoice(result, in[0], in[1], in[2]) }, args...)
	default:
		panic("no NEON is known for " + op)
	}
}

// writeExtreme does AtMost or AtLeast on floats, by a comparison and a choice. FMIN and FMAX would
// order the two zeros, and would pass on a NaN from either side.
func (m *machine) writeExtreme(op lang.Op, t lang.Type, result, a, b quad) {
	takesA := result
	if result == a || result == b {
		takesA = spare
	}
	if op == lang.AtMost {
		m.encode(greaterThan[t], takesA, b, a)
	} else {
		m.encode(greaterThan[t], takesA, a, b)
	}
	m.writeChoice(result, takesA, a, b)
}

// writeChoice does Choose. Each instruction for that overwrites one of the three inputs.
func (m *machine) writeChoice(result, condition, yes, no quad) {
	switch result {
	case condition:
		m.encode(bsl, result, yes, no)
	case yes:
		m.encode(bif, result, no, condition)
	case no:
		m.encode(bit, result, yes, condition)
	default:
		m.encode(orr, result, condition, condition)
		m.encode(bsl, result, yes, no)
	}
}

func (m *machine) Unless(a, b *regalloc.Vector) *regalloc.Vector { return m.simple(bic, a, b) }

func (m *machine) Widen(t lang.Type, v *regalloc.Vector) []*regalloc.Vector {
	widen := func(which int) *regalloc.Vector {
		return m.body.Compute(regalloc.Step{Held: []*regalloc.Vector{v}, Distinct: true, Emit: func(at regalloc.Places) {
			from := half(at.Held[0], which)
			if t == lang.Condition {
				m.encode(zip1, half(at.Result, low), from, from)
				m.encode(zip2, half(at.Result, high), from, from)
			} else {
				m.encode(fcvtl, half(at.Result, low), from)
				m.encode(fcvtl2, half(at.Result, high), from)
			}
		}})
	}
	return []*regalloc.Vector{widen(low), widen(high)}
}

func (m *machine) Narrow(t lang.Type, front, back *regalloc.Vector) *regalloc.Vector {
	return m.body.Compute(regalloc.Step{Held: []*regalloc.Vector{front, back}, Distinct: true, Emit: func(at regalloc.Places) {
		for which, from := range at.Held {
			to := half(at.Result, which)
			if t == lang.Condition {
				m.encode(uzp1, to, half(from, low), half(from, high))
			} else {
				m.encode(fcvtn, to, half(from, low))
				m.encode(fcvtn2, to, half(from, high))
			}
		}
	}})
}

var shuffles = map[lower.Pattern]opcode{lower.FirstPairs: zip1Pairs, lower.LastPairs: zip2Pairs, lower.Evens: uzp1, lower.Odds: uzp2}

func (m *machine) Shuffle(pattern lower.Pattern, a, b *regalloc.Vector) *regalloc.Vector {
	return m.simple(shuffles[pattern], a, b)
}

func (m *machine) Presence() *regalloc.Vector {
	return m.body.Compute(regalloc.Step{Emit: func(at regalloc.Places) {
		m.line("AND $%d, %s, %s", simd.Width-1, windowRegister, indexRegister)
		m.addProduct(presenceRegister, indexRegister, regalloc.VectorSize, scratchRegister)
		m.line("FLDPQ (%s), (F%d, F%d)", scratchRegister, half(at.Result, low), half(at.Result, high))
	}})
}

// laneBits has 1<<i in halfword i of each half.
var laneBits = lower.Bits{0x0002_0001, 0x0008_0004, 0x0020_0010, 0x0080_0040, 0x0002_0001, 0x0008_0004, 0x0020_0010, 0x0080_0040}

// packBits appends a step that puts a bit for each lane of a condition in indexRegister, and then uses it.
func (m *machine) packBits(condition *regalloc.Vector, then func()) {
	m.body.Do(regalloc.Step{Held: []*regalloc.Vector{condition, m.body.Constant(laneBits)}, Emit: func(at regalloc.Places) {
		m.encode(uzp1Halfwords, spare, half(at.Held[0], low), half(at.Held[0], high))
		m.encode(and, spare, spare, half(at.Held[1], low))
		m.encode(addvHalfwords, spare, spare)
		m.line("VMOV V%d.H[0], %s", spare, indexRegister)
		then()
	}})
}

func (m *machine) StoreBits(condition *regalloc.Vector, to regalloc.Memory) {
	m.packBits(condition, func() { m.line("MOVB %s, %v", indexRegister, m.address(to)) })
}

func (m *machine) ReturnBits(condition *regalloc.Vector, index int) {
	m.packBits(condition, func() {
		if index == 0 {
			m.line("MOVD %s, %s", indexRegister, resultRegister)
		} else {
			m.line("ORR %s<<%d, %s", indexRegister, 8*index, resultRegister)
		}
	})
}
