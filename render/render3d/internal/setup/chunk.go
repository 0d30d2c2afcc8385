package setup

import (
	"github.com/retrace/retrace/render/render3d/internal/model"
	"github.com/retrace/retrace/render/render3d/internal/rgb"
	"github.com/retrace/retrace/render/render3d/internal/scan"
	"github.com/retrace/retrace/render/render3d/internal/shadow"
	"github.com/retrace/retrace/render/render3d/internal/tile"
)

// chunkInk is how strongly the creases of voxels are drawn. They are many, so it is less than for a polyhedron.
const chunkInk = 0.45

var quadCorners = [4]uint8{0, 1, 2, 3}

func (w *Worker) drawChunk() {
	it := w.item
	chunk, size := it.Chunk, it.Size.X
	toClip := w.lens.ToClip.Mul(&it.Axes)
	eye := it.Axes.Undo(w.origin.Scale(-1 / size)).Add(chunk.Center)
	least := edgeOn * eye.Len()
	strength := edgeStrength(w.points(size, w.origin))
	if w.pass == edgePass {
		w.fadeOutline(strength)
		w.width /= 2 // The creases are a cell apart, and would bury the colors.
	}
	for side, quads := range &chunk.Sides {
		normal := model.SideNormals[side]
		turned := it.Axes.Apply(normal)
		for i := range quads {
			quad := &quads[i]
			clearance := normal.Dot(eye.Sub(quad.Corner(0)))
			if clearance <= least {
				continue
			}
			for k := range quadCorners {
				w.vertices[k].project(w.lens, toClip.Apply(quad.Corner(k).Sub(eye).Scale(size)))
			}
			if w.pass == edgePass {
				w.outlineQuad(quad)
			} else if face := addFace(w, quadCorners[:], ^uint64(quad.Creases)); face != nil {
				face.Nearness = w.lens.Nearness(turned, -clearance*size)
				face.CreaseInk = rgb.ShareOf(chunkInk * strength)
				w.color(face, int(quad.Payload))
			}
		}
	}
}

func (w *Worker) outlineQuad(quad *model.Quad) {
	for k := range quadCorners {
		if quad.Creases>>k&1 != 0 {
			w.addEdge(&w.vertices[k], &w.vertices[(k+1)%len(quadCorners)])
		}
	}
}

// color gives a face one of the item's colors, if it has any. The face stays as opaque as it is.
func (w *Worker) color(face *tile.Face, index int) {
	if colors := w.item.Colors; index < len(colors) {
		face.Color.R, face.Color.G, face.Color.B = colors[index].R, colors[index].G, colors[index].B
	}
}

// castChunk draws the quads that the sun is on.
func (w *Worker) castChunk() {
	it := w.item
	chunk, size := it.Chunk, it.Size.X
	origin, axes := w.band.Frame(w.origin, &it.Axes)
	if !w.band.Reserve(origin, axes.Extent(chunk.HalfSize.Scale(size))) {
		return
	}
	polygon := w.polygon[:len(quadCorners)]
	for side, quads := range &chunk.Sides {
		normal := it.Axes.Apply(model.SideNormals[side])
		if normal.Dot(shadow.Sun) <= edgeOn {
			continue
		}
		for i := range quads {
			for k := range polygon {
				w.vertices[k].clip = origin.Add(axes.Apply(quads[i].Corner(k).Sub(chunk.Center).Scale(size)))
				polygon[k] = scan.Point{X: w.vertices[k].clip.X, Y: w.vertices[k].clip.Z}
			}
			w.band.Face(polygon, w.vertices[0].clip, normal)
		}
	}
}
