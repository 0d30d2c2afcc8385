package kit3d

import (
	"image"
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render/draw3d"
	"github.com/retrace/retrace/render/render3d"
	"github.com/retrace/retrace/scenes/kit/role"
)

// Camera creates the scene's [CameraBody]. It must be the first body.
func (b *Builder) Camera(at geom3d.Pos, heading float32) physics3d.BodyID {
	def := physics3d.BodyDef{Type: physics3d.Kinematic, Position: at, Rotation: geom3d.AxisAngle(AxisY, heading), UserData: role.Camera}
	return b.Body(def, physics3d.ShapeDef{})
}

// CameraBody returns the body that the view travels and turns with, if w has one. It is the first
// body of its world, and has no shape. Being a body, it rewinds and blends with the rest.
func CameraBody(w *physics3d.World) (physics3d.BodyID, bool) {
	for id := range w.Bodies() {
		return id, w.Body(id).UserData() == role.Camera
	}
	return physics3d.BodyID{}, false
}

// Heading returns the angle about y by which a rotation has turned the z axis towards x. A view
// whose yaw is 0 looks along −z at a heading of 0.
func Heading(rotation geom3d.Quat) float32 {
	z := rotation.Apply(AxisZ)
	return geom.Atan2(z.X, z.Z)
}

// Chase is how a camera's body follows a player. Each rate is in 1/s, and is the share of the gap
// that it would close in a second at its present speed.
type Chase struct {
	Level, Upright, Turn float32
	// Slack, if it is not 0, is the most meters that the camera lags by along each axis, however fast the player goes.
	Slack float32
}

// Steer moves a camera's body towards a place and a heading, through the coming step.
func (c Chase) Steer(camera physics3d.Body, to geom3d.Pos, heading, dt float32) {
	gap := to.Sub(camera.Position())
	camera.SetVelocity(Vec(c.speed(gap.X, c.Level, dt), c.speed(gap.Y, c.Upright, dt), c.speed(gap.Z, c.Level, dt)))
	turn := geom3d.AxisAngle(AxisY, heading).Mul(camera.Rotation().Inverse()).RotationVector()
	camera.SetSpin(Vec(0, turn.Y*min(c.Turn, 1/dt), 0))
}

// speed returns how fast to close a gap along one axis.
func (c Chase) speed(gap, rate, dt float32) float32 {
	eased := gap * min(rate, 1/dt)
	if c.Slack == 0 {
		return eased
	}
	return geom.Clamp(eased, (gap-c.Slack)/dt, (gap+c.Slack)/dt)
}

// Anchor is where a camera's body is drawn. The zero value is that of a world without one.
type Anchor struct {
	Exists   bool
	Position geom3d.Pos
	Heading  float64
}

// AnchorOf returns where a world's [CameraBody] is at a moment.
func AnchorOf(w *physics3d.World, blend draw3d.Blend) Anchor {
	body, exists := CameraBody(w)
	if !exists {
		return Anchor{}
	}
	pose := blend.Pose(w, body)
	return Anchor{Exists: true, Position: pose.Position, Heading: float64(Heading(pose.Rotation))}
}

// Camera returns the camera that shows as much as a view does, but about the anchor. The view's yaw
// counts from the anchor's heading.
func (a Anchor) Camera(view View, pane image.Rectangle) render3d.Camera {
	camera := view.camera(pane)
	if a.Exists {
		camera.Target = a.Position
		camera.Yaw = math.Remainder(camera.Yaw+a.Heading, 2*math.Pi)
	}
	return camera
}
