package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// The box kernels work on integers. Their scalar versions are in dim2/kernel/boxes.go.
// Two boxes are apart if, on either axis:
//
//	a.min > b.max  or  b.min > a.max

func emitBoxes() {
	emitOverlap()
	emitUnion()
	emitNewOverlaps()
}

// begin starts a function without a frame, and loads its pointer parameters.
func begin(name, signature string, pointers ...string) []operand.Mem {
	asm.Function(name)
	asm.Attributes(attr.NOSPLIT)
	asm.SignatureExpr(signature)
	memory := make([]operand.Mem, len(pointers))
	for i, name := range pointers {
		memory[i] = operand.Mem{Base: asm.Load(asm.Param(name), asm.GP64())}
	}
	return memory
}

// end ends a function that [begin] started. The result may be nil.
func end(result reg.Register) {
	if result != nil {
		asm.Store(result, asm.ReturnIndex(0))
	}
	asm.VZEROUPPER()
	asm.RET()
}

// foldPatterns are the shuffles that swap the two pairs of four lanes, and then the lanes of each
// pair. Combining a vector with each in turn combines all four lanes.
var foldPatterns = []uint8{0x4e, 0xb1}

// loadBoxes loads MinX, MinY, MaxX and MaxY of eight boxes.
func loadBoxes(boxes operand.Mem) (sides [4]reg.VecVirtual) {
	for i := range sides {
		sides[i] = asm.YMM()
		asm.VMOVDQU(boxes.Offset(32*i), sides[i])
	}
	return sides
}

// apart returns the lanes of the boxes that do not overlap one box, whose sides
// lie stride bytes from each other.
func apart(boxes [4]reg.VecVirtual, box operand.Mem, stride int) reg.VecVirtual {
	var sum reg.VecVirtual
	for i := range 4 {
		side := asm.YMM()
		asm.VPBROADCASTD(box.Offset(stride*i), side)
		if i < 2 {
			asm.VPCMPGTD(boxes[i+2], side, side)
		} else {
			asm.VPCMPGTD(side, boxes[i-2], side)
		}
		if sum != nil {
			asm.VPOR(sum, side, side)
		}
		sum = side
	}
	return sum
}

func emitOverlap() {
	args := begin("overlapAVX2", "func(boxes, box *byte) uint8", "boxes", "box")
	mask := asm.GP32()
	asm.VMOVMSKPS(apart(loadBoxes(args[0]), args[1], 4), mask)
	asm.NOTL(mask)
	end(mask.As8())
}

func emitUnion() {
	args := begin("unionAVX2", "func(boxes, box *byte)", "boxes", "box")
	for i, pick := range []instruction{asm.VPMINSD, asm.VPMINSD, asm.VPMAXSD, asm.VPMAXSD} {
		best, other := asm.XMM(), asm.XMM()
		asm.VMOVDQU(args[0].Offset(32*i), best)
		pick(args[0].Offset(32*i+16), best, best)
		for _, pattern := range foldPatterns {
			asm.VPSHUFD(operand.U8(pattern), best, other)
			pick(other, best, best)
		}
		asm.VMOVD(best, args[1].Offset(4*i))
	}
	end(nil)
}

func emitNewOverlaps() {
	args := begin("newOverlapsAVX2", "func(a, b *byte) uint64", "a", "b")
	const previousOffset = 4 * 32
	current := loadBoxes(args[1])
	previous := loadBoxes(args[1].Offset(previousOffset))
	for i, shrink := range []instruction{asm.VPADDD, asm.VPADDD, asm.VPSUBD, asm.VPSUBD} {
		shrink(repeated32(lanes.RoundingMargin), previous[i], previous[i])
	}
	pairs, row := asm.GP64(), asm.GP64()
	asm.XORQ(pairs, pairs)
	for lane := lanes.Width - 1; lane >= 0; lane-- {
		isApart := apart(current, args[0].Offset(4*lane), 32)
		wasApart := apart(previous, args[0].Offset(previousOffset+4*lane), 32)
		isNew := isApart // its register is reused
		asm.VPANDN(wasApart, isApart, isNew)
		asm.VMOVMSKPS(isNew, row.As32())
		asm.SHLQ(operand.U8(8), pairs)
		asm.ORQ(row, pairs)
	}
	end(pairs)
}
