// Package scalar has comparisons of floats for inner loops. Go's min and max would spend most of their time
// on NaNs and on the signs of zeros. Of two equal numbers, these return the first.
package scalar

// Min returns the lesser of two numbers.
func Min(a, b float32) float32 {
	if b < a {
		return b
	}
	return a
}

// Max returns the greater of two numbers.
func Max(a, b float32) float32 {
	if b > a {
		return b
	}
	return a
}

// Clamp holds x to the range from lo to hi.
func Clamp(x, lo, hi float64) float64 {
	if x < lo {
		return lo
	}
	if x > hi {
		return hi
	}
	return x
}
