package simd

// ScalarPassesInRange is the scalar version of the range mask's kernel.
var ScalarPassesInRange = passesInRange
