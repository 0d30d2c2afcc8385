package dim3

import (
	"fmt"

	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// Contacts are solved by sequential impulses (Erin Catto, "Fast and Simple Physics using Sequential
// Impulses", GDC 2006), with a soft normal (Erin Catto, "Soft Constraints", GDC 2011).
//
// The relative motion of two bodies has six rows at the center of their manifold. With the normal n
// and the tangents t₁ and t₂, they are:
//
//	the face:  along n,   tilt about t₁,  tilt about t₂
//	friction:  along t₁,  along t₂,       twist about n
//
// The points lie in one plane, so the normal speed of each is a sum of the face's three speeds, by the
// point's levers. A pass therefore turns the velocities into these speeds once, solves every point and
// the friction on those few numbers, and applies all the impulses together:
//
//	speed    = face₀ + lever₁·face₁ + lever₂·face₂
//	impulse' = max(0, massScale · (impulse − effective mass · (speed + bias)))
//	face'    = face + response · (impulse' − impulse)
//
// The directions and the arms stay fixed through a step. The separation at a point follows the bodies'
// delta positions by the same expression as the speed follows their velocities.

// rowValues is a speed or an impulse for each of three rows.
type rowValues [3]value

// pointValues is a number for each point.
type pointValues [state.MaxPoints]value

func indexed(field string, i int) string   { return fmt.Sprintf("%s[%d]", field, i) }
func pointField(i int, name string) string { return indexed("Points", i) + "." + name }

func tangent(p *lang.Program, k int) vec    { return p.LoadVec3(indexed("Tangents", k)) }
func lever(p *lang.Program, i, k int) value { return p.Load(pointField(i, indexed("Levers", k))) }

func loadImpulses(p *lang.Program) (impulses pointValues) {
	for i := range impulses {
		impulses[i] = p.Load(pointField(i, "Impulse"))
	}
	return impulses
}

// relative returns the motion of B at the manifold's center, as A sees it.
func (b *pair) relative() motion {
	atCenter := func(m motion, arm string) vec { return m.linear.Plus(m.angular.Cross(b.p.LoadVec3(arm))) }
	return motion{atCenter(b.b, "ArmB").Minus(atCenter(b.a, "ArmA")), b.b.angular.Minus(b.a.angular)}
}

func faceSpeeds(p *lang.Program, m motion) rowValues {
	return rowValues{m.linear.Dot(p.LoadVec3("Normal")), m.angular.Dot(tangent(p, 0)), m.angular.Dot(tangent(p, 1))}
}

// atPoint returns a point's normal speed.
func atPoint(p *lang.Program, face rowValues, i int) value {
	return face[0].Plus(face[1].Times(lever(p, i, 0)).Plus(face[2].Times(lever(p, i, 1))))
}

// faceImpulses returns what impulses at the points add up to in the rows of the face.
func faceImpulses(p *lang.Program, impulses pointValues) (face rowValues) {
	face[0] = sum(impulses[:]...)
	for k := range 2 {
		var moments pointValues
		for i, impulse := range impulses {
			moments[i] = impulse.Times(lever(p, i, k))
		}
		face[1+k] = sum(moments[:]...)
	}
	return face
}

// finishContact applies impulses in the rows of the face, and in those of friction unless that is nil. It
// then writes both velocities back.
func (b *pair) finishContact(face rowValues, friction *rowValues) {
	p := b.p
	linear := p.LoadVec3("Normal").Times(face[0])
	angular := tangent(p, 0).Times(face[1]).Plus(tangent(p, 1).Times(face[2]))
	if friction != nil {
		linear = linear.Plus(tangent(p, 0).Times(friction[0]).Plus(tangent(p, 1).Times(friction[1])))
		angular = angular.Plus(p.LoadVec3("Normal").Times(friction[2]))
	}
	b.applyLinear(linear, linear)
	b.applyAngular(p.LoadVec3("ArmA").Cross(linear).Plus(angular), p.LoadVec3("ArmB").Cross(linear).Plus(angular))
	b.scatter()
}

// pointSolver solves a contact's points against each other.
type pointSolver struct {
	p        *lang.Program
	face     rowValues // the speeds
	impulses pointValues
	// These are each point's goal. A nil mass scale is 1.
	biases, massScales pointValues
}

// The orders in which points are solved. Going there and back keeps a box that lands flat from being turned
// by whichever of its corners came first.
var (
	thereAndBack = []int{0, 1, 2, 3, 2, 1, 0}
	backAndThere = []int{3, 2, 1, 0, 1, 2, 3}
)

func (s *pointSolver) solve(order []int) {
	p := s.p
	for _, i := range order {
		velocityError := atPoint(p, s.face, i).Plus(s.biases[i])
		impulse := s.impulses[i].Minus(velocityError.Times(p.Load(pointField(i, "EffectiveMass"))))
		if s.massScales[i] != nil {
			impulse = impulse.Times(s.massScales[i])
		}
		impulse = impulse.AtLeast(p.Constant(0)).AtMost(p.Load("MaxImpulse"))
		change := impulse.Minus(s.impulses[i])
		s.impulses[i] = impulse
		for row := range s.face {
			s.face[row] = s.face[row].Plus(change.Times(p.Load(pointField(i, indexed("Response", row)))))
		}
	}
}

// changes returns by how much the impulses differ from those in the batch.
func (s *pointSolver) changes() (changes pointValues) {
	for i, old := range loadImpulses(s.p) {
		changes[i] = s.impulses[i].Minus(old)
	}
	return changes
}

// commit stores the impulses, and returns what their changes add up to.
func (s *pointSolver) commit() rowValues {
	changes := s.changes()
	for i, impulse := range s.impulses {
		s.p.Store(pointField(i, "Impulse"), impulse)
	}
	return faceImpulses(s.p, changes)
}

// warmStartContacts applies the impulses that the last substep ended with.
func warmStartContacts(p *lang.Program) {
	face := faceImpulses(p, loadImpulses(p))
	friction := loadFrictionImpulses(p)
	gatherPair(p, "Velocities").finishContact(face, &friction)
}

// solveContacts solves the points with a bias. An overlap is pushed apart as by a spring. A
// point that is still apart is speculative: it is rigid, and may just close within the substep.
//
//	bias = separation / h                     if separation > 0
//	bias = max(biasRate·separation, minBias)  otherwise
func solveContacts(p *lang.Program) {
	bodies := gatherPair(p, "Velocities")
	s := pointSolver{p: p, face: faceSpeeds(p, bodies.relative()), impulses: loadImpulses(p)}
	againstStatic := p.Load("A").IsReadOnly().Or(p.Load("B").IsReadOnly())
	biasRate := againstStatic.Choose(p.Param("StaticSoftness.BiasRate"), p.Param("ContactSoftness.BiasRate"))
	softScale := againstStatic.Choose(p.Param("StaticSoftness.MassScale"), p.Param("ContactSoftness.MassScale"))
	for i := range s.biases {
		separation := p.Load(pointField(i, "Separation"))
		// The bias rate is below 1/h, so the largest of the three is the right one in both cases.
		s.biases[i] = separation.Times(p.Param("InvH")).AtLeast(separation.Times(biasRate)).AtLeast(p.Param("MinBias"))
		s.massScales[i] = p.Constant(0).Below(separation).Choose(p.Constant(1), softScale)
	}
	s.solve(thereAndBack)
	bodies.finishContact(s.commit(), nil)
}

// speculativeSpeed returns the speed at which a point that is apart would just close in a substep.
func speculativeSpeed(p *lang.Program, i int) value {
	return p.Load(pointField(i, "Separation")).AtLeast(p.Constant(0)).Times(p.Param("InvH"))
}

// relaxContacts measures the separations after the bodies have moved. It then solves the points
// rigidly, which takes back the speed that pushing overlaps apart has left, and then friction.
func relaxContacts(p *lang.Program) {
	moved := faceSpeeds(p, gatherPair(p, "DeltaPositions").relative())
	for i := range state.MaxPoints {
		p.Store(pointField(i, "Separation"), p.Load(indexed("StartSeparation", i)).Plus(atPoint(p, moved, i)))
	}

	bodies := gatherPair(p, "Velocities")
	relative := bodies.relative()
	slip := frictionSpeeds(p, relative)
	s := pointSolver{p: p, face: faceSpeeds(p, relative), impulses: loadImpulses(p)}
	for i := range s.biases {
		s.biases[i] = speculativeSpeed(p, i)
	}
	s.solve(backAndThere)
	for i, impulse := range s.impulses {
		p.Store(indexed("TotalImpulse", i), p.Load(indexed("TotalImpulse", i)).Plus(impulse))
	}
	face := s.commit()
	friction := solveFriction(p, slip, face)
	bodies.finishContact(face, &friction)
}

var (
	impulseFields  = []string{"Impulses[0]", "Impulses[1]", "Impulses[2]", "Impulses[3]"}
	frictionFields = []string{"Friction.X", "Friction.Y", "Friction.Z", "Twist"}
)

// storeContacts writes the impulses back to the state, and marks the lanes that had an impact.
func storeContacts(p *lang.Program) {
	contact := p.Load("Contact")
	impulses := loadImpulses(p)
	p.Scatter("Contacts", contact, impulseFields, impulses[:]...)
	friction := loadFrictionImpulses(p)
	sliding := tangent(p, 0).Times(friction[0]).Plus(tangent(p, 1).Times(friction[1])).Clamp(limit.Impulse)
	p.Scatter("Contacts", contact, frictionFields, sliding.X, sliding.Y, sliding.Z, friction[2])
	p.StoreBits("Impacts", hadImpact(p, 0).Or(hadImpact(p, 1)).Or(hadImpact(p, 2)).Or(hadImpact(p, 3)))
}

// hadImpact reports whether a point was closing fast when the step began, and has been pushed back.
func hadImpact(p *lang.Program, i int) value {
	wasFast := p.Constant(tuning.RestitutionThreshold).Below(p.Load(indexed("ApproachSpeed", i)))
	wasPushed := p.Constant(0).Below(p.Load(indexed("TotalImpulse", i)))
	return wasFast.And(wasPushed)
}
