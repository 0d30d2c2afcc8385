package physics_test

import (
	"math"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// tank adds an open tank whose floor is centered on a place.
func (w testWorld) tank(at geom.Pos, halfWidth float32) {
	body := w.add(physics.BodyDef{Position: at}, geom.Box(halfWidth+1, 0.5).At(geom.Vec{Y: -0.5}, 0), physics.ShapeDef{})
	for _, side := range []float32{-1, 1} {
		_, err := w.CreateShape(body, geom.Box(0.5, 15).At(geom.Vec{X: side * (halfWidth + 0.5), Y: 15}, 0), physics.ShapeDef{})
		w.check(err)
	}
}

// particleStats sums up all the particles of a world.
type particleStats struct {
	mean    geom.Pos
	box     geom.Bounds
	fastest float32 // m/s
}

func (w testWorld) particleStats() (s particleStats) {
	places := w.ParticlePositions(nil)
	s.box = geom.Bounds{Min: places[0], Max: places[0]}
	for _, p := range places {
		s.mean.X += p.X / float64(len(places))
		s.mean.Y += p.Y / float64(len(places))
		s.box = s.box.Union(geom.Bounds{Min: p, Max: p})
	}
	for id := range w.Particles() {
		s.fastest = max(s.fastest, w.Particle(id).Velocity().Len())
	}
	return s
}

func (s particleStats) width() float64  { return s.box.Max.X - s.box.Min.X }
func (s particleStats) height() float64 { return s.box.Max.Y - s.box.Min.Y }

// filledTank has a little over 4,000 particles of water, 10 m wide.
func filledTank(t testing.TB) testWorld {
	w := particleWorld(t, gravity)
	w.tank(geom.Pos{}, 5)
	above(t, "the count", float64(w.fill(geom.Box(5, 2.05), physics.ParticleDef{Position: geom.Pos{Y: 2.05}})), 3999)
	return w
}

// levels returns the height of the water in each meter of that tank.
func (w testWorld) levels() (levels []float64) {
	for x := -5.0; x < 5; x++ {
		top := 0.0
		for id := range w.ParticlesIn(boundsOf(x, -1, x+1, 99)) {
			top = max(top, w.Particle(id).Position().Y)
		}
		levels = append(levels, top)
	}
	return levels
}

func TestWaterInATankKeepsItsLevel(t *testing.T) {
	w := filledTank(t)
	w.run(300)
	first := w.particleStats()
	near(t, "the mean height over that of the fill", first.mean.Y/2.05, 1, 0.1)
	drift := 0.0
	for range 150 {
		w.run(10)
		now := w.particleStats()
		drift = max(drift, math.Abs(now.mean.Y/first.mean.Y-1))
		if !boundsOf(-5, 0, 5, 5).Contains(now.box) {
			t.Fatalf("at step %d, the water reaches %v", w.StepCount(), now.box)
		}
	}
	near(t, "the drift of the mean height", drift, 0, 0.02)
	near(t, "the unevenness", slices.Max(w.levels())-slices.Min(w.levels()), 0, 0.1)
	near(t, "the greatest speed", w.particleStats().fastest, 0, 0.5)
}

func TestABrokenDamSettlesLevelAtAnyRate(t *testing.T) {
	for _, rate := range []int{30, 60, 144} {
		w := particleWorld(t, gravity)
		w.tank(geom.Pos{}, 5)
		count := w.fill(geom.Box(1.5, 2.5), physics.ParticleDef{Position: geom.Pos{X: -3.5, Y: 2.5}})
		for range 30 * rate {
			w.check(w.Step(1/float32(rate), (240+rate-1)/rate))
		}
		near(t, "the unevenness", slices.Max(w.levels())-slices.Min(w.levels()), 0, 0.15)
		near(t, "the depth over that of the particles' area", 2*w.particleStats().mean.Y/(float64(count)*0.01/10), 1, 0.1)
	}
}

func TestALightBoxFloatsOnParticlesAndAHeavyOneSinks(t *testing.T) {
	w := filledTank(t)
	cork := w.Body(w.add(dynamicAt(-3, 5), geom.Box(0.8, 0.2), ofDensity(0.02)))
	wood := w.Body(w.add(dynamicAt(0, 5), geom.Box(1, 0.5), ofDensity(0.5)))
	stone := w.Body(w.add(dynamicAt(3, 5), geom.Box(0.5, 0.5), ofDensity(3)))
	w.run(900)
	level := slices.Sorted(slices.Values(w.levels()))[5] + 0.05
	near(t, "the cork's height over the water", cork.Position().Y-level, 0.2, 0.1)
	near(t, "the cork's speed", cork.Velocity().Len(), 0, 0.3)
	near(t, "the wood's height over the water", wood.Position().Y-level, 0, 0.12)
	near(t, "the stone's height", stone.Position().Y, 0.5, 0.15)
}

func TestParticlesThatStrikeAFreeBodyKeepTheMomentum(t *testing.T) {
	for _, density := range []float32{0.01, 1, 50} {
		for kind := range physics.ParticleKind(32) {
			w := particleWorld(t, geom.Vec{})
			target := w.Body(w.add(physics.BodyDef{Type: physics.Dynamic, Angle: 0.3, Asleep: true}, geom.Box(0.2, 1), ofDensity(density)))
			count := w.fill(geom.Circle{Radius: 0.6}, physics.ParticleDef{Kind: kind, Position: geom.Pos{X: -2, Y: 0.3}, Velocity: geom.Vec{X: 8}})
			w.run(60)
			total := target.Velocity().Scale(target.Mass())
			taken := total.X
			want := float32(count) * w.ParticleMass() * 8
			for id := range w.Particles() {
				total = total.AddScaled(w.Particle(id).Velocity(), w.ParticleMass())
			}
			if total.Sub(geom.Vec{X: want}).Len() > 0.001*want || taken <= 0 {
				t.Errorf("kind %d, density %v: the momentum is %v, of which the body has %v; want %v", kind, density, total, taken, want)
			}
		}
	}
}

func TestNoParticleLeavesATurningTank(t *testing.T) {
	corners := []geom.Vec{{X: -1.5, Y: -1.5}, {X: 1.5, Y: -1.5}, {X: 1.5, Y: 1.5}, {X: -1.5, Y: 1.5}}
	sides := func(radius float32) func(testWorld, physics.BodyID) {
		return func(w testWorld, tank physics.BodyID) {
			for i, corner := range corners {
				_, err := w.CreateShape(tank, geom.Capsule{A: corner, B: corners[(i+1)%4], Radius: radius}, physics.ShapeDef{})
				w.check(err)
			}
		}
	}
	for name, c := range map[string]struct {
		kind  physics.BodyType
		spin  float32
		walls func(testWorld, physics.BodyID)
	}{
		"segments":       {physics.Kinematic, 2, sides(0)},
		"fast segments":  {physics.Kinematic, 9, sides(0)},
		"light, dynamic": {physics.Dynamic, 2, sides(0.02)},
		"chain": {physics.Kinematic, -3, func(w testWorld, tank physics.BodyID) {
			_, err := w.CreateChain(tank, physics.ChainDef{Points: corners, Loop: true})
			w.check(err)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			w := particleWorld(t, gravity)
			tank := w.bareBody(physics.BodyDef{Type: c.kind, Spin: c.spin})
			c.walls(w, tank)
			if c.kind == physics.Dynamic {
				w.joint(physics.RevoluteDef{A: w.bareBody(physics.BodyDef{}), B: tank, Motor: true, MotorSpeed: c.spin, MaxTorque: 1e4})
			}
			w.fill(geom.Box(1.4, 0.6), physics.ParticleDef{Position: geom.Pos{Y: -0.8}})
			w.add(dynamicAt(0, 0.6), geom.Box(0.3, 0.3), ofDensity(4)) // crushes particles against the walls
			var places []geom.Pos
			for range 3000 {
				w.run(1)
				places = w.ParticlePositions(places[:0])
				for _, p := range places {
					if at := w.Body(tank).Pose().ToLocal(p); max(geom.Abs(at.X), geom.Abs(at.Y)) > 1.5 {
						t.Fatalf("at step %d, a particle is at %v in the tank's frame", w.StepCount(), at)
					}
				}
			}
		})
	}
}

func TestFastParticlesStayInAThinRoom(t *testing.T) {
	w := particleWorld(t, geom.Vec{})
	corners := []geom.Vec{{X: -3}, {X: 3}, {X: -3, Y: 1}}
	for i, corner := range corners {
		w.add(physics.BodyDef{}, geom.Segment{A: corner, B: corners[(i+1)%3]}, physics.ShapeDef{})
	}
	w.fill(geom.Box(0.8, 0.25), physics.ParticleDef{Position: geom.Pos{X: -2, Y: 0.3}})
	for step := range 300 {
		for id := range w.Particles() {
			if (id.Index()+step)%7 == 0 {
				w.Particle(id).SetVelocity(geom.RotOf(float32(step * id.Index())).Apply(geom.Vec{X: 400}))
			}
		}
		w.run(1)
		for _, p := range w.ParticlePositions(nil) {
			if p.X < -3 || p.Y < 0 || p.Y > (3-p.X)/6 {
				t.Fatalf("at step %d, a particle is at %v", step, p)
			}
		}
	}
}

func TestAFloorBearsTheWeightOfTheWaterInALightBucket(t *testing.T) {
	w := particleWorld(t, gravity)
	w.floor()
	bucket := w.add(dynamicAt(0, 0.05), geom.Box(1.1, 0.05), ofDensity(0.3))
	for _, side := range []float32{-1.05, 1.05} {
		_, err := w.CreateShape(bucket, geom.Box(0.05, 1.2).At(geom.Vec{X: side, Y: 1.2}, 0), ofDensity(0.3))
		w.check(err)
	}
	w.fill(geom.Box(1, 1), physics.ParticleDef{Position: geom.Pos{Y: 1.1}})
	w.run(600)
	near(t, "the bucket's travel", w.Body(bucket).Position().Sub(geom.Pos{Y: 0.05}).Len(), 0, 0.05)
	near(t, "the lowest particle", w.particleStats().box.Min.Y, 0.15, 0.015)
	near(t, "the greatest speed", w.particleStats().fastest, 0, 0.5)
}

// collapsedColumn lets a column of particles of a kind collapse on a floor.
func collapsedColumn(t *testing.T, kind physics.ParticleKind, steps int) particleStats {
	w := particleWorld(t, gravity)
	w.floor()
	w.fill(geom.Box(0.6, 1.2), physics.ParticleDef{Kind: kind, Position: geom.Pos{Y: 1.5}})
	w.run(steps)
	return w.particleStats()
}

func TestPowderHeapsUp(t *testing.T) {
	water := collapsedColumn(t, physics.WaterParticle, 600)
	early := collapsedColumn(t, physics.PowderParticle, 300)
	powder := collapsedColumn(t, physics.PowderParticle, 600)
	near(t, "the water's height", water.box.Max.Y, 0.05, 0.1)
	near(t, "the heap's height", powder.box.Max.Y, 1, 0.5)
	near(t, "the heap's sinking", early.mean.Y-powder.mean.Y, 0, 0.02)
}

func TestWhatIsViscousPoursSlowerThanWater(t *testing.T) {
	poured := func(kind physics.ParticleKind) float64 {
		w := particleWorld(t, gravity)
		for _, side := range []float32{-1, 1} {
			w.add(physics.BodyDef{}, geom.Segment{A: geom.Vec{X: 0.25 * side}, B: geom.Vec{X: 3 * side, Y: 5}}, physics.ShapeDef{})
		}
		count := w.fill(geom.Box(1, 1), physics.ParticleDef{Kind: kind, Position: geom.Pos{Y: 2.5}})
		w.run(120)
		return float64(len(slices.Collect(w.ParticlesIn(boundsOf(-99, -99, 99, 0))))) / float64(count)
	}
	water, honey := poured(physics.WaterParticle), poured(physics.ViscousParticle)
	above(t, "the water that has poured", water, 0.5)
	near(t, "the honey that has poured, over the water", honey/water, 0.3, 0.25)
}

func TestWhatIsTensileBeadsUp(t *testing.T) {
	afloat := func(kind physics.ParticleKind) particleStats {
		w := particleWorld(t, geom.Vec{})
		w.fill(geom.Box(1, 0.25), physics.ParticleDef{Kind: kind})
		w.run(600)
		return w.particleStats()
	}
	water, bead := afloat(physics.WaterParticle), afloat(physics.TensileParticle)
	above(t, "the water's length over its breadth", water.width()/water.height(), 3)
	near(t, "the bead's length over its breadth", bead.width()/bead.height(), 1, 0.3)
	above(t, "a bead's height on a floor", collapsedColumn(t, physics.TensileParticle, 600).box.Max.Y, 0.3)
}

func TestASoftBodyReturnsToItsForm(t *testing.T) {
	// pressed returns how far the distances between particles are from what they were,
	// once a block has been squeezed and let go.
	pressed := func(kind physics.ParticleKind, to float32, holes bool) (worst float64) {
		w := particleWorld(t, geom.Vec{})
		w.fill(geom.Box(0.6, 0.6), physics.ParticleDef{Kind: kind})
		for id := range w.Particles() {
			if holes && id.Index()%9 == 4 {
				w.Particle(id).Destroy()
			}
		}
		before := w.ParticlePositions(nil)
		var jaws []physics.BodyID
		for _, side := range []float32{-1, 1} {
			def := physics.BodyDef{Type: physics.Kinematic, Position: geom.Pos{Y: float64(side) * 0.8}, Velocity: geom.Vec{Y: side * (to - 1) * 0.6}}
			jaws = append(jaws, w.add(def, geom.Box(9, 0.2), physics.ShapeDef{Friction: physics.Some(0)}))
		}
		w.run(60)
		near(t, "the squeezed height", w.particleStats().height(), float64(1.2*to), 0.11)
		for _, jaw := range jaws {
			w.Body(jaw).Destroy()
		}
		w.run(300)
		after := w.ParticlePositions(nil)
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
		w := particleWorld(t, gravity)
		w.tank(geom.Pos{}, 0.7)
		w.fill(geom.Circle{Radius: 0.65}, physics.ParticleDef{Kind: kind, Position: geom.Pos{Y: 3}})
		w.run(600)
		if s := w.particleStats(); s.fastest > 0.5 || s.box.Max.Y > 1.5 {
			t.Errorf("kind %05b reaches %.2f m, and moves at up to %.2f m/s", kind, s.box.Max.Y, s.fastest)
		}
	}
}

func TestWaterFarFromTheOriginBehavesAsAtIt(t *testing.T) {
	settled := func(at geom.Pos) geom.Vec {
		w := particleWorld(t, gravity)
		w.tank(at, 1)
		w.fill(geom.Box(1, 1), physics.ParticleDef{Position: at.Add(geom.Vec{Y: 1.2})})
		w.particle(physics.ParticleDef{Position: geom.Pos{X: 1e300}}) // a stray makes no difference
		w.particle(physics.ParticleDef{Position: geom.Pos{X: -1e9}})
		w.run(300)
		var sum geom.Vec
		places := w.ParticlePositions(nil)
		for _, p := range places[:len(places)-2] {
			sum = sum.AddScaled(p.Sub(at), 1/float32(len(places)-2))
		}
		return sum
	}
	near(t, "the gap between their means", settled(geom.Pos{X: 1e7, Y: -1e7}).Sub(settled(geom.Pos{})).Len(), 0, 0.005)
}
