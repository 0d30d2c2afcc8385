package geom

import "math"

// The standard library's trigonometry differs between targets. These functions
// sum Taylor series in float64 with every product rounded, which is the same
// everywhere and accurate to float32's last bit or so.

// Sin returns the sine of an angle in radians.
func Sin(angle float32) float32 {
	sin, _ := SinCos(angle)
	return sin
}

// Cos returns the cosine of an angle in radians.
func Cos(angle float32) float32 {
	_, cos := SinCos(angle)
	return cos
}

// SinCos returns the sine and cosine of an angle in radians. The error is under
// 1e-7 for angles up to 1e8. An angle that is not finite gives NaN.
func SinCos(angle float32) (sin, cos float32) {
	x := float64(angle)
	if !(math.Abs(x) < 1e9) {
		x = math.Mod(x, 2*math.Pi)
		if math.IsNaN(x) {
			return float32(x), float32(x)
		}
	}
	// The angle is reduced to within π/4 of a whole number of quarter turns.
	quarters := math.Floor(float64(x*(2/math.Pi)) + 0.5)
	x -= float64(quarters * (math.Pi / 2))
	xx := float64(x * x)
	s := float32(x * series(xx, 1, -1.0/6, 1.0/120, -1.0/5040, 1.0/362880, -1.0/39916800))
	c := float32(series(xx, 1, -1.0/2, 1.0/24, -1.0/720, 1.0/40320, -1.0/3628800))
	switch int64(quarters) & 3 {
	case 1:
		return c, -s
	case 2:
		return -s, -c
	case 3:
		return -c, s
	}
	return s, c
}

// Atan2 returns the angle of the vector (x, y) in radians, from −π to π. The
// zero vector gives 0.
func Atan2(y, x float32) float32 {
	small := float64(Abs(y))
	large := float64(Abs(x))
	steep := small > large
	if steep {
		small, large = large, small
	}
	if large == 0 {
		return 0
	}
	// Measuring from the diagonal keeps the series' argument under tan(π/8).
	t := small / large
	angle := 0.0
	if t > math.Sqrt2-1 {
		t = (t - 1) / (t + 1)
		angle = math.Pi / 4
	}
	angle += float64(t * series(float64(t*t), 1, -1.0/3, 1.0/5, -1.0/7, 1.0/9, -1.0/11, 1.0/13, -1.0/15, 1.0/17, -1.0/19))
	if steep {
		angle = math.Pi/2 - angle
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	if y < 0 {
		angle = -angle
	}
	return float32(angle)
}

// series returns terms[0] + terms[1]·x + terms[2]·x² + ….
func series(x float64, terms ...float64) float64 {
	sum := 0.0
	for i := len(terms) - 1; i >= 0; i-- {
		sum = float64(sum*x) + terms[i]
	}
	return sum
}
