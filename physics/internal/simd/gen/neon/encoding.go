package neon

import (
	"fmt"
	"strings"
)

// Go's assembler knows no vector arithmetic on floats but the fused kind, and little on integers.
// So every instruction on vector registers alone is written as a number, with its name in a comment.

// opcode is an instruction of the A64 Advanced SIMD set, with 0 for each of its registers.
type opcode struct {
	name string // Arm's name for it, and the arrangement of its lanes
	bits uint32
}

// These work on float32.
var (
	fadd  = opcode{"fadd.4s", 0x4e20d400}
	fsub  = opcode{"fsub.4s", 0x4ea0d400}
	fmul  = opcode{"fmul.4s", 0x6e20dc00}
	fdiv  = opcode{"fdiv.4s", 0x6e20fc00}
	fsqrt = opcode{"fsqrt.4s", 0x6ea1f800}
	fabs  = opcode{"fabs.4s", 0x4ea0f800}
	fneg  = opcode{"fneg.4s", 0x6ea0f800}
	fcmgt = opcode{"fcmgt.4s", 0x6ea0e400}
	faddp = opcode{"faddp.4s", 0x6e20d400} // adds neighboring lanes
)

// double returns the instruction that does for float64 what o does for float32.
func (o opcode) double() opcode {
	const sizeBit = 1 << 22
	return opcode{strings.Replace(o.name, ".4s", ".2d", 1), o.bits | sizeBit}
}

// These convert. The ones that end in 2 read or write the upper two of four float32.
var (
	scvtf  = opcode{"scvtf.4s", 0x4e21d800}
	fcvtl  = opcode{"fcvtl.2d", 0x0e617800}
	fcvtl2 = opcode{"fcvtl2.2d", 0x4e617800}
	fcvtn  = opcode{"fcvtn.2s", 0x0e616800}
	fcvtn2 = opcode{"fcvtn2.4s", 0x4e616800}
)

// These work on integers. UQSUB subtracts without a sign, and stops at 0.
var (
	add        = opcode{"add.4s", 0x4ea08400}
	sub        = opcode{"sub.4s", 0x6ea08400}
	smin       = opcode{"smin.4s", 0x4ea06c00}
	smax       = opcode{"smax.4s", 0x4ea06400}
	cmgt       = opcode{"cmgt.4s", 0x4ea03400}
	cmltZero   = opcode{"cmlt.4s #0", 0x4ea0a800}
	uqsub      = opcode{"uqsub.4s", 0x6ea02c00}
	uqsubBytes = opcode{"uqsub.16b", 0x6e202c00}
)

// These combine all the lanes of a register into its first.
var (
	sminv         = opcode{"sminv.4s", 0x4eb1a800}
	smaxv         = opcode{"smaxv.4s", 0x4eb0a800}
	umaxv         = opcode{"umaxv.4s", 0x6eb0a800}
	addvHalfwords = opcode{"addv.8h", 0x4e71b800}
)

// These work on bits. With the result d and the inputs n and m, the last three select:
var (
	and = opcode{"and.16b", 0x4e201c00}
	bic = opcode{"bic.16b", 0x4e601c00} // n and not m
	orr = opcode{"orr.16b", 0x4ea01c00}
	eor = opcode{"eor.16b", 0x6e201c00}
	not = opcode{"not.16b", 0x6e205800}
	bsl = opcode{"bsl.16b", 0x6e601c00} // n where d is set, and m elsewhere
	bit = opcode{"bit.16b", 0x6ea01c00} // n where m is set, and d elsewhere
	bif = opcode{"bif.16b", 0x6ee01c00} // d where m is set, and n elsewhere
)

// These move lanes. ZIP interleaves the lower or the upper lanes of two registers, and UZP takes
// their even or their odd ones.
var (
	zip1          = opcode{"zip1.4s", 0x4e803800}
	zip2          = opcode{"zip2.4s", 0x4e807800}
	zip1Pairs     = opcode{"zip1.2d", 0x4ec03800}
	zip2Pairs     = opcode{"zip2.2d", 0x4ec07800}
	uzp1          = opcode{"uzp1.4s", 0x4e801800}
	uzp2          = opcode{"uzp2.4s", 0x4e805800}
	uzp1Halfwords = opcode{"uzp1.8h", 0x4e401800}
)

// registerShifts is where an instruction has its result, its first input and its second.
var registerShifts = [...]int{0, 5, 16}

// encode writes an instruction. The registers are in Arm's order, where the result comes first.
func (m *machine) encode(o opcode, registers ...quad) {
	word := o.bits
	names := make([]string, len(registers))
	for i, register := range registers {
		word |= uint32(register) << registerShifts[i]
		names[i] = fmt.Sprint("v", register)
	}
	m.line("WORD $%#08x // %s %s", word, o.name, strings.Join(names, ", "))
}
