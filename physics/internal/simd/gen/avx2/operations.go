package avx2

import (
	"math"
	"math/bits"

	"github.com/mmcloughlin/avo/operand"

	"github.com/retrace/retrace/physics/internal/simd"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
	"github.com/retrace/retrace/physics/internal/simd/gen/lower"
	"github.com/retrace/retrace/physics/internal/simd/gen/regalloc"
)

// This file implements lower.Operations, but for those on rows.

type instruction func(operands ...operand.Op)

// three makes an instruction of a method of avo's that has a fixed number of operands.
func three(write func(a, b, result operand.Op)) instruction {
	return func(operands ...operand.Op) { write(operands[0], operands[1], operands[2]) }
}

func withImmediate(write instruction, immediate uint8) instruction {
	return func(operands ...operand.Op) { write(append([]operand.Op{operand.U8(immediate)}, operands...)...) }
}

// ordered appends "result = a ∘ b".
func (m *machine) ordered(write instruction, a, b *regalloc.Vector) *regalloc.Vector {
	return m.body.Compute(m.binary(write, a, b))
}

// commuting appends "result = a ∘ b", or "result = b ∘ a" if that saves a load.
func (m *machine) commuting(write instruction, a, b *regalloc.Vector) *regalloc.Vector {
	step := m.binary(write, a, b)
	step.Commutes = true
	return m.body.Compute(step)
}

func (m *machine) binary(write instruction, a, b *regalloc.Vector) regalloc.Step {
	return regalloc.Step{Held: []*regalloc.Vector{a}, Either: b, Emit: func(at regalloc.Places) {
		write(m.operand(at.Either), ymm(at.Held[0]), ymm(at.Result))
	}}
}

func (m *machine) unary(write instruction, a *regalloc.Vector) *regalloc.Vector {
	return m.body.Compute(regalloc.Step{Either: a, Emit: func(at regalloc.Places) {
		write(m.operand(at.Either), ymm(at.Result))
	}})
}

// arithmetic returns the instruction that does an operation on a type, if one does.
func (m *machine) arithmetic(op lang.Op, t lang.Type) instruction {
	const lessThan = 1 // the predicate of a comparison
	asm := m.asm
	// VMINPS and VMAXPS give their second operand unless the comparison holds, as the language does.
	return map[lang.Type]map[lang.Op]instruction{
		lang.Float32: {
			lang.Plus: asm.VADDPS, lang.Minus: asm.VSUBPS, lang.Times: asm.VMULPS, lang.Over: asm.VDIVPS,
			lang.AtMost: asm.VMINPS, lang.AtLeast: asm.VMAXPS, lang.Sqrt: asm.VSQRTPS,
			lang.Below: withImmediate(asm.VCMPPS, lessThan),
		},
		lang.Float64: {
			lang.Plus: asm.VADDPD, lang.Minus: asm.VSUBPD, lang.Times: asm.VMULPD, lang.Over: asm.VDIVPD,
			lang.AtMost: asm.VMINPD, lang.AtLeast: asm.VMAXPD, lang.Sqrt: asm.VSQRTPD,
			lang.Below: withImmediate(asm.VCMPPD, lessThan),
		},
		lang.Int32: {
			lang.Plus: asm.VPADDD, lang.Minus: asm.VPSUBD,
			lang.AtMost: asm.VPMINSD, lang.AtLeast: asm.VPMAXSD, lang.ToFloat: asm.VCVTDQ2PS,
		},
		lang.Uint32:    {lang.Mask: three(asm.VPAND), lang.RequireBytesAtMost: asm.VPSUBUSB},
		lang.Condition: {lang.And: three(asm.VPAND), lang.Or: three(asm.VPOR)},
	}[t][op]
}

func (m *machine) Apply(op lang.Op, t lang.Type, args ...*regalloc.Vector) *regalloc.Vector {
	asm := m.asm
	switch op {
	case lang.Plus, lang.Times, lang.And, lang.Or, lang.Mask:
		return m.commuting(m.arithmetic(op, t), args[0], args[1])
	case lang.Minus, lang.Over, lang.AtMost, lang.AtLeast, lang.RequireBytesAtMost:
		return m.ordered(m.arithmetic(op, t), args[0], args[1])
	case lang.Sqrt, lang.ToFloat:
		return m.unary(m.arithmetic(op, t), args[0])
	case lang.Below:
		if t == lang.Int32 {
			return m.ordered(asm.VPCMPGTD, args[1], args[0])
		}
		return m.ordered(m.arithmetic(op, t), args[0], args[1])
	case lang.Abs:
		return m.commuting(asm.VANDPS, args[0], m.constantFor(t, math.MaxInt64))
	case lang.Negate, lang.Not:
		return m.commuting(asm.VXORPS, args[0], m.constantFor(t, 1<<63))
	case lang.Choose:
		return m.choose(t, args[0], args[1], args[2])
	case lang.IsReadOnly:
		return args[0] // the mark is the sign bit
	case lang.RequireAtMost:
		return m.commuting(three(asm.VPXOR), args[0], m.commuting(asm.VPMINUD, args[0], args[1]))
	default:
		panic("no AVX2 is known for " + op)
	}
}

