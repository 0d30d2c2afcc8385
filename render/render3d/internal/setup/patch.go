package setup

import (
	"math"

	"github.com/retrace/retrace/render/render3d/internal/model"
	"github.com/retrace/retrace/render/render3d/internal/rgb"
	"github.com/retrace/retrace/render/render3d/internal/space"
	"github.com/retrace/retrace/render/render3d/internal/tile"
)

// wireInk is how strongly the edges of a surface's own triangles are drawn, where they are large.
const wireInk = 0.16

// patchView is what the triangles of one patch share.
type patchView struct {
	model.Patch
	node *model.Node
	eye  space.Vec // in the surface's frame
}

func (w *Worker) drawPatch(index int32) {
	it := w.item
	view := patchView{node: &it.Surface.Nodes[index], eye: it.Axes.Undo(w.origin.Scale(-1))}
	skirt := 0.0
	if w.pass == solidPass {
		// This is about the most that the patch and a coarser neighbor can part.
		farthest := view.eye.Sub(view.node.Center).Abs().Add(view.node.HalfSize).Len()
		skirt = greatestError*w.frame.Grain()*farthest/w.lens.Focal + 2*view.node.Error
	}
	view.Patch = it.Surface.Patch(index, skirt, &w.patch)
	toClip := w.lens.ToClip.Mul(&it.Axes)
	for i, v := range view.Vertices {
		w.vertices[i].project(w.lens, toClip.Apply(space.Widen(v).Sub(view.eye)))
	}
	for i := range view.Triangles {
		if w.pass == edgePass {
			w.outlineTriangle(&view, &view.Triangles[i])
		} else {
			w.addTriangle(&view, &view.Triangles[i])
		}
	}
}

func (w *Worker) addTriangle(view *patchView, t *model.Triangle) {
	a, b, c := &w.vertices[t.Corners[0]], &w.vertices[t.Corners[1]], &w.vertices[t.Corners[2]]
	// The volume between the eye and the triangle is negative if the eye is in front of it.
	volume := a.clip.Dot(b.clip.Sub(a.clip).Cross(c.clip.Sub(a.clip)))
	seenFromBehind := volume > 0
	if volume == 0 || seenFromBehind && (w.item.Surface.Closed || t.Creases&model.Skirt != 0) {
		return
	}
	if seenFromBehind {
		turned := reversed(*t)
		t = &turned
		b, c = c, b
		volume = -volume
	}
	face := addFace(w, t.Corners[:], ^uint64(t.Creases))
	if face == nil {
		return
	}
	w.color(face, int(t.Material))
	// Each corner's weight at a pixel, times the nearness, is a gradient (Olano and Greer, "Triangle
	// Scan Conversion using 2D Homogeneous Coordinates", 1997).
	toB, toC := b.clip.Sub(a.clip), c.clip.Sub(a.clip)
	nearness := toB.Cross(toC).Scale(1 / volume)
	weightB := toC.Cross(a.clip).Scale(1 / volume)
	weightC := a.clip.Cross(toB).Scale(1 / volume)
	blend := func(values [3]float64) space.Gradient {
		sum := nearness.Scale(values[0]).AddScaled(weightB, values[1]-values[0]).AddScaled(weightC, values[2]-values[0])
		return space.Gradient{PerX: sum.X, PerY: sum.Y, AtZero: sum.Z}
	}
	face.Nearness = space.Gradient{PerX: nearness.X, PerY: nearness.Y, AtZero: nearness.Z}
	if w.pass != solidPass {
		return
	}

	flip := 1.0
	if seenFromBehind && !view.isFolded(t) {
		flip = -1
	}
	var sky, sun [3]float64
	var sum space.Vec
	for k, packed := range t.Normals {
		normal := packed.Vec().Scale(flip)
		sum = sum.Add(normal)
		sky[k], sun[k] = w.lightCorner(view, space.Widen(view.Vertices[t.Corners[k]]), normal)
	}
	face.Curve = w.batch.KeepCurve(tile.Curve{Sky: blend(sky), Sun: blend(sun), Normal: w.item.Axes.Apply(sum).Unit()})

	depth := space.Clamp((a.clip.Z+b.clip.Z+c.clip.Z)/3, w.lens.Near, space.Far)
	spacing := view.node.Spacing * w.lens.Focal / (depth * w.frame.Scale) // points
	if t.Creases&^model.Skirt != 0 {
		face.CreaseInk = rgb.ShareOf(creaseInk * edgeStrength(spacing))
	}
	if len(view.node.Children) == 0 && t.Creases&model.Skirt == 0 && spacing > greatestSpacing/2 {
		// Wires fade in at about the size at which a patch must be exact, and out where the triangle is a
		// sliver in the picture.
		facing := math.Abs(t.Normals[0].Vec().Dot(view.eye.Sub(space.Widen(view.Vertices[t.Corners[0]])).Unit()))
		spacing *= space.Ramp(facing, 0.05, 0.4)
		face.PlainInk = rgb.ShareOf(wireInk * space.Ramp(spacing, greatestSpacing/2, 3*greatestSpacing/2))
	}
}

