package dim3

import "github.com/retrace/retrace/physics/internal/simd/gen/lang"

type (
	value = *lang.Value
	vec   = lang.Vec3
)

func zeroVec(p *lang.Program) vec {
	zero := p.Constant(0)
	return vec{X: zero, Y: zero, Z: zero}
}

// scaled returns v with each component times that of factors.
func scaled(v, factors vec) vec {
	return vec{X: v.X.Times(factors.X), Y: v.Y.Times(factors.Y), Z: v.Z.Times(factors.Z)}
}

func chooseVec(condition value, yes, no vec) vec {
	return vec{X: condition.Choose(yes.X, no.X), Y: condition.Choose(yes.Y, no.Y), Z: condition.Choose(yes.Z, no.Z)}
}

// within holds x to ±bound.
func within(x, bound value) value { return x.AtLeast(bound.Negate()).AtMost(bound) }

// shareWithin returns the factor that brings a length down to a bound. It is exactly 1 for a length within the bound.
func shareWithin(length, bound value) value {
	return bound.Over(length.AtLeast(bound).AtLeast(bound.Program().Constant(1e-30)))
}

func sum(terms ...value) value {
	total := terms[0]
	for _, term := range terms[1:] {
		total = total.Plus(term)
	}
	return total
}

// symmetric is a symmetric 3×3 matrix.
type symmetric struct{ xx, xy, xz, yy, yz, zz value }

var symmetricFields = []string{"XX", "XY", "XZ", "YY", "YZ", "ZZ"}

func symmetricOf(entries []value) symmetric {
	return symmetric{entries[0], entries[1], entries[2], entries[3], entries[4], entries[5]}
}

func (m symmetric) entries() []value { return []value{m.xx, m.xy, m.xz, m.yy, m.yz, m.zz} }

func loadSymmetric(p *lang.Program, path string) symmetric {
	var entries []value
	for _, field := range symmetricFields {
		entries = append(entries, p.Load(path+"."+field))
	}
	return symmetricOf(entries)
}

// apply returns m·v.
func (m symmetric) apply(v vec) vec {
	return vec{
		X: vec{X: m.xx, Y: m.xy, Z: m.xz}.Dot(v),
		Y: vec{X: m.xy, Y: m.yy, Z: m.yz}.Dot(v),
		Z: vec{X: m.xz, Y: m.yz, Z: m.zz}.Dot(v),
	}
}

// tangentsOf returns what geom3d.Vec.Tangents does.
func tangentsOf(n vec) [2]vec {
	p := n.Z.Program()
	sign := n.Z.Below(p.Constant(0)).Choose(p.Constant(-1), p.Constant(1))
	a := p.Constant(-1).Over(sign.Plus(n.Z))
	b := n.X.Times(n.Y).Times(a)
	signedX := sign.Times(n.X)
	return [2]vec{
		{X: p.Constant(1).Plus(signedX.Times(n.X).Times(a)), Y: sign.Times(b), Z: signedX.Negate()},
		{X: b, Y: sign.Plus(n.Y.Times(n.Y).Times(a)), Z: n.Y.Negate()},
	}
}
