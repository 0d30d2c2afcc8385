package softbody

import (
	"math"

	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/point"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

func (b *body) isInflated() bool { return b.row.Pressure > 0 }

// leastSoftness returns how much a soft body's edges must give. Stiffer ones would fight its pressure, and the errors of
// solving the two in turn would spin it ever faster. Those grow as the skin is stretched and as the substep shrinks.
func (b *body) leastSoftness() float32 {
	// These were found by trial, on balls of 12 to 362 particles, at so many substeps in a second.
	const whenFull, perOverpressure, trialRate = 4, 80, 960
	if !b.isInflated() {
		return 0
	}
	atTrialRate := whenFull + float32(perOverpressure*scalar.Max(0, b.row.Pressure-1))
	return float32(atTrialRate * scalar.Max(1, b.Env.InvH/trialRate))
}

// sumNormals leaves in each note the sum of the normals of the faces around its particle, each as long as twice its
// face's area. That is also six times the gradient of the volume, of which it returns six times.
func (b *body) sumNormals() (sixVolumes float64) {
	for i := range b.notes {
		b.notes[i].normal = Vec{}
	}
	apex := b.position(0)
	for _, face := range b.mesh.Faces {
		p, q, r := b.position(int32(face[0])), b.position(int32(face[1])), b.position(int32(face[2]))
		normal := q.Sub(p).Cross(r.Sub(p))
		sixVolumes += float64(normal.Dot(p.Sub(apex)))
		for _, corner := range face {
			b.notes[corner].normal = b.notes[corner].normal.Add(normal)
		}
	}
	return sixVolumes
}

// solvePressure solves one constraint on the volume that all the faces enclose (Müller and others, "Position Based
// Dynamics", 2007). It pushes no particle faster than a contact does, so a change of the pressure takes some substeps.
func (b *body) solvePressure(h float32) {
	missing := float64(6*float64(b.row.Pressure)*float64(b.mesh.Volume)) - b.sumNormals()
	var divisor, mostYielding float64
	for i := range b.notes {
		gradient, invMass := point.Vec(b.notes[i].normal).Wide(), float64(b.Env.Points[i].InvMass)
		term := float64(gradient.Dot(gradient) * invMass)
		divisor += term
		mostYielding = max(mostYielding, float64(term*invMass))
	}
	if divisor < 1e-30 {
		return
	}
	most := tuning.MaxPushSpeed * float64(h) / math.Sqrt(mostYielding)
	multiplier := float32(min(max(missing/divisor, -most), most))
	for i := range b.notes {
		p := &b.Env.Points[i]
		p.Position = point.Vec(Vec(p.Position).AddScaled(b.notes[i].normal, float32(multiplier*p.InvMass)))
	}
}
