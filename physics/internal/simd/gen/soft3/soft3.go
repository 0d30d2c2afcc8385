// Package soft3 is the equations of the kernels of soft bodies. Their fields are those of package
// dim3/softlanes, and what is generated from them is in dim3/softkernel.
//
// The method is extended position-based dynamics with one iteration to each short substep (Macklin and others,
// "Small Steps in Physics Simulation", 2019). A constraint C with the compliance α moves each of its particles by:
//
//	Δx = −w·∇C·C / (Σ w·|∇C|² + α/h²)
package soft3

import (
	"fmt"
	"reflect"

	"github.com/retrace/retrace/physics/internal/dim3/softlanes"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// Set is every kernel of soft bodies.
var Set = lang.Set{
	Dir: "dim3/softkernel",
	Env: reflect.TypeFor[softlanes.Env](),
	Kernels: []lang.Kernel{
		lang.Batch("Predict", "Particles", "Particle", predict),
		lang.Batch("SolveTethers", "Tethers", "Particle", solveTethers),
		lang.Batch("SolveEdges", "Edges", "A", solveEdges),
		lang.Batch("SolveHinges", "Hinges", "Particles[0]", solveHinges),
		lang.Batch("SolveTetrahedra", "Tetrahedra", "Particles[0]", solveTetrahedra),
		lang.Batch("UpdateVelocities", "Particles", "Particle", updateVelocities),
	},
}

// These are the least divisors: of a length in m, and of a sum of inverse masses that are about 1.
const (
	leastLength  = 1e-9
	leastInvMass = 1e-6
)

var pointFields = []string{"Position.X", "Position.Y", "Position.Z", "InvMass"}

// particle is a row of the table Points.
type particle struct {
	index    *lang.Value
	position lang.Vec3
	invMass  *lang.Value
}

func gather(p *lang.Program, indices string) particle {
	index := p.Load(indices)
	row := p.Gather("Points", index, pointFields...)
	return particle{index, lang.Vec3{X: row[0], Y: row[1], Z: row[2]}, row[3]}
}

func gatherFour(p *lang.Program) (corners [4]particle) {
	for i := range corners {
		corners[i] = gather(p, fmt.Sprintf("Particles[%d]", i))
	}
	return corners
}

// write stores a position in the particle's row of a table.
func (a particle) write(table string, position lang.Vec3) {
	a.index.Program().Scatter(table, a.index, pointFields, position.X, position.Y, position.Z, a.invMass)
}

// move moves the particle along a gradient, by a multiplier times its inverse mass.
func (a particle) move(gradient lang.Vec3, multiplier *lang.Value) {
	a.write("Points", a.position.Plus(gradient.Times(multiplier.Times(a.invMass))))
}

func compliance(p *lang.Program) *lang.Value { return p.Load("Give").Times(p.Param("Softness")) }

// predict begins a substep:
//
//	u  = flow − v
//	v' = (v + drag·u + axisDrag·(u·axis)·axis)·decay + gain
//	x' = x + h·v'
func predict(p *lang.Program) {
	velocity, axis := p.LoadVec3("Velocity"), p.LoadVec3("Axis")
	wind := p.LoadVec3("Flow").Minus(velocity)
	velocity = velocity.Plus(wind.Times(p.Load("Drag"))).Plus(axis.Times(wind.Dot(axis).Times(p.Load("AxisDrag"))))
	velocity = velocity.Times(p.Param("Decay")).Plus(p.LoadVec3("Gain"))
	travel := p.StoreVec3("Velocity", velocity.Clamp(tuning.MaxSpeed)).Times(p.Param("H"))

	a := gather(p, "Particle")
	start := a.position.Clamp(softlanes.MaxOffset)
	a.write("Starts", start)
	a.write("Points", p.StoreVec3("Predicted", start.Plus(travel)))
}

// solveTethers pulls a particle back to within a length of its root, which does not feel it (Kim, Chentanez and
// Müller, "Long Range Attachments", 2012).
func solveTethers(p *lang.Program) {
	a := gather(p, "Particle")
	span := a.position.Minus(gather(p, "Root").position)
	length := span.Length()
	excess := length.Minus(p.Load("Length")).AtLeast(p.Constant(0))
	a.write("Points", a.position.Minus(span.Times(excess.Over(length.AtLeast(p.Constant(leastLength))))))
}

// lengthMultiplier returns the multiplier of the constraint C = |span| − rest, over |span|.
func lengthMultiplier(p *lang.Program, span lang.Vec3, invMass *lang.Value) *lang.Value {
	length := span.Length()
	divisor := invMass.Plus(compliance(p)).AtLeast(p.Constant(leastInvMass))
	return p.Load("Rest").Minus(length).Over(length.AtLeast(p.Constant(leastLength)).Times(divisor))
}

// solveEdges has C = |b − a| − rest.
func solveEdges(p *lang.Program) {
	a, b := gather(p, "A"), gather(p, "B")
	span := b.position.Minus(a.position)
	multiplier := lengthMultiplier(p, span, a.invMass.Plus(b.invMass))
	a.move(span, multiplier.Negate())
	b.move(span, multiplier)
}

// solveHinges has C = |Σ weight·x| − rest. The weights sum to 0, so positions may be taken from the first.
func solveHinges(p *lang.Program) {
	corners := gatherFour(p)
	weight := func(i int) *lang.Value { return p.Load(fmt.Sprintf("Weights[%d]", i)) }
	term := func(i int) lang.Vec3 { return corners[i].position.Minus(corners[0].position).Times(weight(i)) }
	span := term(1).Plus(term(2)).Plus(term(3))
	invMass := p.Constant(0)
	for i, corner := range corners {
		invMass = invMass.Plus(corner.invMass.Times(weight(i)).Times(weight(i)))
	}
	multiplier := lengthMultiplier(p, span, invMass)
	for i, corner := range corners {
		corner.move(span, multiplier.Times(weight(i)))
	}
}

// solveTetrahedra has C = (b − a)·(c − a)×(d − a) − rest, held to twice the rest. The volume has a sign, so a
// tetrahedron that is inside out turns back.
func solveTetrahedra(p *lang.Program) {
	corners := gatherFour(p)
	side := func(i int) lang.Vec3 { return corners[i].position.Minus(corners[0].position) }
	b, c, d := side(1), side(2), side(3)
	gradients := [4]lang.Vec3{1: c.Cross(d), 2: d.Cross(b), 3: b.Cross(c)}
	gradients[0] = gradients[1].Plus(gradients[2]).Plus(gradients[3]).Negate()

	divisor := p.Load("Floor").Plus(compliance(p))
	for i, corner := range corners {
		divisor = divisor.Plus(gradients[i].Dot(gradients[i]).Times(corner.invMass))
	}
	rest := p.Load("Rest")
	most := rest.Plus(rest)
	multiplier := rest.Minus(b.Dot(gradients[1])).AtMost(most).AtLeast(most.Negate()).Over(divisor)
	for i, corner := range corners {
		corner.move(gradients[i], multiplier)
	}
}

// updateVelocities ends a substep, and notes the particles that are about to leave their courses. Only what the
// constraints have moved becomes velocity, so that the rounding of positions does not disturb a free fall:
//
//	v' = v + (x − predicted) / h
func updateVelocities(p *lang.Program) {
	position := gather(p, "Particle").position
	change := position.Minus(p.LoadVec3("Predicted")).Times(p.Param("InvH"))
	velocity := p.StoreVec3("Velocity", p.LoadVec3("Velocity").Plus(change).Clamp(tuning.MaxSpeed))

	expected := p.LoadVec3("Course").Plus(p.LoadVec3("CourseVelocity").Times(p.Param("CourseTime")))
	offCourse := position.Plus(velocity.Times(p.Param("Lookahead"))).Minus(expected)
	p.StoreBits("Strayed", p.Param("SquaredMargin").Below(offCourse.Dot(offCourse)))
}
