package fpflags

// takeFlags returns MXCSR, and clears its flags.
func takeFlags() uint32
