package render

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render/internal/ease"
)

// Smoother draws a rollback game without the jumps of its corrections. When a rollback moves or
// turns a body or a character, it stays where it was on the screen, and then glides to where it is.
// True motion has no lag, and without a rollback the picture is that of a plain [Blend].
//
//	smoother.Capture(world, f.Number, dt)    // at the top of the session's Step
//	smoother.Tick(world)                     // after each Advance
//	blend := smoother.Blend(clock.Alpha(dt)) // for each picture
//
// A body snaps to its place if it is new, or has been teleported: moved half a meter farther in one
// frame than its speed explains. Particles are blended between steps, but not eased.
//
// The zero value is ready, and takes the place of a [Poses]. It only reads the world, and once its
// buffers have grown it does not allocate. Its fields may be changed at any time.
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
func (s *Smoother) Capture(w *physics.World, frame int, dt float32) {
	s.poses.Capture(w, dt)
	s.corrections.BeginFrame(s.sample(w), frame, dt, s.settings())
}

// Tick notes the poses that will be drawn, and lets one frame's time pass. Call it after every
// Advance of the session, whether or not that took a frame.
func (s *Smoother) Tick(w *physics.World) { s.corrections.EndTick(s.sample(w), s.settings()) }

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
func (s *Smoother) sample(w *physics.World) []sample {
	s.samples = s.samples[:0]
	for id := range w.Bodies() {
		var found sample
		if body := w.Body(id); body.Type() != physics.Static && body.Enabled() {
			found = sample{id, body.Center(), body.Pose().Rotation, body.Velocity().Len()}
		}
		s.samples = ease.AppendAt(s.samples, id.Index(), found)
	}
	for id := range w.Characters() {
		character := w.Character(id)
		s.samples[character.Body().Index()].speed += speedOverGround(character)
	}
	return s.samples
}

// sample is the [ease.Sample] of a 2D body.
type sample struct {
	id       physics.BodyID
	center   geom.Pos
	rotation geom.Rot
	speed    float32
}

func (s sample) SameBody(other sample) bool    { return s.id == other.id }
func (s sample) Speed() float32                { return s.speed }
func (s sample) Distance(other sample) float32 { return s.center.Sub(other.center).Len() }

func (s sample) Minus(other sample) offset {
	return offset{s.center.Sub(other.center), s.rotation.Sub(other.rotation).Angle()}
}

func (s sample) Plus(o offset) sample {
	s.center = s.center.Add(o.shift)
	s.rotation = s.rotation.Add(geom.RotOf(o.turn))
	return s
}

// offset shifts a body's center of mass, and turns the body about it.
type offset struct {
	shift geom.Vec
	turn  float32 // rad
}

func (o offset) Scale(share float32) offset { return offset{o.shift.Scale(share), o.turn * share} }

// applyTo offsets the pose of a body whose center of mass is at a point of its own.
func (o offset) applyTo(pose geom.Pose, localCenter geom.Vec) geom.Pose {
	moved := sample{center: pose.ToWorld(localCenter), rotation: pose.Rotation}.Plus(o)
	return geom.Pose{Position: moved.center.Add(moved.rotation.Apply(localCenter).Neg()), Rotation: moved.rotation}
}
