#include "textflag.h"

// Bit 24 of FPCR flushes both results and inputs.
TEXT ·SetFlushing(SB), NOSPLIT, $0-1
	MRS   FPCR, R0
	MOVBU on+0(FP), R1
	BFI   $24, R1, $1, R0
	MSR   R0, FPCR
	RET
