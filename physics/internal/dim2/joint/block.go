package joint

import "github.com/retrace/retrace/physics/internal/dim2/lanes"

// Weld and prismatic joints solve their linear rows and their angular row together, as one block.
//
// The two parts each have a softness of their own. If they shared one through K, a torque would
// pull the linear rows open. So the entries c of K that couple the parts are scaled by massScale,
// as an impulse is. With P the linear rows' part of K, k the angular row's, and linear₀ and
// angular₀ the impulses that each part would add alone, the Schur complement gives:
//
//	angular = (k·angular₀ − c·linear₀) / (k − c·P⁻¹·c)
//	linear  = linear₀ − P⁻¹·c·angular
//
// The independence of the parts is 1 − c·P⁻¹·c / k, before c is scaled. It is 1 if they do not
// affect each other, and near 0 for a body on a long lever.

// minIndependence is the independence below which a block is too ill-conditioned to solve as one.
const minIndependence = 1e-9

// blockSoftness returns the softness of the rows in a block. It is stiffer the less independent
// they are, so that a body on a long lever droops no more than one on a short lever. Between bodies
// of like mass it stays near the usual softness, because a chain of stiffer joints would not be stable.
func (c *constraint) blockSoftness(independence float64) lanes.Softness {
	soft := c.rigidSoftness()
	compliance := independence // as a share of the usual one
	if larger := max(c.a.InvMass, c.b.InvMass); larger > 0 {
		massRatio := min(c.a.InvMass, c.b.InvMass) / larger
		compliance = max(compliance, float64(massRatio))
	}
	scale := float64(soft.MassScale)
	soft.MassScale = float32(scale / (scale + float64(compliance*(1-scale))))
	return soft
}

// impulseAlone returns what a soft row would add to its accumulated impulse if it were solved
// alone. A rigid row would subtract all of the correction.
func impulseAlone(accumulated float32, correction float64, soft lanes.Softness) float64 {
	return float64(float64(soft.MassScale)*(float64(accumulated)-correction)) - float64(accumulated)
}

// addImpulse adds to a row's accumulated impulse, and applies what was added.
func (c *constraint) addImpulse(row jacobian, accumulated *float32, impulse float64) {
	c.setImpulse(row, accumulated, clampImpulse(float64(*accumulated)+impulse))
}
