#include "textflag.h"

// Bits 15 and 6 of MXCSR flush results and inputs.
TEXT ·SetFlushing(SB), NOSPLIT, $8-1
	STMXCSR csr-8(SP)
	ANDL    $~0x8040, csr-8(SP)
	CMPB    on+0(FP), $0
	JEQ     write
	ORL     $0x8040, csr-8(SP)

write:
	LDMXCSR csr-8(SP)
	RET
