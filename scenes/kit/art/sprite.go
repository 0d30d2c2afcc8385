package art

import (
	"encoding/hex"
	"errors"
	"image/color"
	"maps"
	"math"
	"sync"

	"github.com/retrace/retrace/assets"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/listing"
)

// sprite is a picture made of convex patches, so that it is sharp at any zoom and the
// same in both of render's back ends.
type sprite []patch

type patch struct {
	ink     color.NRGBA
	outline []geom.Vec
}

// Sprites returns all the sprites of package assets, by name. It reads them once.
var Sprites = sync.OnceValues(func() (map[string]sprite, error) {
	platformer, platformerErr := readSprites(assets.PlatformerArt)
	all, propsErr := readSprites(assets.PropsArt)
	err := errors.Join(platformerErr, propsErr)
	if err != nil {
		return nil, err
	}
	maps.Copy(all, platformer)
	return all, nil
})

// readSprites parses a file of art. A line with only a name starts a sprite, and each line after
// it is a patch.
func readSprites(text string) (map[string]sprite, error) {
	all := map[string]sprite{}
	name := ""
	for _, e := range listing.Parse(text) {
		if len(e.Numbers) == 0 && e.Words == "" {
			name = e.Name
			continue
		}
		rgba, err := hex.DecodeString(e.Name + "ff")
		isColor := err == nil && len(rgba) >= 4 && len(rgba) <= 5
		isRadiusAndPoints := len(e.Numbers) >= 3 && len(e.Numbers)%2 == 1
		if !isColor || !isRadiusAndPoints || e.Words != "" {
			return nil, e.Wrap("art", errors.New("a piece is a color, a radius and some points"))
		}
		all[name] = append(all[name], patch{
			ink:     color.NRGBA{rgba[0], rgba[1], rgba[2], rgba[3]},
			outline: outline(calc.Points(e.Numbers[1:]...), e.Numbers[0]),
		})
	}
	return all, nil
}

// outline returns the corners of all that lies within a radius of a convex polygon. With
// no radius left in it, a sprite can be squashed.
func outline(corners []geom.Vec, radius float32) (around []geom.Vec) {
	if radius == 0 {
		return corners
	}
	sides := 16
	if radius > 0.15 {
		sides = 32
	}
	for i := range sides {
		out := geom.RotOf((float32(i) + 0.5) / float32(sides) * (2 * math.Pi)).Apply(geom.Vec{X: 1})
		farthest := corners[0]
		for _, p := range corners {
			if p.Dot(out) > farthest.Dot(out) {
				farthest = p
			}
		}
		around = append(around, farthest.AddScaled(out, radius))
	}
	return around
}

// Sprite draws a sprite at a pose, stretched along its own axes.
func (c *Canvas) Sprite(name string, at geom.Pose, width, height float32) {
	const reach = 9 // m, more than that of any sprite
	if !c.Visible.Grow(float64(reach * max(geom.Abs(width), height))).ContainsPoint(at.Position) {
		return
	}
	all, _ := Sprites() // Building the level has reported any error.
	for _, p := range all[name] {
		c.points = c.points[:0]
		for _, corner := range p.outline {
			c.points = append(c.points, c.Camera.ToScreen(at.ToWorld(geom.Vec{X: corner.X * width, Y: corner.Y * height})))
		}
		c.List.Shape(c.points, 0, render.Paint{Fill: p.ink})
	}
}
