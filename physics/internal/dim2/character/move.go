package character

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/controller"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

const (
	// skin is the gap that a character keeps from everything, so that sliding along a
	// surface does not hit it.
	skin = 2 * tuning.LinearSlop
	// slack is a distance that rounding could explain.
	slack = skin / 10
	// maxSlides is how many surfaces one part of a move may meet.
	maxSlides = 4
	// minKnockback is the speed, in m/s, at which a knockback is over.
	minKnockback = 0.01

	// none stands for no body, or for no shape.
	none = -1
)

// move is one character on its way through one step, in its world.
type move struct {
	*Mover
	*progress
}

// progress is all that a move knows of its own.
type progress struct {
	slot           int32
	dt             float32
	shape          int32 // the solid one
	radius, height float32
	up             geom.Vec
	maxSlope       geom.Rot
	start          geom.Pos // of its feet
	hasJoints      bool
	holdsCharacter bool
	asHolder       holder
	member

	attempt
}

// attempt is what a move finds afresh each time that it is run.
type attempt struct {
	state.Character
	position geom.Pos // of its feet
	rule     castRule

	carried     bool     // it began the step on ground, which has moved it
	carrier     int32    // the body of that ground
	givesWay    bool     // a body that overpowers it moves it, from now on
	approach    geom.Vec // its velocity through the world, before anything stopped it
	groundPoint geom.Pos // where it touches its ground
	touches     controller.TouchList[spot]
	// These are its pushes on dynamic bodies. The zero push is none.
	shove, lift push
}

// atRest returns the progress of a character that has not moved yet.
func (mv *Mover) atRest(c *state.Character) progress {
	p := progress{
		shape:    mv.queries.SolidOf(c.Body),
		up:       mv.state.World.Row.Up(),
		maxSlope: geom.RotOf(c.MaxSlope),
		start:    mv.state.Bodies.At(c.Body).Position,
	}
	p.radius, p.height = mv.state.Shapes.At(p.shape).CharacterSize()
	p.asHolder.feet = p.start
	mv.queries.EachJoint(c.Body, func(i int32) {
		j := mv.state.Joints.At(i)
		p.hasJoints = true
		p.holdsCharacter = p.holdsCharacter || isTetherKind(j.Kind) && j.BodyA == c.Body && mv.state.Bodies.At(j.BodyB).Character
	})
	p.restart(c)
	return p
}

// restart forgets the last attempt.
func (p *progress) restart(c *state.Character) {
	p.attempt = attempt{Character: *c, position: p.start, rule: ordinaryRule}
}

// run follows the ground, leaves any overlap, and then goes along x and along y in turn.
func (m move) run() {
	m.carried = m.hasGround()
	if m.carried {
		m.followGround()
	} else {
		m.coast()
	}
	grounded := m.carried
	if grounded && m.Dropping && m.state.Shapes.At(m.Ground.Index).OneWay {
		m.dropThrough()
		grounded = false
	}
	m.Dropping = false
	m.givesWay = m.Crushed()
	m.depenetrate()

	gravity := m.gravity()
	grounded = grounded && m.Velocity.Dot(m.up) <= 0 && gravity.Dot(m.up) <= 0
	by := m.integrate(gravity, grounded)
	if m.hasJoints {
		by = m.holdToTethers(by, grounded)
		grounded = grounded && by.Dot(m.up) <= 0
	}
	m.approach = m.worldVelocity()

	m.Support = state.Support{GroundVelocity: m.GroundVelocity}
	wall, blocked := m.walk(by.X, grounded)
	if blocked {
		m.meetWall(wall)
	}
	if m.Pushable && !m.Crushed() {
		// Its knockback has had the chance to keep it ahead of a heavy body.
		m.givesWay = true
		m.depenetrate()
	}
	var madeWay float32
	if m.Solid {
		madeWay = m.makeWay(grounded)
	}
	if grounded {
		// Going down a slope opens a gap of its own, on top of the snap distance.
		steepest := m.maxSlope.Sin / max(m.maxSlope.Cos, 0.25)
		m.snapToGround(m.SnapDistance + float32((geom.Abs(by.X)+geom.Abs(madeWay))*steepest))
	} else {
		m.fly(geom.Vec{Y: by.Y})
	}
	if m.Solid {
		m.riseOverHeads()
	}
	m.finish()
}

// finish leaves in the row what the next step starts from.
func (m move) finish() {
	if !m.Grounded() {
		// In the air, what the ground gave it along y becomes its own.
		m.Velocity.Y = geom.Clamp(m.Velocity.Y+m.GroundVelocity.Y, -tuning.MaxSpeed, tuning.MaxSpeed)
		m.GroundVelocity.Y = 0
	}
	m.Lifting = m.lift != push{}
	m.Knockback /= 1 + float32(m.KnockbackDamping*m.dt)
	if geom.Abs(m.Knockback) < minKnockback {
		m.Knockback = 0
	}
}

func (m move) gravity() geom.Vec { return m.state.World.Row.Gravity.Scale(m.GravityScale) }

// worldVelocity returns the sum of the character's own velocity, its ground's and its knockback.
func (p *progress) worldVelocity() geom.Vec {
	return p.Velocity.Add(p.GroundVelocity).Add(geom.Vec{X: p.Knockback})
}

// gone returns how far the character has come in this step.
func (p *progress) gone() geom.Vec { return p.position.Sub(p.start) }

// integrate applies gravity, and returns how far the character would go if nothing were in its way.
func (m move) integrate(gravity geom.Vec, grounded bool) (by geom.Vec) {
	by = m.Velocity.Add(geom.Vec{X: m.Knockback}).Scale(m.dt)
	if grounded {
		m.Velocity.Y = 0
		by.Y = 0
	} else {
		// Gravity is taken at the middle of the step, which makes a jump an exact parabola.
		by = by.AddScaled(gravity, float32(0.5*m.dt*m.dt))
		m.Velocity = m.Velocity.AddScaled(gravity, m.dt)
	}
	m.Velocity = heldToSpeed(m.Velocity)
	return state.Saturate(by, float32(tuning.MaxSpeed*m.dt))
}
