// Package boxes3 is the equations of the 3D tree's kernels. Their fields are those of package
// dim3/boxes, and what is generated from them is in dim3/boxkernel.
//
// They compare integers. Two boxes are apart if, on any axis:
//
//	a.max < b.min  or  b.max < a.min
package boxes3

import (
	"fmt"

	"github.com/retrace/retrace/physics/internal/core/bvh"
	"github.com/retrace/retrace/physics/internal/dim3/boxes"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// Set is every kernel of the 3D tree.
var Set = lang.Set{
	Dir: "dim3/boxkernel",
	Kernels: []lang.Kernel{
		lang.Block("Overlap", overlap, lang.Pointer[boxes.Node]("node"), lang.Pointer[boxes.Box]("box")),
		lang.Block("Union", union, lang.Pointer[boxes.Node]("node"), lang.Pointer[boxes.Box]("box")),
		lang.Block("NewOverlaps", newOverlaps, lang.Pointer[boxes.Leaf]("a"), lang.Pointer[boxes.Leaf]("b")),
	},
}

var axes = [...]string{"X", "Y", "Z"}

// interval is the two sides of a box along one axis.
type interval struct{ min, max *lang.Value }

func (a interval) isApartFrom(b interval) *lang.Value {
	return a.max.Below(b.min).Or(b.max.Below(a.min))
}

// box is an axis-aligned box.
type box [len(axes)]interval

// readBox reads a box. The pattern is the path of a side, with %s in place of the side's name.
func readBox(read func(path string) *lang.Value, pattern string) (b box) {
	for i, axis := range axes {
		b[i] = interval{read(fmt.Sprintf(pattern, "Min."+axis)), read(fmt.Sprintf(pattern, "Max."+axis))}
	}
	return b
}

func (a box) isApartFrom(b box) *lang.Value {
	return a[0].isApartFrom(b[0]).Or(a[1].isApartFrom(b[1])).Or(a[2].isApartFrom(b[2]))
}

func (a box) shrunk(margin *lang.Value) box {
	for i, sides := range a {
		a[i] = interval{sides.min.Plus(margin), sides.max.Minus(margin)}
	}
	return a
}

// overlap returns a bit for each of eight boxes that overlaps one box.
func overlap(p *lang.Program) {
	eight := readBox(p.Load, "node.%s")
	one := readBox(p.Param, "box.%s")
	p.ReturnBits(one.isApartFrom(eight).Not())
}

// union finds the smallest box around eight.
func union(p *lang.Program) {
	eight := readBox(p.Load, "node.%s")
	for i, axis := range axes {
		p.StoreLeast("box.Min."+axis, eight[i].min)
		p.StoreGreatest("box.Max."+axis, eight[i].max)
	}
}

// newOverlaps returns a byte for each box of leaf a. It has a bit for each box of leaf b that
// overlaps that one now, unless the two surely overlapped before.
func newOverlaps(p *lang.Program) {
	current := readBox(p.Load, "b.Current.%s")
	previous := readBox(p.Load, "b.Previous.%s").shrunk(p.Integer(bvh.RoundingMargin))
	for lane := range bvh.Width {
		side := fmt.Sprintf("%%s[%d]", lane)
		isApart := readBox(p.Param, "a.Current."+side).isApartFrom(current)
		wasApart := readBox(p.Param, "a.Previous."+side).isApartFrom(previous)
		p.ReturnBits(isApart.Not().And(wasApart))
	}
}
