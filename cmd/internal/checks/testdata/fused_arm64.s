// The check of assembly must find every instruction here but the first and the last.
TEXT ·fuse(SB), $0-0
	WORD    $0x6e22dc20 // fmul.4s
	WORD    $0x4e22cc20 // fmla.4s
	WORD    $0x4ee2cc20 // fmls.2d
	WORD    $0x4f821020 // fmla.4s, by one lane
	WORD    $0x1f020c20 // fmadd
	WORD    $0x4e22ec20 // fmlal.4s, which the disassembler does not know
	WORD    $0x4e22fc20 // frecps.4s
	VFMLA   V2.S4, V1.S4, V0.S4
	FNMSUBD F3, F2, F1, F0
	RET
