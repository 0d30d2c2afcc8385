package setup

import (
	"github.com/retrace/retrace/render/render3d/internal/model"
	"github.com/retrace/retrace/render/render3d/internal/scan"
	"github.com/retrace/retrace/render/render3d/internal/space"
	"github.com/retrace/retrace/render/render3d/internal/tile"
)

// What is drawn lies beyond the near plane, and within the four sides of the guard band.
const (
	nearPlane = iota
	leftPlane
	rightPlane
	topPlane
	bottomPlane
	planeCount
)

// maxCorners is the most that a clipped polygon has. Each plane adds one, or with rounding a few.
const maxCorners = 2 * model.MaxVertices

// vertex is a projected place.
type vertex struct {
	clip    space.Vec
	screen  scan.Point // only if it is outside no plane
	outside uint8      // a bit for each plane
}

// clearance is positive for clip coordinates on the inner side of a plane, and linear in them.
func clearance(lens *space.Lens, plane int, clip space.Vec) float64 {
	switch plane {
	case nearPlane:
		return clip.Z - lens.Near
	case leftPlane:
		return clip.X + space.Guard*clip.Z
	case rightPlane:
		return float64(lens.Width+space.Guard)*clip.Z - clip.X
	case topPlane:
		return clip.Y + space.Guard*clip.Z
	}
	return float64(lens.Height+space.Guard)*clip.Z - clip.Y
}

// project sets a vertex from its clip coordinates.
func (v *vertex) project(lens *space.Lens, clip space.Vec) {
	nearness := 1 / clip.Z
	x, y := clip.X*nearness, clip.Y*nearness
	v.clip = clip
	v.screen = scan.Point{X: x, Y: y}
	v.outside = 0
	withinX := x > -space.Guard && x < float64(lens.Width+space.Guard)
	withinY := y > -space.Guard && y < float64(lens.Height+space.Guard)
	if withinX && withinY && clip.Z > lens.Near {
		return
	}
	for plane := range planeCount {
		if clearance(lens, plane, clip) < 0 {
			v.outside |= 1 << plane
		}
	}
}

// toScreen projects clip coordinates that were clipped. Rounding may have left them a little outside.
func toScreen(lens *space.Lens, clip space.Vec) (at scan.Point, nearness float64) {
	nearness = 1 / space.Clamp(clip.Z, lens.Near, space.Far*10)
	return scan.Point{
		X: space.Clamp(clip.X*nearness, -2*space.Guard, float64(lens.Width+2*space.Guard)),
		Y: space.Clamp(clip.Y*nearness, -2*space.Guard, float64(lens.Height+2*space.Guard)),
	}, nearness
}

// clipCorner is a corner of a polygon that is being clipped.
type clipCorner struct {
	clip  space.Vec
	plain bool // the edge from it to the next is no crease
}

// clipper cuts polygons by one plane after another (Sutherland and Hodgman, "Reentrant Polygon Clipping", 1974).
type clipper struct{ buffers [2][maxCorners]clipCorner }

// cut appends to out the part of a polygon on the inner side of a plane.
func cut(lens *space.Lens, plane int, in, out []clipCorner) []clipCorner {
	for i, from := range in {
		if len(out) > maxCorners-2 {
			break
		}
		to := in[(i+1)%len(in)]
		fromClearance, toClearance := clearance(lens, plane, from.clip), clearance(lens, plane, to.clip)
		// A crossing is always measured from the inner end, so the two polygons that share an edge round alike.
		switch {
		case fromClearance >= 0 && toClearance >= 0:
			out = append(out, from)
		case fromClearance >= 0:
			out = append(out, from, clipCorner{from.clip.Lerp(to.clip, fromClearance/(fromClearance-toClearance)), true})
		case toClearance >= 0:
			out = append(out, clipCorner{to.clip.Lerp(from.clip, toClearance/(toClearance-fromClearance)), from.plain})
		}
	}
	return out
}

// addFace adds the polygon through some of a worker's vertices, which must run counter-clockwise as they
// are seen. Plain is as in [tile.Face]. It returns the face to be filled in, or nil if none of it shows.
func addFace[Index uint8 | uint16](w *Worker, corners []Index, plain uint64) *tile.Face {
	anyOutside, allOutside := uint8(0), ^uint8(0)
	polygon := w.polygon[:len(corners)]
	for i, corner := range corners {
		v := &w.vertices[corner]
		polygon[i] = v.screen
		anyOutside |= v.outside
		allOutside &= v.outside
	}
	if allOutside != 0 {
		return nil
	}
	if anyOutside != 0 {
		unclipped := w.clipper.buffers[0][:len(corners)]
		for i, corner := range corners {
			unclipped[i] = clipCorner{w.vertices[corner].clip, plain>>i&1 != 0}
		}
		polygon, plain = w.clipPolygon(unclipped)
		if len(polygon) < 3 {
			return nil
		}
	}
	face := w.batch.AddFace(polygon)
	if face != nil {
		face.Look = w.look
		face.Plain = plain
	}
	return face
}

// clipPolygon returns the part that is drawn of a polygon in the clipper's first buffer.
func (w *Worker) clipPolygon(corners []clipCorner) (polygon []scan.Point, plain uint64) {
	for plane := range planeCount {
		corners = cut(w.lens, plane, corners, w.clipper.buffers[(plane+1)%2][:0])
	}
	polygon = w.polygon[:len(corners)]
	for i, corner := range corners {
		polygon[i], _ = toScreen(w.lens, corner.clip)
		if corner.plain {
			plain |= 1 << i
		}
	}
	return polygon, plain
}

// addEdge adds a line between two projected vertices.
func (w *Worker) addEdge(from, to *vertex) {
	switch {
	case from.outside&to.outside != 0:
	case from.outside|to.outside != 0:
		w.addLine(from.clip, to.clip)
	default:
		w.batch.AddLine(&tile.Line{
			Look: w.look, Width: w.lineWidth(),
			From: from.screen, FromNearness: 1 / from.clip.Z,
			To: to.screen, ToNearness: 1 / to.clip.Z,
		})
	}
}

// addLine adds a line between two places in clip coordinates.
func (w *Worker) addLine(from, to space.Vec) {
	for plane := range planeCount {
		fromClearance, toClearance := clearance(w.lens, plane, from), clearance(w.lens, plane, to)
		switch {
		case fromClearance < 0 && toClearance < 0:
			return
		case fromClearance < 0:
			from = to.Lerp(from, toClearance/(toClearance-fromClearance))
		case toClearance < 0:
			to = from.Lerp(to, fromClearance/(fromClearance-toClearance))
		}
	}
	line := tile.Line{Look: w.look, Width: w.lineWidth()}
	line.From, line.FromNearness = toScreen(w.lens, from)
	line.To, line.ToNearness = toScreen(w.lens, to)
	w.batch.AddLine(&line)
}
