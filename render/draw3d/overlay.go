package draw3d

import (
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/render3d"
)

// overlayKinds is in the order of drawing, so that dots lie over lines, and lines over fills.
var overlayKinds = []struct {
	overlay render.Overlay
	through float32
	draw    func(overlayPainter)
}{
	{render.OverlayColliders, 0.15, overlayPainter.colliders},
	{render.OverlayIslands, 0, overlayPainter.islands},
	{render.OverlayBounds, 0.12, overlayPainter.bounds},
	{render.OverlaySleep, 0.9, overlayPainter.sleep},
	{render.OverlayVelocities, 0.7, overlayPainter.velocities},
	{render.OverlayCenters, 0.9, overlayPainter.centers},
	{render.OverlayJoints, 0.8, overlayPainter.joints},
	{render.OverlayJoints, 0.8, overlayPainter.suspensions},
	{render.OverlayImpulses, 0.7, overlayPainter.impulses},
	{render.OverlayNormals, 0.45, overlayPainter.normals},
	{render.OverlayContacts, 0.35, overlayPainter.contacts},
}

// Overlays adds a set of overlays for w, with marks of a size that suits a camera. They show more faintly
// where a solid hides them. Of the style, they use the blend.
func Overlays(l *render3d.List, w *physics3d.World, c render3d.Camera, s Style, set render.Overlay) {
	for _, kind := range overlayKinds {
		if set.Has(kind.overlay) {
			kind.draw(overlayPainter{pen: pen{list: l, camera: c, through: kind.through}, world: w, blend: s.Blend})
		}
	}
}

// overlayPainter draws one overlay of a world.
type overlayPainter struct {
	pen
	world *physics3d.World
	blend Blend
}