// constantFor returns a vector with the highest bits of a pattern in each lane of a type.
func (m *machine) constantFor(t lang.Type, pattern uint64) *regalloc.Vector {
	if t == lang.Float64 {
		return m.body.Constant(lower.Repeat64(pattern))
	}
	return m.body.Constant(lower.Repeat32(uint32(pattern >> 32)))
}

func (m *machine) choose(t lang.Type, condition, yes, no *regalloc.Vector) *regalloc.Vector {
	blend := m.asm.VBLENDVPS
	if t == lang.Float64 {
		blend = m.asm.VBLENDVPD
	}
	return m.body.Compute(regalloc.Step{Held: []*regalloc.Vector{condition, no}, Either: yes, Emit: func(at regalloc.Places) {
		blend(ymm(at.Held[0]), m.operand(at.Either), ymm(at.Held[1]), ymm(at.Result))
	}})
}

func (m *machine) Unless(a, b *regalloc.Vector) *regalloc.Vector {
	return m.ordered(three(m.asm.VPANDN), b, a)
}

func (m *machine) Widen(t lang.Type, v *regalloc.Vector) []*regalloc.Vector {
	convert := m.asm.VCVTPS2PD
	if t == lang.Condition {
		convert = m.asm.VPMOVSXDQ
	}
	half := func(index int) *regalloc.Vector {
		return m.body.Compute(regalloc.Step{Either: v, Emit: func(at regalloc.Places) {
			convert(m.half(at.Either, index), ymm(at.Result))
		}})
	}
	return []*regalloc.Vector{half(0), half(1)}
}

// half returns the operand for the low or the high half of a vector. It may first copy that to spare.
func (m *machine) half(o regalloc.Operand, index int) operand.Op {
	switch {
	case o.Memory != nil:
		return m.address(*o.Memory).Offset(index * regalloc.VectorSize / 2)
	case index == 0:
		return xmm(o.Register)
	default:
		m.asm.VEXTRACTF128(operand.U8(1), ymm(o.Register), spare)
		return spare
	}
}

func (m *machine) Narrow(t lang.Type, front, back *regalloc.Vector) *regalloc.Vector {
	asm := m.asm
	if t == lang.Condition {
		// The odd lanes have the sign bits. The shuffle leaves the middle two quarters exchanged.
		const swapMiddleQuarters = 0xd8
		return m.unary(withImmediate(asm.VPERMPD, swapMiddleQuarters), m.Shuffle(lower.Odds, front, back))
	}
	return m.body.Compute(regalloc.Step{Held: []*regalloc.Vector{front, back}, Emit: func(at regalloc.Places) {
		asm.VCVTPD2PSY(ymm(at.Held[1]), spare)
		asm.VCVTPD2PSY(ymm(at.Held[0]), xmm(at.Result))
		asm.VINSERTF128(operand.U8(1), spare, ymm(at.Result), ymm(at.Result))
	}})
}

var shufflePatterns = map[lower.Pattern]uint8{lower.FirstPairs: 0x44, lower.LastPairs: 0xee, lower.Evens: 0x88, lower.Odds: 0xdd}

func (m *machine) Shuffle(pattern lower.Pattern, a, b *regalloc.Vector) *regalloc.Vector {
	return m.ordered(withImmediate(m.asm.VSHUFPS, shufflePatterns[pattern]), a, b)
}

func (m *machine) Presence() *regalloc.Vector {
	return m.body.Compute(regalloc.Step{Emit: func(at regalloc.Places) {
		row := scratchRegister.As32()
		m.asm.MOVL(operand.Mem{Base: windowRegister}, row)
		m.asm.ANDL(operand.U8(simd.Width-1), row)
		m.asm.SHLL(operand.U8(bits.TrailingZeros(regalloc.VectorSize)), row)
		m.asm.VMOVUPS(operand.Mem{Base: presenceRegister, Index: scratchRegister, Scale: 1}, ymm(at.Result))
	}})
}

func (m *machine) StoreBits(condition *regalloc.Vector, to regalloc.Memory) {
	m.body.Do(regalloc.Step{Held: []*regalloc.Vector{condition}, Emit: func(at regalloc.Places) {
		m.asm.VMOVMSKPS(ymm(at.Held[0]), scratchRegister.As32())
		m.asm.MOVB(scratchRegister.As8(), m.address(to))
	}})
}

func (m *machine) ReturnBits(condition *regalloc.Vector, index int) {
	m.body.Do(regalloc.Step{Held: []*regalloc.Vector{condition}, Emit: func(at regalloc.Places) {
		if index == 0 {
			m.asm.VMOVMSKPS(ymm(at.Held[0]), resultRegister.As32())
			return
		}
		m.asm.VMOVMSKPS(ymm(at.Held[0]), scratchRegister.As32())
		m.asm.SHLQ(operand.U8(8*index), scratchRegister)
		m.asm.ORQ(scratchRegister, resultRegister)
	}})
}
