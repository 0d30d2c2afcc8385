package joint

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// point is two rows that hold anchor B on anchor A, solved together in float64:
//
//	error = d
//	speed = vB + wB×rB − vA − wA×rA
type point struct {
	x, y            row
	xx, xy, yy, det float64 // the couplings; det is 0 past their bound
}

func (s *solving) point(armA, armB geom.Vec) point {
	p := point{x: along(geom.Vec{X: 1}, armA, armB), y: along(geom.Vec{Y: 1}, armA, armB)}
	p.xx, p.xy, p.yy = s.coupling(p.x, p.x), s.coupling(p.x, p.y), s.coupling(p.y, p.y)
	if m := float64(s.a.InvMass) + float64(s.b.InvMass); max(p.xx, p.yy) <= tuning.MaxBlockTerm {
		// The determinant is never below the second, but cancellation can put it there.
		p.det = max(float64(p.xx*p.yy)-float64(p.xy*p.xy), m*(p.xx+p.yy-m))
	}
	return p
}

// impulseFor returns the impulse that gives the point a speed.
func (p *point) impulseFor(x, y float64) (float64, float64) {
	return (float64(p.yy*x) - float64(p.xy*y)) / p.det, (float64(p.xx*y) - float64(p.xy*x)) / p.det
}

func (s *solving) pointExcess(p *point, err geom.Vec, soft lanes.Softness) (x, y float64) {
	return excess(s.speed(p.x), float64(err.X), soft), excess(s.speed(p.y), float64(err.Y), soft)
}

// softened returns a summed impulse after a soft row has taken a part of it back.
func softened(sum float32, back float64, soft lanes.Softness) float32 {
	return saturate(float64(soft.MassScale) * (float64(sum) - back))
}

// pin does this pass over a point, with an impulse of at most the given size.
func (s *solving) pin(p *point, err geom.Vec, soft lanes.Softness, most float32) {
	if s.pass == WarmStart {
		s.apply(p.x, s.Impulse.X)
		s.apply(p.y, s.Impulse.Y)
		return
	}
	var impulse geom.Vec
	if p.det > 0 {
		x, y := p.impulseFor(s.pointExcess(p, err, soft))
		impulse = geom.Vec{X: softened(s.Impulse.X, x, soft), Y: softened(s.Impulse.Y, y, soft)}
	}
	if size := impulse.Len(); size > most {
		impulse = impulse.Scale(most / size)
	}
	s.settle(p.x, &s.Impulse.X, impulse.X)
	s.settle(p.y, &s.Impulse.Y, impulse.Y)
}
