package physics_test

import (
	"math"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// tank adds an open tank whose floor is centered on a place.
func (l lab) tank(at geom.Pos, halfWidth float32) {
	body := l.add(physics.BodyDef{Position: at}, geom.Box(halfWidth+1, 0.5).At(geom.Vec{Y: -0.5}, 0), physics.ShapeDef{})
	for _, side := range []float32{-1, 1} {
		_, err := l.CreateShape(body, geom.Box(0.5, 15).At(geom.Vec{X: side * (halfWidth + 0.5), Y: 15}, 0), physics.ShapeDef{})
		l.check(err)
	}
}

// spread is how some particles lie.
type spread struct {
	mean    geom.Pos
	box     geom.Bounds
	fastest float32
}

func (l lab) spread() (s spread) {
	places := l.ParticlePositions(nil)
	s.box = geom.Bounds{Min: places[0], Max: places[0]}
	for _, p := range places {
		s.mean.X, s.mean.Y = s.mean.X+p.X/float64(len(places)), s.mean.Y+p.Y/float64(len(places))
		s.box = s.box.Union(geom.Bounds{Min: p, Max: p})
	}
	for id := range l.Particles() {
		s.fastest = max(s.fastest, l.Particle(id).Velocity().Len())
	}
	return s
}

func (s spread) width() float64  { return s.box.Max.X - s.box.Min.X }
func (s spread) height() float64 { return s.box.Max.Y - s.box.Min.Y }

// filledTank has a little over 4,000 particles of water, 10 m wide.
func filledTank(t testing.TB) lab {
	l := wetLab(t, gravity)
	l.tank(geom.Pos{}, 5)
	above(t, "the count", float64(l.fill(geom.Box(5, 2.05), physics.ParticleDef{Position: geom.Pos{Y: 2.05}})), 3999)
	return l
}

// levels returns the height of the water in each metre of that tank.
func (l lab) levels() (levels []float64) {
	for x := -5.0; x < 5; x++ {
		top := 0.0
		for id := range l.ParticlesIn(box(x, -1, x+1, 99)) {
			top = max(top, l.Particle(id).Position().Y)
		}
		levels = append(levels, top)
	}
	return levels
}

func TestWaterInATankKeepsItsLevel(t *testing.T) {
	l := filledTank(t)
	l.run(300)
	first := l.spread()
	near(t, "the mean height over that of the fill", first.mean.Y/2.05, 1, 0.1)
	drift := 0.0
	for range 150 {
		l.run(10)
		now := l.spread()
		drift = max(drift, math.Abs(now.mean.Y/first.mean.Y-1))
		if !box(-5, 0, 5, 5).Contains(now.box) {
			t.Fatalf("at step %d, the water reaches %v", l.StepCount(), now.box)
		}
	}
	near(t, "the drift of the mean height", drift, 0, 0.02)
	near(t, "the unevenness", slices.Max(l.levels())-slices.Min(l.levels()), 0, 0.1)
	near(t, "the greatest speed", l.spread().fastest, 0, 0.5)
}

func TestABrokenDamSettlesLevelAtAnyRate(t *testing.T) {
	for _, rate := range []int{30, 60, 144} {
		l := wetLab(t, gravity)
		l.tank(geom.Pos{}, 5)
		count := l.fill(geom.Box(1.5, 2.5), physics.ParticleDef{Position: geom.Pos{X: -3.5, Y: 2.5}})
		for range 30 * rate {
			l.check(l.Step(1/float32(rate), (240+rate-1)/rate))
		}
		near(t, "the unevenness", slices.Max(l.levels())-slices.Min(l.levels()), 0, 0.15)
		near(t, "the depth over that of the particles' area", 2*l.spread().mean.Y/(float64(count)*0.01/10), 1, 0.1)
	}
}

func TestALightBoxFloatsOnParticlesAndAHeavyOneSinks(t *testing.T) {
	l := filledTank(t)
	cork := l.Body(l.add(dynamicAt(-3, 5), geom.Box(0.8, 0.2), ofDensity(0.02)))
	wood := l.Body(l.add(dynamicAt(0, 5), geom.Box(1, 0.5), ofDensity(0.5)))
	stone := l.Body(l.add(dynamicAt(3, 5), geom.Box(0.5, 0.5), ofDensity(3)))
	l.run(900)
	level := slices.Sorted(slices.Values(l.levels()))[5] + 0.05
	near(t, "the cork's height over the water", cork.Position().Y-level, 0.2, 0.1)
	near(t, "the cork's speed", cork.Velocity().Len(), 0, 0.3)
	near(t, "the wood's height over the water", wood.Position().Y-level, 0, 0.12)
	near(t, "the stone's height", stone.Position().Y, 0.5, 0.15)
}

func TestParticlesThatStrikeAFreeBodyKeepTheMomentum(t *testing.T) {
	for _, density := range []float32{0.01, 1, 50} {
		for kind := range physics.ParticleKind(32) {
			l := wetLab(t, geom.Vec{})
			target := l.Body(l.add(physics.BodyDef{Type: physics.Dynamic, Angle: 0.3, Asleep: true}, geom.Box(0.2, 1), ofDensity(density)))
			count := l.fill(geom.Circle{Radius: 0.6}, physics.ParticleDef{Kind: kind, Position: geom.Pos{X: -2, Y: 0.3}, Velocity: geom.Vec{X: 8}})
			l.run(60)
			total := target.Velocity().Scale(target.Mass())
			taken, want := total.X, float32(count)*l.ParticleMass()*8
			for id := range l.Particles() {
				total = total.AddScaled(l.Particle(id).Velocity(), l.ParticleMass())
			}
			if total.Sub(geom.Vec{X: want}).Len() > 0.001*want || taken <= 0 {
				t.Errorf("kind %d, density %v: the momentum is %v, of which the body has %v; want %v", kind, density, total, taken, want)
			}
		}
	}
}

func TestNoParticleLeavesATurningTank(t *testing.T) {
	corners := []geom.Vec{{X: -1.5, Y: -1.5}, {X: 1.5, Y: -1.5}, {X: 1.5, Y: 1.5}, {X: -1.5, Y: 1.5}}
	sides := func(radius float32) func(lab, physics.BodyID) {
		return func(l lab, tank physics.BodyID) {
			for i, corner := range corners {
				_, err := l.CreateShape(tank, geom.Capsule{A: corner, B: corners[(i+1)%4], Radius: radius}, physics.ShapeDef{})
				l.check(err)
			}
		}
	}
	for name, c := range map[string]struct {
		kind  physics.BodyType
		spin  float32
		walls func(lab, physics.BodyID)
	}{
		"segments":       {physics.Kinematic, 2, sides(0)},
		"fast segments":  {physics.Kinematic, 9, sides(0)},
		"light, dynamic": {physics.Dynamic, 2, sides(0.02)},
		"chain": {physics.Kinematic, -3, func(l lab, tank physics.BodyID) {
			_, err := l.CreateChain(tank, physics.ChainDef{Points: corners, Loop: true})
			l.check(err)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			l := wetLab(t, gravity)
			tank := l.add(physics.BodyDef{Type: c.kind, Spin: c.spin}, nil, physics.ShapeDef{})
			c.walls(l, tank)
			if c.kind == physics.Dynamic {
				l.joint(physics.RevoluteDef{A: l.add(physics.BodyDef{}, nil, physics.ShapeDef{}), B: tank, Motor: true, MotorSpeed: c.spin, MaxTorque: 1e4})
			}
			l.fill(geom.Box(1.4, 0.6), physics.ParticleDef{Position: geom.Pos{Y: -0.8}})
			l.add(dynamicAt(0, 0.6), geom.Box(0.3, 0.3), ofDensity(4)) // crushes particles against the walls
			var places []geom.Pos
			for range 3000 {
				l.run(1)
				places = l.ParticlePositions(places[:0])
				for _, p := range places {
					if at := l.Body(tank).Pose().ToLocal(p); max(geom.Abs(at.X), geom.Abs(at.Y)) > 1.5 {
						t.Fatalf("at step %d, a particle is at %v in the tank's frame", l.StepCount(), at)
					}
				}
			}
		})
	}
}

func TestFastParticlesStayInAThinRoom(t *testing.T) {
	l := wetLab(t, geom.Vec{})
	corners := []geom.Vec{{X: -3}, {X: 3}, {X: -3, Y: 1}}
	for i, corner := range corners {
		l.add(physics.BodyDef{}, geom.Segment{A: corner, B: corners[(i+1)%3]}, physics.ShapeDef{})
	}
	l.fill(geom.Box(0.8, 0.25), physics.ParticleDef{Position: geom.Pos{X: -2, Y: 0.3}})
	for step := range 300 {
		for id := range l.Particles() {
			if (id.Index()+step)%7 == 0 {
				l.Particle(id).SetVelocity(geom.RotOf(float32(step * id.Index())).Apply(geom.Vec{X: 400}))
			}
		}
		l.run(1)
		for _, p := range l.ParticlePositions(nil) {
			if p.X < -3 || p.Y < 0 || p.Y > (3-p.X)/6 {
				t.Fatalf("at step %d, a particle is at %v", step, p)
			}
		}
	}
}

func TestAFloorBearsTheWeightOfTheWaterInALightBucket(t *testing.T) {
	l := wetLab(t, gravity)
	l.floor()
	bucket := l.add(dynamicAt(0, 0.05), geom.Box(1.1, 0.05), ofDensity(0.3))
	for _, side := range []float32{-1.05, 1.05} {
		_, err := l.CreateShape(bucket, geom.Box(0.05, 1.2).At(geom.Vec{X: side, Y: 1.2}, 0), ofDensity(0.3))
		l.check(err)
	}
	l.fill(geom.Box(1, 1), physics.ParticleDef{Position: geom.Pos{Y: 1.1}})
	l.run(600)
	near(t, "the bucket's travel", l.Body(bucket).Position().Sub(geom.Pos{Y: 0.05}).Len(), 0, 0.05)
	near(t, "the lowest particle", l.spread().box.Min.Y, 0.15, 0.015)
	near(t, "the greatest speed", l.spread().fastest, 0, 0.5)
}

// dropped lets a column of particles of a kind collapse on a floor.
func dropped(t *testing.T, kind physics.ParticleKind, steps int) spread {
	l := wetLab(t, gravity)
	l.floor()
	l.fill(geom.Box(0.6, 1.2), physics.ParticleDef{Kind: kind, Position: geom.Pos{Y: 1.5}})
	l.run(steps)
	return l.spread()
}

func TestPowderHeapsUp(t *testing.T) {
	water, early, powder := dropped(t, physics.WaterParticle, 600), dropped(t, physics.PowderParticle, 300), dropped(t, physics.PowderParticle, 600)
	near(t, "the water's height", water.box.Max.Y, 0.05, 0.1)
	near(t, "the heap's height", powder.box.Max.Y, 1, 0.5)
	near(t, "the heap's sinking", early.mean.Y-powder.mean.Y, 0, 0.02)
}

func TestWhatIsViscousPoursSlowerThanWater(t *testing.T) {
	poured := func(kind physics.ParticleKind) float64 {
		l := wetLab(t, gravity)
		for _, side := range []float32{-1, 1} {
			l.add(physics.BodyDef{}, geom.Segment{A: geom.Vec{X: 0.25 * side}, B: geom.Vec{X: 3 * side, Y: 5}}, physics.ShapeDef{})
		}
		count := l.fill(geom.Box(1, 1), physics.ParticleDef{Kind: kind, Position: geom.Pos{Y: 2.5}})
		l.run(120)
		return float64(len(slices.Collect(l.ParticlesIn(box(-99, -99, 99, 0))))) / float64(count)
	}
	water, honey := poured(physics.WaterParticle), poured(physics.ViscousParticle)
	above(t, "the water that has poured", water, 0.5)
	near(t, "the honey that has poured, over the water", honey/water, 0.3, 0.25)
}

func TestWhatIsTensileBeadsUp(t *testing.T) {
	afloat := func(kind physics.ParticleKind) spread {
		l := wetLab(t, geom.Vec{})
		l.fill(geom.Box(1, 0.25), physics.ParticleDef{Kind: kind})
		l.run(600)
		return l.spread()
	}
	water, bead := afloat(physics.WaterParticle), afloat(physics.TensileParticle)
	above(t, "the water's length over its breadth", water.width()/water.height(), 3)
	near(t, "the bead's length over its breadth", bead.width()/bead.height(), 1, 0.3)
	above(t, "a bead's height on a floor", dropped(t, physics.TensileParticle, 600).box.Max.Y, 0.3)
}

func TestASoftBodyReturnsToItsForm(t *testing.T) {
	// pressed returns how far the distances between particles are from what they were,
	// once a block has been squeezed and let go.
	pressed := func(kind physics.ParticleKind, to float32, holes bool) (worst float64) {
		l := wetLab(t, geom.Vec{})
		l.fill(geom.Box(0.6, 0.6), physics.ParticleDef{Kind: kind})
		for id := range l.Particles() {
			if holes && id.Index()%9 == 4 {
				l.Particle(id).Destroy()
			}
		}
		before := l.ParticlePositions(nil)
		var jaws []physics.BodyID
		for _, side := range []float32{-1, 1} {
			def := physics.BodyDef{Type: physics.Kinematic, Position: geom.Pos{Y: float64(side) * 0.8}, Velocity: geom.Vec{Y: side * (to - 1) * 0.6}}
			jaws = append(jaws, l.add(def, geom.Box(9, 0.2), physics.ShapeDef{Friction: physics.Some(0)}))
		}
		l.run(60)
		near(t, "the squeezed height", l.spread().height(), float64(1.2*to), 0.11)
		for _, jaw := range jaws {
			l.Body(jaw).Destroy()
		}
		l.run(300)
		after := l.ParticlePositions(nil)
		for i := range before {
			for j := range i {
				worst = max(worst, math.Abs(float64(after[i].Sub(after[j]).Len()-before[i].Sub(before[j]).Len())))
			}
		}
		return worst
	}
	above(t, "water's change of form", pressed(physics.WaterParticle, 0.6, false), 0.5)
	near(t, "an elastic block's", pressed(physics.ElasticParticle, 0.6, false), 0, 0.02)
	near(t, "an elastic block's, with holes", pressed(physics.ElasticParticle, 0.6, true), 0, 0.02)
	near(t, "a spring block's", pressed(physics.SpringParticle, 0.85, false), 0, 0.02)
}

func TestEveryMixOfKindsComesToRest(t *testing.T) {
	for kind := range physics.ParticleKind(32) {
		l := wetLab(t, gravity)
		l.tank(geom.Pos{}, 0.7)
		l.fill(geom.Circle{Radius: 0.65}, physics.ParticleDef{Kind: kind, Position: geom.Pos{Y: 3}})
		l.run(600)
		if s := l.spread(); s.fastest > 0.5 || s.box.Max.Y > 1.5 {
			t.Errorf("kind %05b reaches %.2f m, and moves at up to %.2f m/s", kind, s.box.Max.Y, s.fastest)
		}
	}
}

func TestWaterFarFromTheOriginBehavesAsAtIt(t *testing.T) {
	settled := func(at geom.Pos) geom.Vec {
		l := wetLab(t, gravity)
		l.tank(at, 1)
		l.fill(geom.Box(1, 1), physics.ParticleDef{Position: at.Add(geom.Vec{Y: 1.2})})
		l.particle(physics.ParticleDef{Position: geom.Pos{X: 1e300}}) // a stray makes no difference
		l.particle(physics.ParticleDef{Position: geom.Pos{X: -1e9}})
		l.run(300)
		var sum geom.Vec
		places := l.ParticlePositions(nil)
		for _, p := range places[:len(places)-2] {
			sum = sum.AddScaled(p.Sub(at), 1/float32(len(places)-2))
		}
		return sum
	}
	near(t, "the gap between their means", settled(geom.Pos{X: 1e7, Y: -1e7}).Sub(settled(geom.Pos{})).Len(), 0, 0.005)
}
