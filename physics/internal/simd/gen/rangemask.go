package main

import "github.com/mmcloughlin/avo/operand"

// emitRangeMask writes the test of a simd.RangeMaskEntry on each 32 bytes of data:
//
//	excess = (min(word&Mask, Max) xor word&Mask) or (word − ByteMax, by bytes and saturating at 0)
//
// The kernel returns how many whole passes over the entries find no excess, up to the given number.
func emitRangeMask() {
	args := begin("passesInRangeAVX2", "func(data, mask *byte, entries, passes int) int", "data", "mask")
	data := args[0]
	entries, passes := asm.Load(asm.Param("entries"), asm.GP64()), asm.Load(asm.Param("passes"), asm.GP64())
	passed, left := asm.GP64(), asm.GP64()
	entry := operand.Mem{Base: asm.GP64()}
	excess, words, masked, over := asm.YMM(), asm.YMM(), asm.YMM(), asm.YMM()
	asm.XORQ(passed, passed)
	asm.VPXOR(excess, excess, excess)

	asm.Label("pass")
	asm.MOVQ(args[1].Base, entry.Base)
	asm.MOVQ(entries, left)
	asm.Label("entry")
	asm.PREFETCHT0(data.Offset(4096))
	asm.VMOVDQU(data, words)
	asm.VPAND(entry, words, masked)
	asm.VPMINUD(entry.Offset(32), masked, over)
	asm.VPXOR(masked, over, over)
	asm.VPSUBUSB(entry.Offset(64), words, words)
	asm.VPOR(words, over, over)
	asm.VPOR(over, excess, excess)
	asm.ADDQ(operand.U8(32), data.Base)
	asm.ADDQ(operand.U8(96), entry.Base)
	asm.DECQ(left)
	asm.JNZ(operand.LabelRef("entry"))

	asm.VPTEST(excess, excess)
	asm.JNZ(operand.LabelRef("done"))
	asm.INCQ(passed)
	asm.CMPQ(passed, passes)
	asm.JL(operand.LabelRef("pass"))
	asm.Label("done")
	end(passed)
}
