package simd

// PlainScreenPasses is the scalar version of the screen.
var PlainScreenPasses = screenPasses
