// Package ebitenrender draws the display lists of package render with Ebiten.
// It and render/debugpanel are the only parts of the library that import Ebiten.
package ebitenrender

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/render"
)

// Renderer keeps buffers and glyphs from frame to frame. The zero value is ready.
type Renderer struct {
	white    *ebiten.Image // the texture of every triangle, which samples its middle pixel
	vertices []ebiten.Vertex
	textures textures
	fonts    render.Fonts
	faces    map[render.Font]text.Face
	list     render.List // for DrawWorld and DrawOverlays
}

// DrawWorld paints the shapes, joints and water of a world over dst: debug drawing in one call.
func (r *Renderer) DrawWorld(dst *ebiten.Image, w *physics.World, c render.Camera, s render.Style) {
	r.list.Reset(c.View)
	r.list.World(w, c, s)
	r.Draw(dst, &r.list)
}

// DrawOverlays paints a set of a world's overlays over dst, which may hold the game's own art.
func (r *Renderer) DrawOverlays(dst *ebiten.Image, w *physics.World, c render.Camera, s render.Style, set render.Overlay) {
	r.list.Reset(c.View)
	r.list.Overlays(w, c, s, set)
	r.Draw(dst, &r.list)
}

// Draw paints lists over dst, in order. All the triangles of a list go in one call.
func (r *Renderer) Draw(dst *ebiten.Image, lists ...*render.List) {
	if r.white == nil {
		r.white = ebiten.NewImage(3, 3)
		r.white.Fill(color.White)
		r.faces = map[render.Font]text.Face{}
	}
	for _, l := range lists {
		if clip := l.Clip.Intersect(dst.Bounds()); !clip.Empty() {
			r.draw(dst, clip, l)
		}
	}
}

func (r *Renderer) draw(dst *ebiten.Image, clip image.Rectangle, l *render.List) {
	clipped, ok := dst.SubImage(clip).(*ebiten.Image)
	if !ok {
		return
	}
	if l.Bitmap != nil {
		r.textures.draw(clipped, l.Clip, l.Bitmap)
	}
	r.vertices = r.vertices[:0]
	for _, v := range l.Vertices {
		r.vertices = append(r.vertices, ebiten.Vertex{
			DstX: v.At.X, DstY: v.At.Y, SrcX: 1.5, SrcY: 1.5,
			ColorR: float32(v.Color.R) / 255, ColorG: float32(v.Color.G) / 255,
			ColorB: float32(v.Color.B) / 255, ColorA: float32(v.Color.A) / 255,
		})
	}
	if len(l.Indices) > 0 {
		clipped.DrawTriangles32(r.vertices, l.Indices, r.white, nil)
	}
	for _, label := range l.Labels {
		face, ok := r.faces[label.Font]
		if !ok {
			face = text.NewGoXFace(r.fonts.Face(label.Font))
			r.faces[label.Font] = face
		}
		var options text.DrawOptions
		options.GeoM.Translate(float64(int(label.At.X)), float64(int(label.At.Y))-face.Metrics().HAscent)
		options.ColorScale.ScaleWithColor(label.Color)
		text.Draw(clipped, label.Text, face, &options)
	}
}
