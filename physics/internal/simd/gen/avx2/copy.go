package avx2

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// CopyFile returns the assembly of a copy of whole blocks of 128 bytes, to an aligned place and past
// the cache, of the fence that follows such copies, and of a prefetch. It computes nothing, so it has no equations:
// elsewhere, Go's copy does its work.
func CopyFile() ([]byte, error) {
	asm := build.NewContext()
	asm.Function("copyAVX2")
	asm.Attributes(attr.NOSPLIT)
	asm.SignatureExpr("func(dst, src *byte, size int)")
	dst := operand.Mem{Base: asm.Load(asm.Param("dst"), asm.GP64())}
	src := operand.Mem{Base: asm.Load(asm.Param("src"), asm.GP64())}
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
	asm.VZEROUPPER()
	asm.RET()

	asm.Function("storeFence")
	asm.Attributes(attr.NOSPLIT)
	asm.SignatureExpr("func()")
	asm.SFENCE()
	asm.RET()

	asm.Function("prefetch")
	asm.Attributes(attr.NOSPLIT)
	asm.SignatureExpr("func(start *byte, size int)")
	line := operand.Mem{Base: asm.Load(asm.Param("start"), asm.GP64())}
	left = asm.Load(asm.Param("size"), asm.GP64())
	asm.Label("line")
	asm.PREFETCHT0(line)
	asm.ADDQ(operand.U32(64), line.Base)
	asm.SUBQ(operand.U32(64), left)
	asm.JG(operand.LabelRef("line"))
	asm.RET()
	return assemble(asm)
}
