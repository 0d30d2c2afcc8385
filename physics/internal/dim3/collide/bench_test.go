package collide

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
)

// posesInBenchmark is enough poses that the processor cannot learn their branches.
const posesInBenchmark = 2048

type benchmarkPair struct {
	name string
	a, b specimen
	// rest is a pose that is varied only a little. Without one, poses are random.
	rest Transform
}

func benchmarkPairs(d dice) []benchmarkPair {
	cube, ground := box(0.5, 0.5, 0.5), box(100, 1, 100)
	rock, boulder := d.rock(10, 1.5), d.rock(32, 2)
	ball, limb := sphere(0.4), capsule(vec(0.2, 0, 0), 0.1)
	terrain := grid(40, 0.5, hills)
	return []benchmarkPair{
		{name: "sphere-sphere", a: ball, b: ball},
		{name: "capsule-capsule", a: limb, b: limb},
		{name: "box-sphere", a: cube, b: ball},
		{name: "box-capsule", a: cube, b: limb},
		{name: "hull32-sphere", a: boulder, b: ball},
		{name: "hull32-capsule", a: boulder, b: limb},
		{name: "box-box", a: cube, b: cube},
		{name: "box-box-stacked", a: cube, b: cube, rest: at(0.5, 0.999, 0)},
		{name: "ground-box", a: ground, b: cube, rest: at(3, 1.499, 7)},
		{name: "ground-hull10", a: ground, b: rock},
		{name: "hull8-box", a: boxHull(1.5, 1, 10), b: box(0.2, 0.2, 0.2)},
		{name: "hull10-hull10", a: rock, b: rock},
		{name: "hull32-hull32", a: boulder, b: boulder},
		{name: "plane-box", a: plane(up), b: cube},
		{name: "mesh-sphere", a: terrain, b: ball},
		{name: "mesh-capsule", a: grid(8, 1.9, level), b: limb},
		{name: "mesh-box", a: terrain, b: cube},
		{name: "mesh-prism", a: terrain, b: prism(6, 0.5, 1.25), rest: at(0, 2, 0).turned(vec(0, 0, 1), math.Pi/2)},
	}
}

func (p *benchmarkPair) poses(d dice, gap float32) []Transform {
	poses := make([]Transform, posesInBenchmark)
	for i := range poses {
		switch {
		case p.rest == Transform{}:
			poses[i] = d.poseAtGap(p.a, p.b, gap)
		case p.a.surface != nil:
			start := p.rest.moved(vec(d.between(-7, 7), 0, d.between(-7, 7))).turned(vec(1, 0, 0), d.between(0, 7))
			hit, _ := p.a.ShapeCast(p.b.Shape, start, vec(0, -4, 0), 0)
			poses[i] = start.moved(vec(0, gap-4*hit.Fraction, 0))
		default:
			poses[i] = p.rest.moved(d.vec(1e-4)).moved(up.Scale(gap)).turned(d.direction(), 1e-4)
		}
	}
	return poses
}

// BenchmarkCollide times each pair when it touches and when it is apart. The cached axis is absent, or is
// that from a pose about 3 cm away.
func BenchmarkCollide(b *testing.B) {
	d := newDice(70)
	for _, pair := range benchmarkPairs(d) {
		for _, c := range []struct {
			name   string
			gap    float32
			cached bool
		}{{"new", -0.002, false}, {"cached", -0.002, true}, {"apart", 0.15, true}} {
			if c.name == "cached" && (pair.a.hull == nil && pair.b.hull == nil || pair.b.isRound() || pair.a.surface != nil) {
				continue
			}
			b.Run(pair.name+"/"+c.name, func(b *testing.B) {
				d := newDice(71)
				poses := pair.poses(d, c.gap)
				var axes [posesInBenchmark]uint32
				var r Result
				for i := 0; c.cached && i < len(poses); i++ {
					r.Collide(pair.a.Shape, pair.b.Shape, poses[i].moved(d.vec(0.01)).turned(d.direction(), 0.02/(pair.b.MaxExtent+0.1)), 0, Vec{})
					axes[i] = r.Axis
				}
				for i := 0; b.Loop(); i++ {
					r.Collide(pair.a.Shape, pair.b.Shape, poses[i%posesInBenchmark], axes[i%posesInBenchmark], Vec{})
				}
			})
		}
	}
}

func BenchmarkTimeOfImpact(b *testing.B) {
	for _, pair := range benchmarkPairs(newDice(70)) {
		b.Run(pair.name, func(b *testing.B) {
			d := newDice(72)
			var sweeps []Sweep
			for _, pose := range pair.poses(d, 0.1) {
				sweeps = append(sweeps, Sweep{pose, d.vec(pair.b.Inradius), d.vec(0.2)})
			}
			for i := 0; b.Loop(); i++ {
				TimeOfImpact(pair.a.Shape, pair.b.Shape, sweeps[i%posesInBenchmark], 0)
			}
		})
	}
}

func BenchmarkAABB(b *testing.B) {
	d := newDice(73)
	for name, s := range map[string]specimen{"box": box(1, 1, 1), "capsule": capsule(up, 1), "hull10": d.rock(10, 1), "hull32": d.rock(32, 1)} {
		rotation := d.rotation()
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				s.AABB(geom3d.Pos{}, rotation)
			}
		})
	}
}
