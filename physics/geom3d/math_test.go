package geom3d

import (
	"math"
	"math/rand/v2"
	"testing"
)

func randomVec(r *rand.Rand) Vec {
	return Vec{float32(r.NormFloat64()), float32(r.NormFloat64()), float32(r.NormFloat64())}
}

func randomQuat(r *rand.Rand) Quat { return AxisAngle(randomVec(r), 4*math.Pi*r.Float32()) }

func wantNear(t *testing.T, what string, got, want Vec, within float32) {
	t.Helper()
	if !(got.Sub(want).Len() <= within) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func TestVectorArithmetic(t *testing.T) {
	v, u := Vec{1, 2, 3}, Vec{-4, 8, 1}
	for name, c := range map[string][2]Vec{
		"Add":            {v.Add(u), {-3, 10, 4}},
		"Sub":            {v.Sub(u), {5, -6, 2}},
		"Neg":            {v.Neg(), {-1, -2, -3}},
		"Scale":          {v.Scale(2), {2, 4, 6}},
		"Mul":            {v.Mul(u), {-4, 16, 3}},
		"AddScaled":      {v.AddScaled(u, 2), {-7, 18, 5}},
		"Lerp":           {v.Lerp(u, 0.25), {-0.25, 3.5, 2.5}},
		"Cross":          {v.Cross(u), {-22, -13, 16}},
		"Dot and Len":    {{v.Dot(u), u.Len(), 0}, {15, 9, 0}},
		"Unit":           {Vec{0, -4, 0}.Unit(), {0, -1, 0}},
		"Unit of little": {Vec{X: 1e-20}.Unit(), {}},
	} {
		if c[0] != c[1] {
			t.Errorf("%s gives %v, want %v", name, c[0], c[1])
		}
	}
}

func TestTangentsMakeARightHandedFrame(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	directions := []Vec{{X: 1}, {Y: -1}, {Z: 1}, {Z: -1}, Vec{X: 1}.Neg(), Vec{1e-4, 0, -1}.Unit()}
	for range 1000 {
		directions = append(directions, randomVec(r).Unit())
	}
	for _, v := range directions {
		first, second := v.Tangents()
		wantNear(t, "first×second", first.Cross(second), v, 1e-6)
		wantNear(t, "second×v", second.Cross(v), first, 1e-6)
		wantNear(t, "v×first", v.Cross(first), second, 1e-6)
	}
}

func TestPlacesKeepTheirPrecisionAndOffsetsTheirRange(t *testing.T) {
	far := Pos{1e12, -1e12, 1e7}
	wantNear(t, "a short offset", far.Add(Vec{0.25, 0.5, 0.001}).Sub(far), Vec{0.25, 0.5, 0.001}, 1e-8)
	wantNear(t, "a vast offset", Pos{math.MaxFloat64, -math.MaxFloat64, 2e9}.Sub(Pos{-math.MaxFloat64, math.MaxFloat64, 0}), Vec{1e9, -1e9, 1e9}, 0)
	pose := Pose{far, AxisAngle(Vec{Y: 1}, math.Pi/2)}
	wantNear(t, "ToWorld", pose.ToWorld(Vec{Z: 2}).Sub(far), Vec{X: 2}, 1e-3)
	wantNear(t, "ToLocal", pose.ToLocal(far.Add(Vec{X: 2})), Vec{Z: 2}, 1e-6)
}

func TestRotationsAgreeWithRodriguesFormulaAndWithMatrices(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 1000 {
		axis, v := randomVec(r), randomVec(r).Unit()
		angle := 6.2*r.Float32() - 3.1
		q := AxisAngle(axis, angle)
		axis = axis.Unit()
		sin, cos := math.Sincos(float64(angle))
		want := v.Scale(float32(cos)).AddScaled(axis.Cross(v), float32(sin)).AddScaled(axis, axis.Dot(v)*float32(1-cos))
		wantNear(t, "Apply", q.Apply(v), want, 2e-6)
		wantNear(t, "Undo", q.Undo(want), v, 2e-6)
		wantNear(t, "the matrix", q.Matrix().Apply(v), want, 2e-6)
		wantNear(t, "its transpose", q.Matrix().Transpose().Apply(want), v, 2e-6)
		wantNear(t, "its column", q.Matrix().Column(1), q.Apply(Vec{Y: 1}), 2e-6)
		for _, same := range []Quat{q, q.scale(-1)} {
			wantNear(t, "RotationVector", same.RotationVector(), axis.Scale(angle), 2e-6)
			wantNear(t, "Angle", Vec{X: same.Angle()}, Vec{X: max(angle, -angle)}, 2e-6)
		}
		next := randomQuat(r)
		wantNear(t, "Mul", next.Mul(q).Apply(v), next.Apply(want), 4e-6)
		wantNear(t, "the matrices' product", next.Matrix().Mul(q.Matrix()).Apply(v), next.Apply(want), 4e-6)
	}
	wantNear(t, "Diagonal", Diagonal(Vec{1, 2, 3}).Apply(Vec{4, 5, 6}), Vec{4, 10, 18}, 0)
}

func TestNoRotationHasManyNames(t *testing.T) {
	for i, q := range []Quat{
		Quat{}.Unit(), Quat{W: 4}.Unit(), AxisAngle(Vec{}, 1), AxisAngle(Vec{X: 1}, 0),
		RotationBetween(Vec{}, Vec{X: 1}), RotationBetween(Vec{X: 1}, Vec{}), RotationBetween(Vec{}, Vec{}), RotationBetween(Vec{X: 1}, Vec{X: 2}),
	} {
		if q != NoRot() || q.Angle() != 0 || q.RotationVector() != (Vec{}) {
			t.Errorf("case %d is %v", i, q)
		}
	}
}

func TestRotationBetweenHoldsForDirectionsThatAreNearlyOpposite(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for i := range 3000 {
		from := randomVec(r).Unit()
		to := from.Neg().AddScaled(randomVec(r), float32(math.Ldexp(4, -i%30))).Unit()
		q := RotationBetween(from.Scale(3), to)
		wantNear(t, "the turned direction", q.Apply(from), to, 1e-5)
		shortest := math.Atan2(float64(from.Cross(to).Len()), float64(from.Dot(to)))
		wantNear(t, "the angle", Vec{X: q.Angle()}, Vec{X: float32(shortest)}, 1e-5)
	}
}

func TestLerpGoesTheShortWay(t *testing.T) {
	up := Vec{Y: 1}
	from, to := AxisAngle(up, 0.2), AxisAngle(up, 1)
	for _, same := range []Quat{to, to.scale(-1)} {
		for share, angle := range map[float32]float32{0: 0.2, 0.5: 0.6, 1: 1} {
			wantNear(t, "the blend", from.Lerp(same, share).RotationVector(), up.Scale(angle), 1e-6)
		}
	}
}

func TestBoundsCountTheirSides(t *testing.T) {
	unit := Bounds{Max: Pos{1, 1, 1}}
	for _, axis := range []Vec{{X: 1}, {Y: 1}, {Z: 1}, {X: -1}, {Y: -1}, {Z: -1}} {
		movedBy := func(distance float32) Bounds {
			return Bounds{unit.Min.Add(axis.Scale(distance)), unit.Max.Add(axis.Scale(distance))}
		}
		touching, apart := movedBy(1), movedBy(1.5)
		both := unit.Union(apart)
		center := Pos{0.5, 0.5, 0.5}
		for name, holds := range map[string]bool{
			"Overlaps":      unit.Overlaps(touching) && !unit.Overlaps(apart),
			"Contains":      unit.Contains(unit) && !unit.Contains(movedBy(0.1)),
			"ContainsPoint": unit.ContainsPoint(center.Add(axis.Scale(0.5))) && !unit.ContainsPoint(center.Add(axis.Scale(0.6))),
			"Grow":          unit.Grow(1).Contains(touching) && !unit.Grow(1).Contains(apart),
			"Union":         both.Contains(unit) && both.Contains(apart) && !both.Contains(movedBy(1.6)),
		} {
			if !holds {
				t.Errorf("%s is wrong along %v", name, axis)
			}
		}
	}
}

func TestTheZeroQuatIsNoRotationInAProductAndABlend(t *testing.T) {
	var zero Quat
	turn := AxisAngle(Vec{Y: 1}, 1)
	if zero.Mul(turn) != turn || turn.Mul(zero) != turn || zero.Lerp(turn, 0.1) != NoRot().Lerp(turn, 0.1) {
		t.Errorf("the products are %v and %v, and the blend is %v", zero.Mul(turn), turn.Mul(zero), zero.Lerp(turn, 0.1))
	}
}

func TestAPosAndAVecConvert(t *testing.T) {
	if got := (Vec{X: 1.5, Y: -2, Z: 3}).Pos(); got != (Pos{X: 1.5, Y: -2, Z: 3}) {
		t.Errorf("the place is %v", got)
	}
	if got := (Pos{X: 0.1, Y: -1e300, Z: 3}).Vec(); got != (Vec{X: 0.1, Y: -1e9, Z: 3}) {
		t.Errorf("the offset is %v", got)
	}
}
