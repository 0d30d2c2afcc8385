package avx2

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
	"github.com/retrace/retrace/physics/internal/simd/gen/regalloc"
)

// This file implements lower.Instructions.

func (m *machine) Load(from regalloc.Memory, to regalloc.Register) {
	m.asm.VMOVUPS(m.address(from), ymm(to))
}

func (m *machine) Store(from regalloc.Register, to regalloc.Memory) {
	m.asm.VMOVUPS(ymm(from), m.address(to))
}

func (m *machine) Broadcast(from regalloc.Memory, to regalloc.Register) {
	m.asm.VBROADCASTSS(m.address(from), ymm(to))
}

func (m *machine) Clear(r regalloc.Register) { m.asm.VXORPS(ymm(r), ymm(r), ymm(r)) }

func (m *machine) Accumulate(op lang.Op, term, total regalloc.Register) {
	if op == lang.Plus {
		m.asm.VADDPS(ymm(term), ymm(total), ymm(total))
	} else {
		m.asm.VPOR(ymm(term), ymm(total), ymm(total))
	}
}

func (m *machine) Fold(op lang.Op, from, scratch regalloc.Register, to regalloc.Memory) {
	// These swap the two pairs of four lanes, and the lanes of each pair.
	const swapPairs, swapLanes = 0x4e, 0xb1
	asm := m.asm
	combine := map[lang.Op]instruction{lang.Sum: asm.VADDPS, lang.StoreLeast: asm.VPMINSD, lang.StoreGreatest: asm.VPMAXSD}[op]
	asm.VEXTRACTF128(operand.U8(1), ymm(from), spare)
	combine(spare, xmm(from), xmm(scratch))
	for _, pattern := range []uint8{swapPairs, swapLanes} {
		asm.VPSHUFD(operand.U8(pattern), xmm(scratch), spare)
		combine(spare, xmm(scratch), xmm(scratch))
	}
	asm.VMOVSS(xmm(scratch), m.address(to))
}
