package avx2

import (
	"math/bits"
	"slices"

	"github.com/mmcloughlin/avo/operand"

	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
	"github.com/retrace/retrace/physics/internal/simd/gen/lower"
	"github.com/retrace/retrace/physics/internal/simd/gen/regalloc"
)

// This file implements the lower.Operations on rows.

func (m *machine) LoadRows(span lower.Span, low, high int) *regalloc.Vector {
	return m.body.Compute(regalloc.Step{Stored: []*regalloc.Vector{span.Indices}, Emit: func(at regalloc.Places) {
		indices := m.address(at.Stored[0])
		m.asm.VMOVUPS(m.source(span, indices.Offset(4*low)), xmm(at.Result))
		m.asm.VINSERTF128(operand.U8(1), m.source(span, indices.Offset(4*high)), ymm(at.Result), ymm(at.Result))
	}})
}

func (m *machine) StoreRows(span lower.Span, low, high int, v *regalloc.Vector, size int) {
	asm := m.asm
	m.body.Do(regalloc.Step{Held: []*regalloc.Vector{v}, Stored: []*regalloc.Vector{span.Indices}, Emit: func(at regalloc.Places) {
		target := func(lane int) operand.Mem { return m.target(span, m.address(at.Stored[0]).Offset(4*lane)) }
		rows := at.Held[0]
		if size == lang.SpanSize {
			asm.VMOVUPS(xmm(rows), target(low))
			asm.VEXTRACTF128(operand.U8(1), ymm(rows), target(high))
		} else {
			asm.VMOVSD(xmm(rows), target(low))
			asm.VEXTRACTF128(operand.U8(1), ymm(rows), spare)
			asm.VMOVSD(spare, target(high))
		}
	}})
}

// source returns the operand for reading a span of the row whose index is in memory. Shifting or
// doubling the index in 32 bits drops its read-only mark.
func (m *machine) source(span lower.Span, index operand.Mem) operand.Mem {
	// Up to this size, no table is so long that the offset of a row needs more than 32 bits.
	const maxShiftedSize = 32
	size := uint(span.Table.RowSize())
	row := scratchRegister.As32()
	m.asm.MOVL(index, row)
	if size <= maxShiftedSize && bits.OnesCount(size) == 1 {
		m.asm.SHLL(operand.U8(bits.TrailingZeros(size)), row)
	} else {
		m.asm.ADDL(row, row)
		m.asm.IMUL3Q(operand.U32(size/2), scratchRegister, scratchRegister)
	}
	return m.spanOfRow(span)
}

// target returns the operand for writing a span of the row whose index is in memory, or that of the
// sink if the row is read-only. The mark makes the row's offset negative.
func (m *machine) target(span lower.Span, index operand.Mem) operand.Mem {
	size := uint(span.Table.RowSize())
	m.asm.MOVLQSX(index, scratchRegister)
	if bits.OnesCount(size) == 1 {
		m.asm.SHLQ(operand.U8(bits.TrailingZeros(size)), scratchRegister)
	} else {
		m.asm.IMUL3Q(operand.U32(size), scratchRegister, scratchRegister)
		m.asm.TESTQ(scratchRegister, scratchRegister)
	}
	m.asm.LEAQ(m.spanOfRow(span), scratchRegister)
	m.asm.CMOVQMI(sinkRegister, scratchRegister)
	return operand.Mem{Base: scratchRegister}
}

// spanOfRow returns the operand for a span of the row whose offset is in scratchRegister.
func (m *machine) spanOfRow(span lower.Span) operand.Mem {
	base := baseRegisters[slices.Index(m.program.Tables(), span.Table)]
	return operand.Mem{Base: base, Index: scratchRegister, Scale: 1, Disp: span.Offset}
}
