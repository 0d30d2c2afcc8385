//go:build (amd64 || 386.sse2) && !purego

#include "textflag.h"

TEXT ·readControl(SB), NOSPLIT, $0-4
	STMXCSR ret+0(FP)
	RET

TEXT ·writeControl(SB), NOSPLIT, $0-4
	LDMXCSR control+0(FP)
	RET
