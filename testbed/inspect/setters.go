package inspect

import (
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

type setter func(w *physics.World, index int, v value)

// setters is the public call behind each field that has one, by kind and name.
var setters = map[string]map[string]setter{
	"world": bind(func(w *physics.World, _ int) *physics.World { return w }, map[string]func(*physics.World, value){
		"gravity.":       func(w *physics.World, v value) { w.SetGravity(v.vec(w.Gravity())) },
		"noSleep":        func(w *physics.World, v value) { w.SetNoSleep(v.on()) },
		"wind.velocity.": wind(func(air *physics.Wind, v value) { air.Velocity = v.vec(air.Velocity) }),
		"wind.drag":      wind(func(air *physics.Wind, v value) { air.Drag = v.float() }),
		"wind.gust":      wind(func(air *physics.Wind, v value) { air.Gust = v.float() }),
		"wind.gustHertz": wind(func(air *physics.Wind, v value) { air.GustHertz = v.float() }),
	}),
	"body": bind(func(w *physics.World, i int) physics.Body { return w.Body(at(w.Bodies(), i)) }, map[string]func(physics.Body, value){
		"position.":      func(b physics.Body, v value) { b.SetPose(v.pos(b.Position()), b.Angle()) },
		Angle:            func(b physics.Body, v value) { b.SetPose(b.Position(), v.float()) },
		"velocity.":      func(b physics.Body, v value) { b.SetVelocity(v.vec(b.Velocity())) },
		"spin":           number(physics.Body.SetSpin),
		"gravityScale":   number(physics.Body.SetGravityScale),
		"bullet":         flag(physics.Body.SetBullet),
		"noSleep":        flag(physics.Body.SetNoSleep),
		"fixedRotation":  flag(physics.Body.SetFixedRotation),
		"disabled":       func(b physics.Body, v value) { b.SetEnabled(!v.on()) },
		"type":           func(b physics.Body, v value) { b.SetType(physics.BodyType(v.Bits)) },
		"dominance":      func(b physics.Body, v value) { b.SetDominance(uint8(v.Bits)) },
		"userData":       func(b physics.Body, v value) { b.SetUserData(v.Bits) },
		"mass":           mass(func(m *physics.MassData, v value) { m.Mass = v.float() }),
		"inertia":        mass(func(m *physics.MassData, v value) { m.Inertia = v.float() }),
		"center.":        mass(func(m *physics.MassData, v value) { m.Center = v.vec(m.Center) }),
		"linearDamping":  func(b physics.Body, v value) { b.SetDamping(v.float(), second(b.Damping())) },
		"angularDamping": func(b physics.Body, v value) { b.SetDamping(first(b.Damping()), v.float()) },
		"lockX":          func(b physics.Body, v value) { b.SetLocks(v.on(), second(b.Locks())) },
		"lockY":          func(b physics.Body, v value) { b.SetLocks(first(b.Locks()), v.on()) },
	}),
	"shape": bind(func(w *physics.World, i int) physics.Shape { return w.Shape(at(w.Shapes(), i)) }, map[string]func(physics.Shape, value){
		"density":           number(physics.Shape.SetDensity),
		"friction":          number(physics.Shape.SetFriction),
		"restitution":       number(physics.Shape.SetRestitution),
		"rollingResistance": number(physics.Shape.SetRollingResistance),
		"conveyorSpeed":     number(physics.Shape.SetConveyorSpeed),
		"sensor":            flag(physics.Shape.SetSensor),
		"oneWay":            flag(physics.Shape.SetOneWay),
		"noEvents":          flag(physics.Shape.SetNoEvents),
		"userData":          func(s physics.Shape, v value) { s.SetUserData(v.Bits) },
		"category":          filter(func(f *physics.Filter, v value) { f.Category = v.Bits }),
		"mask":              filter(func(f *physics.Filter, v value) { f.Mask = v.Bits }),
		"group":             filter(func(f *physics.Filter, v value) { f.Group = int32(v.Bits) }),
	}),
	"joint": bind(func(w *physics.World, i int) physics.Joint { return w.Joint(at(w.Joints(), i)) }, map[string]func(physics.Joint, value){
		"motor":               flag(physics.Joint.SetMotor),
		"collideConnected":    flag(physics.Joint.SetCollideConnected),
		"motorSpeed":          number(physics.Joint.SetMotorSpeed),
		"maxForce":            number(physics.Joint.SetMaxForce),
		"maxTorque":           number(physics.Joint.SetMaxTorque),
		"length":              number(physics.Joint.SetLength),
		"ratio":               number(physics.Joint.SetRatio),
		"referenceAngle":      number(physics.Joint.SetReferenceAngle),
		"target.":             func(j physics.Joint, v value) { j.SetTarget(v.pos(j.Target())) },
		"breakForce":          func(j physics.Joint, v value) { j.SetBreakLimits(v.float(), second(j.BreakLimits())) },
		"breakTorque":         func(j physics.Joint, v value) { j.SetBreakLimits(first(j.BreakLimits()), v.float()) },
		"spring.hertz":        spring(func(s *physics.Spring, v value) { s.Hertz = v.float() }),
		"spring.dampingRatio": spring(func(s *physics.Spring, v value) { s.DampingRatio = v.float() }),
		"limit":               limit(func(l *limits, v value) { l.on = v.on() }),
		"lower":               limit(func(l *limits, v value) { l.lower = v.float() }),
		"upper":               limit(func(l *limits, v value) { l.upper = v.float() }),
	}),
	"character": bind(func(w *physics.World, i int) physics.Character { return w.Character(at(w.Characters(), i)) }, map[string]func(physics.Character, value){
		"velocity.": func(c physics.Character, v value) { c.SetVelocity(v.vec(c.Velocity())) },
	}),
	"particle": bind(func(w *physics.World, i int) physics.Particle { return w.Particle(at(w.Particles(), i)) }, map[string]func(physics.Particle, value){
		"velocity.": func(p physics.Particle, v value) { p.SetVelocity(v.vec(p.Velocity())) },
		"lifetime":  number(physics.Particle.SetLifetime),
	}),
	"volume": bind(func(w *physics.World, i int) physics.Volume { return w.Volume(at(w.Volumes(), i)) }, map[string]func(physics.Volume, value){
		"flow.":   func(p physics.Volume, v value) { p.SetFlow(v.vec(p.Flow())) },
		"surface": func(p physics.Volume, v value) { p.SetSurface(v.pos(geom.Pos{}).Y) },
	}),
}

// bind makes setters from a kind's methods. A name that ends in a dot stands for x and y.
func bind[T any](find func(*physics.World, int) T, methods map[string]func(T, value)) map[string]setter {
	all := map[string]setter{}
	for name, method := range methods {
		set := func(w *physics.World, index int, v value) { method(find(w, index), v) }
		if strings.HasSuffix(name, ".") {
			all[name+"x"], all[name+"y"] = set, set
		} else {
			all[name] = set
		}
	}
	return all
}

func number[T any](set func(T, float32)) func(T, value) {
	return func(object T, v value) { set(object, v.float()) }
}

func flag[T any](set func(T, bool)) func(T, value) {
	return func(object T, v value) { set(object, v.on()) }
}

// part makes setters of the fields of a struct that is read and written whole.
func part[T, S any](get func(T) S, set func(T, S)) func(func(*S, value)) func(T, value) {
	return func(change func(*S, value)) func(T, value) {
		return func(object T, v value) {
			whole := get(object)
			change(&whole, v)
			set(object, whole)
		}
	}
}

type limits struct {
	on           bool
	lower, upper float32
}

var (
	wind   = part((*physics.World).Wind, (*physics.World).SetWind)
	mass   = part(physics.Body.MassData, physics.Body.SetMassData)
	filter = part(physics.Shape.Filter, physics.Shape.SetFilter)
	spring = part(physics.Joint.Spring, physics.Joint.SetSpring)
	limit  = part(func(j physics.Joint) (l limits) {
		l.on, l.lower, l.upper = j.Limit()
		return l
	}, func(j physics.Joint, l limits) { j.SetLimit(l.on, l.lower, l.upper) })
)

func first[T any](a, _ T) T  { return a }
func second[T any](_, b T) T { return b }
