// Package mesh3 is the equations of the kernels that find a surface's triangles. Their fields are those of
// package dim3/meshlanes, and what is generated from them is in dim3/meshkernel.
package mesh3

import (
	"fmt"

	"github.com/retrace/retrace/physics/internal/dim3/meshlanes"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

var (
	boxes = lang.Pointer[meshlanes.Boxes]("boxes")
	gaps  = lang.Pointer[meshlanes.Gaps]("gaps")
)

// Set is every kernel of meshes and height fields.
var Set = lang.Set{
	Dir: "dim3/meshkernel",
	Kernels: []lang.Kernel{
		lang.Block("Overlap", overlap, boxes, lang.Pointer[meshlanes.Box]("box")),
		lang.Block("OverlapRegion", overlapRegion, boxes, lang.Pointer[meshlanes.Region]("region")),
		lang.Block("Enter", enter, boxes, lang.Pointer[meshlanes.Path]("path"), lang.Pointer[meshlanes.Entries]("entries")),
		lang.Block("Place", place, gaps, lang.Pointer[meshlanes.Triangles]("triangles"), lang.Pointer[meshlanes.Frame]("frame")),
		lang.Block("AimAtLine", aimAtLine, gaps, lang.Pointer[meshlanes.Line]("line")),
		lang.Block("LowerToVertices", lowerToVertices, gaps, lang.Pointer[meshlanes.Vertices]("vertices")),
		lang.Block("RaiseToFaces", raiseToFaces, gaps, lang.Pointer[meshlanes.Faces]("faces")),
		lang.Block("MeasureCapsule", measureCapsule, gaps, lang.Pointer[meshlanes.Capsule]("capsule")),
	},
}

var axes = [...]string{"X", "Y", "Z"}

// overlap returns a bit for each of eight boxes that shares a point with one box.
func overlap(p *lang.Program) {
	isApartOn := func(axis string) *lang.Value {
		isBelow := p.Load("boxes.Max." + axis).Below(p.Param("box.Min." + axis))
		return isBelow.Or(p.Param("box.Max." + axis).Below(p.Load("boxes.Min." + axis)))
	}
	p.ReturnBits(isApartOn("X").Or(isApartOn("Y")).Or(isApartOn("Z")).Not())
}

// overlapRegion returns a bit for each of eight boxes that may share a point with a region. Its part within the
// region's box is then not wholly in front of any one plane.
func overlapRegion(p *lang.Program) {
	var low, high [len(axes)]*lang.Value
	for i, axis := range axes {
		low[i] = p.Load("boxes.Min." + axis).AtLeast(p.Param("region.Box.Min." + axis))
		high[i] = p.Load("boxes.Max." + axis).AtMost(p.Param("region.Box.Max." + axis))
	}
	isInFrontOf := func(plane int) *lang.Value {
		path := fmt.Sprintf("region.Planes[%d].", plane)
		least := func(i int) *lang.Value {
			component := p.Param(path + "Normal." + axes[i])
			return component.Times(low[i]).AtMost(component.Times(high[i]))
		}
		return p.Param(path + "Distance").Below(least(0).Plus(least(1)).Plus(least(2)))
	}
	isApart := high[0].Below(low[0]).Or(high[1].Below(low[1])).Or(high[2].Below(low[2]))
	isCutOff := isInFrontOf(0)
	for plane := 1; plane < meshlanes.MaxPlanes; plane++ {
		isCutOff = isCutOff.Or(isInFrontOf(plane))
	}
	p.ReturnBits(isApart.Not().And(isCutOff.Not()))
}

// enter is the slab test. It returns a bit for each box that a path is in at some fraction from 0 to 2.
func enter(p *lang.Program) {
	first, last := p.Constant64(0), p.Constant64(2)
	for _, axis := range axes {
		inverse := p.Load("path.Inverse." + axis)
		atMin := p.Load("boxes.Min." + axis).Widen().Minus(p.Load("path.High." + axis)).Times(inverse)
		atMax := p.Load("boxes.Max." + axis).Widen().Minus(p.Load("path.Low." + axis)).Times(inverse)
		first = atMin.AtMost(atMax).AtLeast(first)
		last = atMin.AtLeast(atMax).AtMost(last)
	}
	p.Store("entries.Fraction", first)
	p.ReturnBits(last.Below(first).Not())
}

func paramVec3(p *lang.Program, path string) lang.Vec3 {
	return lang.Vec3{X: p.Param(path + ".X"), Y: p.Param(path + ".Y"), Z: p.Param(path + ".Z")}
}

func corner(argument string, i int) string { return fmt.Sprintf("%s.Corners[%d]", argument, i) }

// inverseLength returns 1/|v|, or less for a vector that is too short to have a direction.
func inverseLength(p *lang.Program, v lang.Vec3) *lang.Value {
	return p.Constant(1).Over(v.Dot(v).Plus(p.Constant(1e-30)).Sqrt())
}

// place takes triangles into a shape's frame, and starts on the axes of their own planes.
func place(p *lang.Program) {
	var corners [3]lang.Vec3
	size := p.Constant(0)
	for i := range corners {
		v := p.LoadVec3(corner("triangles", i)).Minus(paramVec3(p, "frame.Origin"))
		size = v.X.Abs().Plus(v.Y.Abs()).Plus(v.Z.Abs()).AtLeast(size)
		placed := lang.Vec3{X: paramVec3(p, "frame.X").Dot(v), Y: paramVec3(p, "frame.Y").Dot(v), Z: paramVec3(p, "frame.Z").Dot(v)}
		corners[i] = p.StoreVec3(corner("gaps", i), placed)
	}
	rounding := p.Store("gaps.Rounding", size.Times(p.Constant(1e-6)))
	p.Store("gaps.Known", p.Constant(-far))
	startAxis(p, corners[1].Minus(corners[0]).Cross(corners[2].Minus(corners[0])), corners, rounding)
}

// far is beyond any distance.
const far = 1e15

// startAxis readies an axis of any length for [lowerToVertices].
func startAxis(p *lang.Program, axis lang.Vec3, corners [3]lang.Vec3, rounding *lang.Value) {
	normal := p.StoreVec3("gaps.Normal", axis.Times(inverseLength(p, axis)))
	top := normal.Dot(corners[0]).AtLeast(normal.Dot(corners[1])).AtLeast(normal.Dot(corners[2]))
	p.Store("gaps.Top", top.Plus(rounding))
	p.Store("gaps.Height", p.Constant(far))
}

func loadCorners(p *lang.Program) (corners [3]lang.Vec3) {
	for i := range corners {
		corners[i] = p.LoadVec3(corner("gaps", i))
	}
	return corners
}

// aimAtLine starts on the axis from the nearest point of each triangle's rim to a line.
func aimAtLine(p *lang.Program) {
	// These run from the corners to the line, at right angles to it.
	var offsets [3]lang.Vec3
	direction := paramVec3(p, "line.Direction")
	for i := range offsets {
		offset := paramVec3(p, "line.Point").Minus(p.LoadVec3(corner("gaps", i)))
		offsets[i] = offset.Minus(direction.Times(direction.Dot(offset)))
	}
	var shortest lang.Vec3
	var least *lang.Value
	for i, start := range offsets {
		side := start.Minus(offsets[(i+1)%3])
		whole := side.Dot(side).Plus(p.Constant(1e-30))
		offset := start.Minus(side.Times(start.Dot(side).AtLeast(p.Constant(0)).AtMost(whole).Over(whole)))
		squared := offset.Dot(offset)
		if i == 0 {
			shortest, least = offset, squared
			continue
		}
		wins := squared.Below(least)
		shortest = lang.Vec3{X: wins.Choose(offset.X, shortest.X), Y: wins.Choose(offset.Y, shortest.Y), Z: wins.Choose(offset.Z, shortest.Z)}
		least = squared.AtMost(least)
	}
	p.Store("gaps.Known", p.Load("gaps.Gap"))
	startAxis(p, shortest, loadCorners(p), p.Load("gaps.Rounding"))
}

// report stores the gaps, and returns a bit for each that is within the limit.
func report(p *lang.Program, gap *lang.Value) {
	p.Store("gaps.Gap", gap)
	p.ReturnBits(p.Param("gaps.Limit").Below(gap).Not())
}

// lowerToVertices lowers each height to that of the lowest of some vertices, along the axis that is being tried.
func lowerToVertices(p *lang.Program) {
	normal := p.LoadVec3("gaps.Normal")
	lowest := normal.Dot(paramVec3(p, "vertices.[0]"))
	for i := 1; i < meshlanes.Window; i++ {
		lowest = lowest.AtMost(normal.Dot(paramVec3(p, fmt.Sprintf("vertices.[%d]", i))))
	}
	height := p.Store("gaps.Height", lowest.Minus(p.Load("gaps.Top")).AtMost(p.Load("gaps.Height")))
	report(p, height.AtLeast(p.Load("gaps.Known")))
}

// raiseToFaces raises each gap to the height of the triangle's lowest corner over any of some faces.
func raiseToFaces(p *lang.Program) {
	corners := loadCorners(p)
	heightOver := func(face int) *lang.Value {
		path := fmt.Sprintf("faces.[%d].", face)
		normal := paramVec3(p, path+"Normal")
		return normal.Dot(corners[0]).AtMost(normal.Dot(corners[1])).AtMost(normal.Dot(corners[2])).Minus(p.Param(path + "Distance"))
	}
	highest := heightOver(0)
	for face := 1; face < meshlanes.Window; face++ {
		highest = highest.AtLeast(heightOver(face))
	}
	report(p, highest.Minus(p.Load("gaps.Rounding")).AtLeast(p.Load("gaps.Gap")))
}

// measureCapsule finds each gap from how far the capsule's segment is above the triangle's plane, and how far
// it is beside the triangle, as seen from the front:
//
//	gap = √(above² + beside²) − radius
func measureCapsule(p *lang.Program) {
	normal, half := p.LoadVec3("gaps.Normal"), paramVec3(p, "capsule.Half")
	// Only the squares count, so both distances are worked out with their signs reversed.
	inside := p.Constant(0)
	for i := range 3 {
		start := p.LoadVec3(corner("gaps", i))
		outward := p.LoadVec3(corner("gaps", (i+1)%3)).Minus(start).Cross(normal)
		inside = outward.Dot(start).Plus(outward.Dot(half).Abs()).Times(inverseLength(p, outward)).AtMost(inside)
	}
	below := normal.Dot(half).Abs().Plus(p.Load("gaps.Top")).AtMost(p.Constant(0))
	distance := below.Times(below).Plus(inside.Times(inside)).Sqrt()
	report(p, distance.Minus(p.Param("capsule.Radius").Plus(p.Load("gaps.Rounding"))))
}
