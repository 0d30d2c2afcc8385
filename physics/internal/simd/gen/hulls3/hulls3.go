// Package hulls3 is the equations of the kernels that work on the vertices of one hull. Their fields
// are those of package dim3/hull, and what is generated from them is in dim3/hullkernel.
package hulls3

import (
	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// Set is every kernel of hulls.
var Set = lang.Set{
	Dir: "dim3/hullkernel",
	Kernels: []lang.Kernel{
		lang.Block("Span", span, lang.Pointer[hull.Spokes]("spokes"), lang.Pointer[hull.Axes]("axes"), lang.Pointer[hull.Reach]("reach")),
	},
}

// span finds how far some spokes reach along each axis of the world, and against it, once they are turned.
func span(p *lang.Program) {
	axis := func(path string) lang.Vec3 {
		return lang.Vec3{X: p.Param(path + ".X"), Y: p.Param(path + ".Y"), Z: p.Param(path + ".Z")}
	}
	x, y, z := axis("axes.X"), axis("axes.Y"), axis("axes.Z")
	turned := func(path string) lang.Vec3 {
		spoke := p.LoadVec3(path)
		return x.Times(spoke.X).Plus(y.Times(spoke.Y)).Plus(z.Times(spoke.Z))
	}
	a, b := turned("spokes.Low"), turned("spokes.High")
	store := func(index string, a, b *lang.Value) {
		p.StoreGreatest("reach.Along"+index, a.AtLeast(b).Bits())
		p.StoreGreatest("reach.Against"+index, a.AtMost(b).Negate().Bits())
	}
	store("[0]", a.X, b.X)
	store("[1]", a.Y, b.Y)
	store("[2]", a.Z, b.Z)
}
