package setup

import (
	"math"

	"github.com/retrace/retrace/render/render3d/internal/model"
	"github.com/retrace/retrace/render/render3d/internal/rgb"
	"github.com/retrace/retrace/render/render3d/internal/scan"
	"github.com/retrace/retrace/render/render3d/internal/shadow"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

// creaseInk is how strongly creases are drawn on a shape that is large in the picture.
const creaseInk = 0.8

// edgeOn is the sine below which a face is seen too nearly along its plane to have a depth.
const edgeOn = 1e-9

// edgeStrength returns how strongly to draw edges that are some points apart. They fade as they
// crowd, so that a distant pile keeps its color and its shading.
func edgeStrength(points float64) float64 { return math.Sqrt(space.Ramp(points, 2, 20)) }

func (w *Worker) drawPolyhedron() {
	it := w.item
	shape := it.Polyhedron
	toClip := w.lens.ToClip.Mul(&it.Axes)
	origin := w.lens.ToClip.Apply(w.origin)
	for i, v := range shape.Vertices {
		w.vertices[i].project(w.lens, origin.Add(toClip.Apply(v.Mul(it.Size))))
	}

	// A face's clearance is how far the eye is in front of it.
	var clearances [2 * model.MaxVertices]float64
	eye := it.Axes.Undo(w.origin.Scale(-1))
	least := edgeOn * eye.Len()
	inside := it.Kind != Plane
	for i := range shape.Faces {
		face := &shape.Faces[i]
		clearances[i] = face.Normal.Dot(eye.Sub(shape.Vertices[face.Corners[0]].Mul(it.Size)))
		inside = inside && clearances[i] < 0
	}
	middleSize := max(min(it.Size.X, it.Size.Y), min(max(it.Size.X, it.Size.Y), it.Size.Z))
	strength := edgeStrength(w.points(shape.FaceWidth*middleSize, w.origin))

	if w.pass != edgePass {
		w.addFaces(clearances[:len(shape.Faces)], least, strength)
	}
	switch {
	case w.pass == solidPass:
		return
	case w.pass == edgePass:
		w.fadeOutline(strength)
	case it.isSolid() || it.Edge.A > 0 || it.Clarity > 0:
		w.tintIf(inside)
		return
	default:
		// A translucent shape's creases are lines, stronger than its faces.
		w.tintIf(inside)
		w.fade(2.5 * strength)
	}
	for _, edge := range shape.Edges {
		if inside || clearances[edge.Left] > 0 || clearances[edge.Right] > 0 {
			w.addEdge(&w.vertices[edge.From], &w.vertices[edge.To])
		}
	}
}

// addFaces adds the faces that the eye is in front of.
func (w *Worker) addFaces(clearances []float64, least, edgeStrength float64) {
	it := w.item
	for i, clearance := range clearances {
		if clearance <= least || it.OmittedFaces>>i&1 != 0 {
			continue
		}
		side := &it.Polyhedron.Faces[i]
		face := addFace(w, side.Corners, 0)
		if face == nil {
			continue
		}
		face.Nearness = w.lens.Nearness(it.Axes.Apply(side.Normal), -clearance)
		if it.Kind != Plane {
			face.CreaseInk = rgb.ShareOf(creaseInk * edgeStrength)
		}
	}
}

// tintIf covers the whole picture with a translucent shape, if the eye is inside it.
func (w *Worker) tintIf(inside bool) {
	if !inside {
		return
	}
	right, bottom := float64(w.lens.Width), float64(w.lens.Height)
	face := w.batch.AddFace([]scan.Point{{}, {Y: bottom}, {X: right, Y: bottom}, {X: right}})
	face.Look = w.look
	face.Grid = false
	face.Nearness = space.Gradient{AtZero: 1 / w.lens.Near}
}

// fade multiplies the opacity of what is added next.
func (w *Worker) fade(factor float64) {
	w.look.Color.A = uint8(space.Clamp(float64(w.look.Color.A)*factor, 0, 255))
	w.look.HiddenAlpha = uint8(space.Clamp(float64(w.look.HiddenAlpha)*factor, 0, 255))
}

// fadeOutline thins the bare outline of a small shape, so that a second run does not bury the first. A
// shape that is tinted, or shows through others, is meant to be found, and is left alone.
func (w *Worker) fadeOutline(edgeStrength float64) {
	if w.item.Fill.A == 0 && w.item.Through == 0 {
		w.fade(0.22 + 0.78*edgeStrength*edgeStrength)
	}
}

// castPolyhedron draws the faces that the sun is on.
func (w *Worker) castPolyhedron() {
	it := w.item
	shape := it.Polyhedron
	origin, axes := w.band.Frame(w.origin, &it.Axes)
	if !w.band.Reserve(origin, axes.Extent(shape.HalfSize.Mul(it.Size))) {
		return
	}
	for i, v := range shape.Vertices {
		w.vertices[i].clip = origin.Add(axes.Apply(v.Mul(it.Size)))
	}
	sun := it.Axes.Undo(shadow.Sun)
	for i := range shape.Faces {
		face := &shape.Faces[i]
		if face.Normal.Dot(sun) <= edgeOn {
			continue
		}
		polygon := w.polygon[:len(face.Corners)]
		for k, corner := range face.Corners {
			polygon[k] = scan.Point{X: w.vertices[corner].clip.X, Y: w.vertices[corner].clip.Z}
		}
		w.band.Face(polygon, w.vertices[face.Corners[0]].clip, it.Axes.Apply(face.Normal))
	}
}
