#include "textflag.h"

TEXT ·takeFlags(SB), NOSPLIT, $8-4
	STMXCSR csr-8(SP)
	MOVL    csr-8(SP), AX
	MOVL    AX, ret+0(FP)
	ANDL    $~0x3f, csr-8(SP)
	LDMXCSR csr-8(SP)
	RET
