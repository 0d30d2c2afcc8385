package main

import (
	"math/bits"
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/retrace/retrace/physics/geom"
)

// Rows are moved 16 bytes at a time and transposed, which is quicker than the
// gather instructions. Vector j holds lane j's row in its low half, and lane
// j+4's in its high half.

func (l *lowering) base(table string) reg.GPPhysical {
	return tableRegisters[slices.Index(l.tables, table)]
}

// source emits the address of a lane's row for reading. Shifting or doubling the
// index in 32 bits drops its read-only mark.
func (l *lowering) source(table string, indices operand.Mem, lane, offset int) operand.Mem {
	size := uint(rowType(table).Size())
	asm.MOVL(indices.Offset(4*lane), rowRegister.As32())
	if size <= 32 && bits.OnesCount(size) == 1 {
		asm.SHLL(operand.U8(bits.TrailingZeros(size)), rowRegister.As32())
	} else {
		asm.ADDL(rowRegister.As32(), rowRegister.As32())
		asm.IMUL3Q(operand.U32(size/2), rowRegister, rowRegister)
	}
	return operand.Mem{Base: l.base(table), Index: rowRegister, Scale: 1, Disp: offset}
}

// target emits the address of a lane's row for writing, or that of the sink if
// the row is read-only. The mark makes the row's offset negative.
func (l *lowering) target(table string, indices operand.Mem, lane, offset int) operand.Mem {
	size := uint(rowType(table).Size())
	asm.MOVLQSX(indices.Offset(4*lane), rowRegister)
	if bits.OnesCount(size) == 1 {
		asm.SHLQ(operand.U8(bits.TrailingZeros(size)), rowRegister)
	} else {
		asm.IMUL3Q(operand.U32(size), rowRegister, rowRegister)
		asm.TESTQ(rowRegister, rowRegister)
	}
	asm.LEAQ(operand.Mem{Base: l.base(table), Index: rowRegister, Scale: 1, Disp: offset}, rowRegister)
	asm.CMOVQMI(sinkRegister, rowRegister)
	return operand.Mem{Base: rowRegister}
}

// loadTwo reads 16 bytes of the rows of two lanes.
func (l *lowering) loadTwo(table string, indices *vector, low, high, offset int) *vector {
	return l.do(step{result: &vector{}, stored: []*vector{indices}, emit: func(at places) {
		asm.VMOVUPS(l.source(table, at.stored[0], low, offset), at.result.AsX())
		asm.VINSERTF128(operand.U8(1), l.source(table, at.stored[0], high, offset), at.result, at.result)
	}})
}

// transpose exchanges rows and columns within each half of four vectors.
func (l *lowering) transpose(v []*vector) []*vector {
	shuffle := func(pattern uint8, a, b *vector) *vector {
		return l.binary(withImmediate(asm.VSHUFPS, pattern), a, b, false)
	}
	const firstPairs, lastPairs, evens, odds = 0x44, 0xee, 0x88, 0xdd
	first01, last01 := shuffle(firstPairs, v[0], v[1]), shuffle(lastPairs, v[0], v[1])
	first23, last23 := shuffle(firstPairs, v[2], v[3]), shuffle(lastPairs, v[2], v[3])
	return []*vector{
		shuffle(evens, first01, first23), shuffle(odds, first01, first23),
		shuffle(evens, last01, last23), shuffle(odds, last01, last23),
	}
}

func (l *lowering) gather(v *value, indices *vector) []*vector {
	loaded := make([]*vector, 4)
	for j := range loaded {
		loaded[j] = l.loadTwo(v.table, indices, j, j+4, v.span())
	}
	return l.transpose(loaded)
}

func (l *lowering) scatter(v *value) {
	columns := make([]*vector, 4)
	for i := range columns {
		columns[i] = l.vectors[v.args[1+min(i, len(v.fields)-1)]][0]
	}
	for j, two := range l.transpose(columns) {
		l.do(step{held: []*vector{two}, stored: l.vectors[v.args[0]], emit: func(at places) {
			target := func(lane int) operand.Mem { return l.target(v.table, at.stored[0], lane, v.span()) }
			if len(v.fields) == 2 {
				asm.VMOVSD(at.held[0].AsX(), target(j))
				asm.VEXTRACTF128(operand.U8(1), at.held[0], spare.AsX())
				asm.VMOVSD(spare.AsX(), target(j+4))
			} else {
				asm.VMOVUPS(at.held[0].AsX(), target(j))
				asm.VEXTRACTF128(operand.U8(1), at.held[0], target(j+4))
			}
		}})
	}
}

// offset does what geom.Pos.Sub does, two lanes to a vector. It subtracts halves, so that
// the difference cannot overflow before it is clamped.
func (l *lowering) offset(v *value, a, b *vector) []*vector {
	center, _ := locate(rowType(v.table), "Center")
	twoLanes := func(first int) *vector {
		half := func(indices *vector) *vector {
			return l.binary(asm.VMULPD, l.loadTwo(v.table, indices, first, first+1, center), l.constant64(0.5), true)
		}
		d := l.binary(asm.VSUBPD, half(b), half(a), false)
		d = l.binary(asm.VMINPD, d, l.constant64(geom.MaxOffset/2), false)
		d = l.binary(asm.VMAXPD, d, l.constant64(-geom.MaxOffset/2), false)
		return l.binary(asm.VADDPD, d, d, true)
	}
	front := l.narrow([]*vector{twoLanes(0), twoLanes(4)})
	back := l.narrow([]*vector{twoLanes(2), twoLanes(6)})
	return []*vector{
		l.binary(withImmediate(asm.VSHUFPS, 0x88), front, back, false),
		l.binary(withImmediate(asm.VSHUFPS, 0xdd), front, back, false),
	}
}
