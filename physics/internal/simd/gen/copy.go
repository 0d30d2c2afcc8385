package main

import "github.com/mmcloughlin/avo/operand"

// emitCopy writes a copy of whole blocks of 128 bytes, to an aligned place and
// past the cache.
func emitCopy() {
	const page = 4096
	args := begin("copyAVX2", "func(dst, src *byte, size int)", "dst", "src")
	dst, src := args[0], args[1]
	left := asm.Load(asm.Param("size"), asm.GP64())
	asm.Label("block")
	asm.PREFETCHT0(src.Offset(page))
	asm.PREFETCHT0(src.Offset(page + 64))
	// Touching one line of a later page has its address translated by the time
	// that the stores get there.
	later := operand.Mem{Base: asm.GP64(), Disp: 2 * page}
	asm.MOVQ(dst.Base, later.Base)
	asm.ANDQ(operand.I32(-page), later.Base)
	asm.PREFETCHT0(later)
	for at := 0; at < 128; at += 32 {
		bytes := asm.YMM()
		asm.VMOVDQU(src.Offset(at), bytes)
		asm.VMOVNTDQ(bytes, dst.Offset(at))
	}
	asm.ADDQ(operand.U32(128), src.Base)
	asm.ADDQ(operand.U32(128), dst.Base)
	asm.SUBQ(operand.U32(128), left)
	asm.JG(operand.LabelRef("block"))
	asm.SFENCE()
	end(nil)
}
