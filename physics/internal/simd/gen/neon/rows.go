package neon

import (
	"math"
	"slices"

	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
	"github.com/retrace/retrace/physics/internal/simd/gen/lower"
	"github.com/retrace/retrace/physics/internal/simd/gen/regalloc"
)

// This file implements the lower.Operations on rows.

func (m *machine) LoadRows(span lower.Span, lowLane, highLane int) *regalloc.Vector {
	return m.body.Compute(regalloc.Step{Stored: []*regalloc.Vector{span.Indices}, Emit: func(at regalloc.Places) {
		for which, lane := range []int{lowLane, highLane} {
			m.line("MOVWU %v, %s", m.address(at.Stored[0]).plus(4*lane), indexRegister)
			m.line("AND $%#x, %s", math.MaxInt32, indexRegister) // drops the read-only mark
			m.line("FMOVQ %v, F%d", m.spanOfRow(span), half(at.Result, which))
		}
	}})
}

func (m *machine) StoreRows(span lower.Span, lowLane, highLane int, v *regalloc.Vector, size int) {
	move := "FMOVD"
	if size == lang.SpanSize {
		move = "FMOVQ"
	}
	m.body.Do(regalloc.Step{Held: []*regalloc.Vector{v}, Stored: []*regalloc.Vector{span.Indices}, Emit: func(at regalloc.Places) {
		for which, lane := range []int{lowLane, highLane} {
			m.line("MOVW %v, %s", m.address(at.Stored[0]).plus(4*lane), indexRegister)
			target := m.pointer(m.spanOfRow(span))
			m.line("CMP $0, %s", indexRegister) // the read-only mark makes it negative
			m.line("CSEL LT, %s, %s, %[2]s", sinkRegister, target)
			m.line("%s F%d, (%s)", move, half(at.Held[0], which), target)
		}
	}})
}

// spanOfRow returns the operand for a span of the row whose index is in indexRegister.
func (m *machine) spanOfRow(span lower.Span) address {
	return m.row(slices.Index(m.program.Tables(), span.Table), indexRegister).plus(span.Offset)
}
