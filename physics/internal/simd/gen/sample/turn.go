package sample

import "github.com/retrace/retrace/physics/internal/simd/gen/lang"

// turnBodies uses the vectors, quaternions and matrices of three dimensions. With R the matrix of
// the body's rotation q, and I its own inertia:
//
//	inertia = R·I·Rᵀ + scale·I
//	spin'   = spin + inertia⁻¹·((R·arm) × impulse)
//	q'      = normalize(by·q)
func turnBodies(p *lang.Program) {
	body := p.Load("Body")
	rotation := p.GatherQuat("Bodies", body, "Rotation")
	own := p.GatherMat3("Bodies", body, "Inertia")
	r := rotation.Matrix()
	p.StoreMat3("Inertia", r.Times(own).Times(r.Transpose()).Plus(own.Scale(p.Param("Scale"))))
	inertia := p.LoadMat3("Inertia")
	p.Store("Determinant", inertia.Determinant())

	moment := rotation.Rotate(p.LoadVec3("Arm")).Cross(p.LoadVec3("Impulse"))
	spin := p.GatherVec3("Bodies", body, "Spin").Minus(inertia.Inverse().Apply(moment.Negate()))
	p.ScatterVec3("Bodies", body, "Spin", spin)
	p.Store("Rate", spin.Length())
	p.StoreVec3("LocalSpin", rotation.Conjugate().Rotate(spin))

	turned := p.StoreQuat("Rotation", p.LoadQuat("By").Times(rotation).Normalize())
	p.ScatterQuat("Bodies", body, "Rotation", turned)
}
