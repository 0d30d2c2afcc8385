package view3d

import (
	"image"
	"slices"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/render3d"
	"github.com/retrace/retrace/scenes/kit3d"
)

// sight finds what is in a camera's way. It asks the world by rays, so it needs no picture.
type sight struct {
	world  *physics3d.World
	camera render3d.Camera
}

// reach returns how far from the eye a ray looks for shapes.
func (s sight) reach() float32 {
	const shortest, longest = 1000, 100_000 // m
	return float32(min(max(20*s.camera.Distance, shortest), longest))
}

// lines returns some rays from the eye that are spread over the pane.
func (s sight) lines() (rays []geom3d.Vec) {
	shares := [...]float32{0.1, 0.5, 0.9}
	pane := s.camera.View
	for _, across := range shares {
		for _, down := range shares {
			at := render.Point{X: float32(pane.Min.X) + across*float32(pane.Dx()), Y: float32(pane.Min.Y) + down*float32(pane.Dy())}
			_, direction := s.camera.Ray(at)
			rays = append(rays, direction.Scale(s.reach()))
		}
	}
	return rays
}

// solidsAlong returns where a ray enters each shape that can hide another, the nearest first.
func (s sight) solidsAlong(from geom3d.Pos, by geom3d.Vec) []physics3d.CastHit {
	hits := s.world.CastRayAll(from, by, physics3d.Filter{Category: everyCategory, Mask: kit3d.Opaque.Mask}, nil)
	return slices.DeleteFunc(hits, func(hit physics3d.CastHit) bool { return s.world.Shape(hit.Shape).Sensor() })
}

// groundOverhead returns the ground that the eye has gone under, and that would hide all that stands on it. An eye
// that has ground below it is only indoors, or under a bridge.
func (s sight) groundOverhead() (ground []physics3d.ShapeID) {
	eye := s.camera.Eye()
	if slices.ContainsFunc(s.solidsAlong(eye, geom3d.Vec{Y: -s.reach()}), s.isGround) {
		return nil
	}
	for _, ray := range s.lines() {
		if ray.Y <= 0 {
			continue
		}
		// A surface may have only a top side, which a ray towards the eye finds.
		for _, hit := range s.solidsAlong(eye.Add(ray), ray.Neg()) {
			if s.isGround(hit) && !s.entersFromAboveOrBeside(hit.Shape, ray) {
				ground = append(ground, hit.Shape)
			}
		}
	}
	return ground
}

// isGround reports whether a hit is on top of something static, that is wide enough to fill much of the view.
func (s sight) isGround(hit physics3d.CastHit) bool {
	box := s.world.Shape(hit.Shape).Bounds()
	isWide := min(box.Max.X-box.Min.X, box.Max.Z-box.Min.Z) > s.camera.Distance/3
	return isWide && hit.Normal.Y > 0 && s.world.Body(hit.Body).Type() == physics3d.Static
}

// entersFromAboveOrBeside reports whether a ray from the eye enters a shape, and not through its underside.
func (s sight) entersFromAboveOrBeside(shape physics3d.ShapeID, ray geom3d.Vec) bool {
	const steepestWall = -0.1 // the y of its normal
	return slices.ContainsFunc(s.solidsAlong(s.camera.Eye(), ray), func(hit physics3d.CastHit) bool {
		return hit.Shape == shape && hit.Normal.Y > steepestWall
	})
}

// hiding returns the convex shapes that lie between the eye and a body, and whether any land does: a mesh, a height
// field or a grid of voxels.
func (s sight) hiding(id physics3d.BodyID) (convex []physics3d.ShapeID, byLand bool) {
	box, placed := place{shapes: slices.Collect(s.world.Body(id).Shapes())}.bounds(s.world)
	if !placed {
		return nil, false
	}
	// The rays end just within the body's box, or they would find the wall that it leans on.
	half := box.Max.Sub(box.Min).Scale(0.4)
	right := geom3d.AxisAngle(kit3d.AxisY, float32(s.camera.Yaw)).Apply(geom3d.Vec{X: min(half.X, half.Z)})
	eye := s.camera.Eye()
	for _, offset := range [...]geom3d.Vec{{}, right, right.Neg(), {Y: half.Y}} {
		for _, hit := range s.solidsAlong(eye, middle(box).Add(offset).Sub(eye)) {
			if hit.Body == id {
				break
			}
			switch s.world.Shape(hit.Shape).Geometry().(type) {
			case geom3d.Mesh, geom3d.HeightField, geom3d.Voxels:
				byLand = true
			default:
				convex = append(convex, hit.Shape)
			}
		}
	}
	return convex, byLand
}

// inTheWay returns the shapes to draw see-through: the ground from below, and what hides a scene's hero. It also reports
// whether land that stays solid hides the hero. The form may be nil.
func (s sight) inTheWay(form *kit3d.Form) (shapes []physics3d.ShapeID, heroIsBehindLand bool) {
	overhead := s.groundOverhead()
	if form == nil || form.Hero == nil {
		return overhead, false
	}
	convex, byLand := s.hiding(form.Hero(s.world))
	return append(overhead, convex...), byLand && len(overhead) == 0
}

// isEmpty reports whether the camera has been turned or moved away from all that the world has, but for the ground overhead.
func (s sight) isEmpty() bool {
	overhead := s.groundOverhead()
	shows := func(hit physics3d.CastHit) bool { return !slices.Contains(overhead, hit.Shape) }
	for _, ray := range s.lines() {
		if slices.ContainsFunc(s.solidsAlong(s.camera.Eye(), ray), shows) {
			return false
		}
	}
	for id := range s.world.Shapes() {
		if !slices.Contains(overhead, id) && s.sees(middle(s.world.Shape(id).Bounds())) {
			return false
		}
	}
	for id := range s.world.SoftBodies() {
		if s.sees(s.world.SoftBody(id).Center()) {
			return false
		}
	}
	return true
}

// sees reports whether a place is within the pane, whatever may hide it.
func (s sight) sees(place geom3d.Pos) bool {
	at, ahead := s.camera.ToScreen(place)
	return ahead && image.Pt(int(at.X), int(at.Y)).In(s.camera.View)
}
