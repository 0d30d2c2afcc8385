package neon

import (
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
	"github.com/retrace/retrace/physics/internal/simd/gen/regalloc"
)

// This file implements lower.Instructions.

func (m *machine) Load(from regalloc.Memory, to regalloc.Register) {
	source := m.address(from)
	switch {
	case to.Uniform:
		m.line("FMOVQ %v, F%d", source, half(to, low))
	case source.reachesPair():
		m.line("FLDPQ %v, (F%d, F%d)", source, half(to, low), half(to, high))
	default:
		m.line("FMOVQ %v, F%d", source, half(to, low))
		m.line("FMOVQ %v, F%d", source.plus(quadSize), half(to, high))
	}
}

func (m *machine) Store(from regalloc.Register, to regalloc.Memory) {
	target := m.address(to)
	if target.reachesPair() {
		m.line("FSTPQ (F%d, F%d), %v", half(from, low), half(from, high), target)
		return
	}
	m.line("FMOVQ F%d, %v", half(from, low), target)
	m.line("FMOVQ F%d, %v", half(from, high), target.plus(quadSize))
}

func (m *machine) Broadcast(from regalloc.Memory, to regalloc.Register) {
	m.line("VLD1R (%s), [V%d.S4]", m.pointer(m.address(from)), half(to, low))
}

func (m *machine) Clear(r regalloc.Register) {
	for _, which := range halves {
		m.encode(eor, half(r, which), half(r, which), half(r, which))
	}
}

func (m *machine) Accumulate(op lang.Op, term, total regalloc.Register) {
	combine := orr
	if op == lang.Plus {
		combine = fadd
	}
	for _, which := range halves {
		m.encode(combine, half(total, which), half(total, which), half(term, which))
	}
}

func (m *machine) Fold(op lang.Op, from, _ regalloc.Register, to regalloc.Memory) {
	switch op {
	case lang.StoreLeast:
		m.encode(smin, spare, half(from, low), half(from, high))
		m.encode(sminv, spare, spare)
	case lang.StoreGreatest:
		m.encode(smax, spare, half(from, low), half(from, high))
		m.encode(smaxv, spare, spare)
	default:
		// A sum adds lanes that are four apart, then two, and then one.
		m.encode(fadd, spare, half(from, low), half(from, high))
		m.encode(zip2Pairs, spare+1, spare, spare)
		m.encode(fadd, spare, spare, spare+1)
		m.encode(faddp, spare, spare, spare)
	}
	m.line("FMOVS F%d, %v", spare, m.address(to))
}
