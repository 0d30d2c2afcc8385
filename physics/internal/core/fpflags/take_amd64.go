package fpflags

// take returns MXCSR, and clears its flags.
func take() uint32
