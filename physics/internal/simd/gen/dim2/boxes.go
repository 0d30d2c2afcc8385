package dim2

import (
	"fmt"

	"github.com/retrace/retrace/physics/internal/core/bvh"

	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// The box kernels compare integers. Two boxes are apart if, on either axis:
//
//	a.max < b.min  or  b.max < a.min

// box is the sides of an axis-aligned box.
type box struct{ minX, minY, maxX, maxY *lang.Value }

// readBox reads a box. The pattern is the path of a side, with %s in place of the side's name.
func readBox(read func(path string) *lang.Value, pattern string) box {
	side := func(name string) *lang.Value { return read(fmt.Sprintf(pattern, name)) }
	return box{side("MinX"), side("MinY"), side("MaxX"), side("MaxY")}
}

func (a box) isApartFrom(b box) *lang.Value {
	alongX := a.maxX.Below(b.minX).Or(b.maxX.Below(a.minX))
	alongY := a.maxY.Below(b.minY).Or(b.maxY.Below(a.minY))
	return alongX.Or(alongY)
}

func (a box) shrunk(margin *lang.Value) box {
	return box{a.minX.Plus(margin), a.minY.Plus(margin), a.maxX.Minus(margin), a.maxY.Minus(margin)}
}

// overlap returns a bit for each of eight boxes that overlaps one box.
func overlap(p *lang.Program) {
	eight := readBox(p.Load, "boxes.%s")
	one := readBox(p.Param, "box.%s")
	p.ReturnBits(one.isApartFrom(eight).Not())
}

// union finds the smallest box around eight.
func union(p *lang.Program) {
	eight := readBox(p.Load, "boxes.%s")
	p.StoreLeast("box.MinX", eight.minX)
	p.StoreLeast("box.MinY", eight.minY)
	p.StoreGreatest("box.MaxX", eight.maxX)
	p.StoreGreatest("box.MaxY", eight.maxY)
}

// newOverlaps returns a byte for each box of leaf a. It has a bit for each box of leaf b that
// overlaps that one now, unless the two surely overlapped before.
func newOverlaps(p *lang.Program) {
	current := readBox(p.Load, "b.Current.%s")
	previous := readBox(p.Load, "b.Previous.%s").shrunk(p.Integer(bvh.RoundingMargin))
	for lane := range lanes.Width {
		side := fmt.Sprintf("%%s[%d]", lane)
		isApart := readBox(p.Param, "a.Current."+side).isApartFrom(current)
		wasApart := readBox(p.Param, "a.Previous."+side).isApartFrom(previous)
		p.ReturnBits(isApart.Not().And(wasApart))
	}
}