// lightCorner returns the light of the sky and of the sun at a place with a normal, in the surface's frame.
// True light shows too little of gentle ground, so this adds what a map maker would.
func (w *Worker) lightCorner(view *patchView, place, normal space.Vec) (sky, sun float64) {
	const (
		relief      = 1.7  // by which a height field's slopes are steepened
		valleyShade = 0.3  // the share of light that its lowest ground loses
		glancing    = 0.45 // the share that is lost at a silhouette, which parts a hill from the next
	)
	facing := math.Abs(normal.Dot(view.eye.Sub(place).Unit()))
	kept := 1 - glancing*(1-space.Ramp(facing, 0, 0.35))
	if surface := w.item.Surface; surface.IsField() {
		root := &surface.Nodes[surface.Root()]
		normal = normal.Mul(space.Vec{X: relief, Y: 1, Z: relief}).Unit()
		// A field that is nearly flat has no valleys to speak of.
		heights := 2*root.HalfSize.Y + 0.02*root.HalfSize.X
		kept *= 1 - valleyShade*(root.Center.Y+root.HalfSize.Y-place.Y)/heights
	}
	normal = w.item.Axes.Apply(normal)
	return tile.SkyOn(normal) * kept, tile.SunOn(normal) * kept
}

// reversed returns a triangle with its corners in the other order.
func reversed(t model.Triangle) model.Triangle {
	t.Corners[1], t.Corners[2] = t.Corners[2], t.Corners[1]
	t.Normals[1], t.Normals[2] = t.Normals[2], t.Normals[1]
	t.Creases = t.Creases&0b010 | t.Creases&0b001<<2 | t.Creases&0b100>>2
	return t
}

// isFolded reports whether a reversed triangle agrees with its normals. Simplifying has then turned it
// over, and it is a part of the surface's front.
func (view *patchView) isFolded(t *model.Triangle) bool {
	first := space.Widen(view.Vertices[t.Corners[0]])
	normal := space.Widen(view.Vertices[t.Corners[1]]).Sub(first).Cross(space.Widen(view.Vertices[t.Corners[2]]).Sub(first))
	return normal.Dot(t.Normals[0].Vec()) > 0
}

// outlineTriangle adds a triangle's creases, and its part of the silhouette. That is where the blended
// normal is at right angles to the view (Hertzmann and Zorin, "Illustrating Smooth Surfaces", 2000).
func (w *Worker) outlineTriangle(view *patchView, t *model.Triangle) {
	var facing [3]float64
	for k, corner := range t.Corners {
		facing[k] = t.Normals[k].Vec().Dot(view.eye.Sub(space.Widen(view.Vertices[corner])))
	}
	var crossings [2]space.Vec
	crossed := 0
	for k, corner := range t.Corners {
		next := (k + 1) % 3
		from, to := &w.vertices[corner], &w.vertices[t.Corners[next]]
		if t.Creases>>k&1 != 0 && (facing[k] > 0 || !w.item.Surface.Closed) {
			w.addEdge(from, to)
		}
		if (facing[k] > 0) != (facing[next] > 0) {
			crossings[crossed] = from.clip.Lerp(to.clip, facing[k]/(facing[k]-facing[next]))
			crossed++
		}
	}
	if crossed == 2 {
		// The flat triangles around the line may lie in front of it, so it is slid towards the eye.
		for i, clip := range crossings {
			crossings[i] = clip.Scale(space.Clamp(1-1.5*view.node.Spacing/clip.Z, 0.5, 1))
		}
		w.addLine(crossings[0], crossings[1])
	}
}

func (w *Worker) castPatch(index int32) {
	it := w.item
	node := &it.Surface.Nodes[index]
	origin, axes := w.band.Frame(w.origin, &it.Axes)
	if !w.band.Reserve(origin.Add(axes.Apply(node.Center)), axes.Extent(node.HalfSize)) {
		return
	}
	patch := it.Surface.Patch(index, 0, &w.patch)
	for i, v := range patch.Vertices {
		w.vertices[i].clip = origin.Add(axes.Apply(space.Widen(v)))
	}
	fronts, backs := !it.Surface.IsField(), !it.Surface.Closed
	for i := range patch.Triangles {
		corners := &patch.Triangles[i].Corners
		w.band.Triangle(w.vertices[corners[0]].clip, w.vertices[corners[1]].clip, w.vertices[corners[2]].clip, fronts, backs)
	}
}
