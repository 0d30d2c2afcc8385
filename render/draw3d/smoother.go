package draw3d

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render/internal/ease"
)

// Smoother draws a rollback game without the jumps of its corrections. It is to a 3D world what
// [render.Smoother] is to a 2D one, which says how to use it and when a body snaps. Soft bodies are blended between steps, and their corrections show at once.
type Smoother struct {
	// Duration is the seconds in which a correction is eased away. The default is 0.15.
	Duration float32
	// MaxDistance is the farthest that a body is drawn from where it is, in meters. One that a
	// correction would leave farther away snaps. The default is 3.
	MaxDistance float32
	// Off shows each correction at once, and still blends between steps.
	Off bool

	poses       Poses
	corrections ease.Corrections[sample, offset]
	samples     []sample // by the index of the body's id
}

// Capture notes the poses before a frame of dt seconds. Call it at the top of the session's Step,
// with the frame's Number, so that it sees every repeat.
func (s *Smoother) Capture(w *physics3d.World, frame int, dt float32) {
	s.poses.Capture(w, dt)
	s.corrections.BeginFrame(s.sample(w), frame, dt, s.settings())
}

// Tick notes the poses that will be drawn, and lets one frame's time pass. Call it after every
// Advance of the session, whether or not that took a frame.
func (s *Smoother) Tick(w *physics3d.World) { s.corrections.EndTick(s.sample(w), s.settings()) }

// Blend returns the moment to draw, given how far the game's clock is through the tick. A game that
// does not draw between ticks gives 1. The result is good until the next Advance.
func (s *Smoother) Blend(alpha float32) Blend {
	blend := Blend{From: &s.poses, Alpha: s.corrections.StepAlpha(alpha)}
	if !s.Off {
		blend.easing = s.corrections.At(alpha)
	}
	return blend
}

// Forget snaps every body to its place. Call it before using the smoother for another session.
func (s *Smoother) Forget() {
	s.poses.Forget()
	s.corrections.Forget()
}

func (s *Smoother) settings() ease.Settings {
	return ease.Settings{Duration: s.Duration, MaxDistance: s.MaxDistance}
}

// sample returns the bodies that are drawn and can move, by slot.
func (s *Smoother) sample(w *physics3d.World) []sample {
	s.samples = s.samples[:0]
	for id := range w.Bodies() {
		body := w.Body(id)
		if body.Type() != physics3d.Static && body.Enabled() {
			s.samples = ease.AppendAt(s.samples, id.Index(), sample{id, body.Center(), body.Rotation(), body.Velocity().Len()})
		}
	}
	for id := range w.Characters() {
		if character := w.Character(id); character.Enabled() {
			s.samples[character.Body().Index()].speed += speedOverGround(character)
		}
	}
	return s.samples
}

// sample is the [ease.Sample] of a 3D body.
type sample struct {
	id       physics3d.BodyID
	center   geom3d.Pos
	rotation geom3d.Quat
	speed    float32
}

func (s sample) SameBody(other sample) bool    { return s.id == other.id }
func (s sample) Speed() float32                { return s.speed }
func (s sample) Distance(other sample) float32 { return s.center.Sub(other.center).Len() }

func (s sample) Minus(other sample) offset {
	return offset{s.center.Sub(other.center), s.rotation.Mul(other.rotation.Inverse()).RotationVector()}
}

func (s sample) Plus(o offset) sample {
	s.center = s.center.Add(o.shift)
	s.rotation = geom3d.AxisAngle(o.turn, o.turn.Len()).Mul(s.rotation)
	return s
}

// offset shifts a body's center of mass, and turns the body about it.
type offset struct {
	shift geom3d.Vec
	turn  geom3d.Vec // the axis in the world, with the angle as its length
}

func (o offset) Scale(share float32) offset { return offset{o.shift.Scale(share), o.turn.Scale(share)} }

// applyTo offsets the pose of a body whose center of mass is at a point of its own.
func (o offset) applyTo(pose geom3d.Pose, localCenter geom3d.Vec) geom3d.Pose {
	moved := sample{center: pose.ToWorld(localCenter), rotation: pose.Rotation}.Plus(o)
	return geom3d.Pose{Position: moved.center.Add(moved.rotation.Apply(localCenter).Neg()), Rotation: moved.rotation}
}
