package tile

import (
	"github.com/retrace/retrace/render/render3d/internal/rgb"
)

// deepest is how opaque water is with nothing behind it.
const deepest = 0.9 * rgb.Whole

// blendWater is blendSpan for a face of water, which is more opaque the more of it lies before the solid behind.
func (p *Painter) blendWater(f *Face, c rgb.Color, left, right, y int32) {
	const hazeSteps = 16 // pixels that share one value of the haze
	shallowest := float64(f.Color.A)
	clarity := float64(f.Clarity)
	closeBy := 1 + 16/p.frame.Lens.Focal
	for x := left; x < right; x += hazeSteps {
		nearness := f.Nearness.At(float64(x), float64(y))
		unhazed := rgb.Whole - p.frame.haze(nearness)
		for at, end := p.offset(x, y), p.offset(min(x+hazeSteps, right), y); at < end; at++ {
			switch behind := p.nearness[at]; {
			case nearness > behind*closeBy:
				// This is thickness / (thickness + clarity), with each multiplied by both nearnesses.
				lead := nearness - behind
				murk := lead / (lead + clarity*nearness*behind)
				opacity := rgb.Share(int32(shallowest + murk*(deepest-shallowest)))
				p.final[at].Blend(c, opacity*unhazed/rgb.Whole)
			case nearness*closeBy > behind:
				p.final[at].Blend(c, rgb.Share(f.Color.A)*unhazed/rgb.Whole*p.shareInFront(f, at, nearness)/rgb.Whole)
			}
			nearness += f.Nearness.PerX
		}
	}
}
