package physics3d_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

var sea = boundsOf(-100, -100, -100, 100, 0, 100)

func dragless(bounds geom3d.Bounds) physics3d.VolumeDef {
	return physics3d.VolumeDef{Bounds: bounds, LinearDrag: physics.Some(0), AngularDrag: physics.Some(0)}
}

// atSea returns a world with gravity, and still water up to y = 0.
func atSea(t testing.TB) testWorld {
	w := onEarth(t)
	w.volume(physics3d.VolumeDef{Bounds: sea})
	return w
}

// launch makes a body of one shape and a density.
func (w testWorld) launch(def physics3d.BodyDef, shape geom3d.Shape, density float32) physics3d.Body {
	return w.Body(w.add(def, shape, physics3d.ShapeDef{Density: physics.Some(density)}))
}

func heeledAt(y float64, axis geom3d.Vec, angle float32) physics3d.BodyDef {
	def := dynamicAt(0, y, 0)
	def.Rotation = geom3d.AxisAngle(axis, angle)
	return def
}

// heel returns the sine of the angle between a body's y axis and the vertical.
func heel(body physics3d.Body) float32 { return body.Rotation().Apply(yAxis).Cross(yAxis).Len() }

func wantAsleep(t *testing.T, what any, body physics3d.Body) {
	t.Helper()
	if body.Awake() {
		t.Errorf("%v is still awake, at %v m/s and %v rad/s", what, body.Velocity(), body.Spin())
	}
}

func TestABallOfHalfTheDensityFloatsWithItsCenterAtTheSurface(t *testing.T) {
	for _, radius := range []float32{0.03, 0.1, 0.5, 2, 10} {
		for _, start := range []float64{-3, 0.1, 2} {
			w := atSea(t)
			ball := w.launch(dynamicAt(0, start*float64(radius), 0), geom3d.Sphere{Radius: radius}, 0.5)
			w.run(1500)
			near(t, "its height over its radius", ball.Position().Y/float64(radius), 0, 0.01)
			wantAsleep(t, radius, ball)
		}
	}
}

func TestATiltedRaftRightsItself(t *testing.T) {
	for _, raft := range []geom3d.Shape{geom3d.Box(1.5, 0.15, 1), must(geom3d.NewCylinder(1.2, 0.15, 12))} {
		for _, axis := range []geom3d.Vec{xAxis, zAxis, {X: 1, Y: 0.3, Z: 1}} {
			w := atSea(t)
			body := w.launch(heeledAt(0, axis, 1.2), raft, 0.5)
			w.run(900)
			near(t, "its heel", heel(body), 0, 0.003)
			near(t, "its height", body.Position().Y, 0, 0.002)
			wantAsleep(t, "the raft", body)
		}
	}
}

func TestAPoleFallsOverAndBallastStandsItUp(t *testing.T) {
	pole := geom3d.Capsule{A: geom3d.Vec{Y: -1}, B: geom3d.Vec{Y: 1}, Radius: 0.2}
	w := atSea(t)
	log := w.launch(heeledAt(0, xAxis, 0.05), pole, 0.5)
	w.run(900)
	near(t, "the log's heel", heel(log), 1, 1e-4)
	near(t, "its height", log.Position().Y, 0, 0.002)

	w = atSea(t)
	buoy := w.add(heeledAt(0, xAxis, 2), pole, physics3d.ShapeDef{Density: physics.Some(0.2)})
	must(w.CreateShape(buoy, geom3d.Sphere{Center: geom3d.Vec{Y: -1.4}, Radius: 0.2}, physics3d.ShapeDef{Density: physics.Some(5)}))
	w.run(1200)
	near(t, "how upright the buoy is", w.Body(buoy).Rotation().Apply(yAxis).Y, 1, 1e-4)
}

func TestABoxFloatsAsDeepAsItsDensitySaysEvenFarFromTheOrigin(t *testing.T) {
	for _, density := range []float32{0.1, 0.5, 0.9} {
		for _, far := range []float64{0, 1e7} {
			w := onEarth(t)
			w.volume(physics3d.VolumeDef{Bounds: geom3d.Bounds{}.Grow(math.MaxFloat64)}).SetSurface(far)
			raft := w.launch(dynamicAt(far, far+1, -far), geom3d.Box(2, 0.5, 2), density)
			w.run(900)
			near(t, "the draft", far+0.5-raft.Position().Y, float64(density), 0.003)
			wantAsleep(t, density, raft)
		}
	}
}

var floaters = []geom3d.Shape{
	geom3d.Sphere{Center: geom3d.Vec{X: 0.2}, Radius: 0.8},
	geom3d.Capsule{A: geom3d.Vec{X: -0.6}, B: geom3d.Vec{X: 0.5, Y: 0.3, Z: 0.1}, Radius: 0.5},
	geom3d.Capsule{A: geom3d.Vec{Y: -0.9}, B: geom3d.Vec{Y: 0.9}, Radius: 0.2},
	geom3d.Box(0.9, 0.4, 0.6),
	geom3d.Box(0.7, 0.2, 0.5).At(geom3d.Vec{Y: 0.2}, geom3d.AxisAngle(xAxis, 0.7)),
	tetrahedron(0.9).At(geom3d.Vec{Y: -0.4}, geom3d.AxisAngle(yAxis, 1)),
	must(geom3d.NewCylinder(0.8, 0.5, 32)),
}

func TestABodyOfTwiceTheDensitySinksAtHalfOfGravity(t *testing.T) {
	for _, shape := range floaters {
		w := onEarth(t)
		w.volume(dragless(sea))
		stone := w.launch(heeledAt(-3, zAxis, 0.4), shape, 2)
		w.run(60)
		near(t, "its speed after a second", stone.Velocity().Y, -5, 0.005)
		near(t, "its spin", stone.Spin().Len(), 0, 1e-4)
	}
}

func TestABodyThatSinksSlowlyDoesNotFallAsleepOnTheWay(t *testing.T) {
	w := atSea(t)
	log := w.launch(dynamicAt(0, -3, 0), unitCube, 1.004)
	w.run(300)
	near(t, "its speed", log.Velocity().Y, -0.02, 0.001)
}

// soundings measures the part of a world's only body that is in a box, with none of the engine's code for
// that: it casts a ray down and a ray up at each point of a Fibonacci lattice. The moment is about a place.
func soundings(w testWorld, box geom3d.Bounds, about geom3d.Pos, points int) (volume float64, moment geom3d.Pos) {
	const reach = 3
	count := float64(points)
	width, length := box.Max.X-box.Min.X, box.Max.Z-box.Min.Z
	for i := range points {
		x := box.Min.X + width*(float64(i)+0.5)/count
		z := box.Min.Z + length*(math.Mod(float64(i)*math.Round(count/math.Phi), count)+0.5)/count
		top, hit := w.CastRay(geom3d.Pos{X: x, Y: reach, Z: z}, geom3d.Vec{Y: -2 * reach}, physics3d.Filter{})
		bottom, hitToo := w.CastRay(geom3d.Pos{X: x, Y: -reach, Z: z}, geom3d.Vec{Y: 2 * reach}, physics3d.Filter{})
		from, to := max(bottom.Point.Y, box.Min.Y), min(top.Point.Y, box.Max.Y)
		if hit && hitToo && from < to {
			column := (to - from) * width * length / count
			volume += column
			moment.X += column * (x - about.X)
			moment.Y += column * ((from+to)/2 - about.Y)
			moment.Z += column * (z - about.Z)
		}
	}
	return volume, moment
}

// randomWater returns a box about the origin. Each of its sides cuts a floater at odds of one in some number.
func (w walker) randomWater(odds uint32) geom3d.Bounds {
	side := func() float64 {
		if w.oneIn(odds) {
			return float64(w.between(-0.05, 0.6))
		}
		return 2
	}
	box := boundsOf(-side(), -side(), -side(), side(), float64(w.between(-0.5, 0.9)), side())
	return box.Union(geom3d.Bounds{Min: box.Max, Max: box.Max})
}

func TestTheSubmergedVolumeAndItsCentroidAreThoseThatRaysFind(t *testing.T) {
	const casesOfEach = 21
	var worst float64
	cut := 0
	for i := range casesOfEach * len(floaters) {
		w := walker{testWorld: newTestWorld(t, physics3d.WorldDef{Capacity: physics3d.Capacity{Bodies: 1}}), rand: rand.New(rand.NewPCG(uint64(i), 0))}
		def := dynamicAt(0, 0, 0)
		def.Rotation = w.rotation()
		id := w.add(def, floaters[i%len(floaters)], physics3d.ShapeDef{})
		box := w.randomWater([...]uint32{1, 3, 1000}[i%3])
		got, centroid := w.volume(physics3d.VolumeDef{Bounds: box}).Displacement(id)

		around := w.Shape(pickID(w, w.Shapes())).Bounds()
		box = boundsOf(max(box.Min.X, around.Min.X), box.Min.Y, max(box.Min.Z, around.Min.Z), min(box.Max.X, around.Max.X), box.Max.Y, min(box.Max.Z, around.Max.Z))
		whole := float64(w.Body(id).Mass())
		var want, miss float64
		// An upright side falls between the rays of the coarse lattice, so the fine one settles a doubt.
		for _, points := range []int{2584, 46368} {
			var moment geom3d.Pos
			want, moment = soundings(w.testWorld, box, centroid, points)
			miss = max(math.Abs(float64(got)-want), float64(moment.Vec().Len()))
			if miss < min(0.0005*whole, 0.005*want+1e-5) {
				break
			}
		}
		if miss > min(0.001*whole, 0.01*want+2e-5) {
			t.Errorf("case %d: %v m³ of %v, and the rays find %v; that or its moment is off by %v", i, got, whole, want, miss)
		}
		worst = max(worst, miss/whole)
		if want > 0.002*whole && want < 0.99*whole {
			cut++
		}
	}
	t.Logf("the worst of %d cut shapes is off by %.3f%% of its volume", cut, 100*worst)
	if cut < 100 {
		t.Errorf("the water cuts only %d shapes", cut)
	}
}

func TestACapOfABallIsExact(t *testing.T) {
	w := inSpace(t)
	ball := w.add(dynamicAt(0, 0, 0), geom3d.Sphere{Radius: 1}, physics3d.ShapeDef{})
	water := w.volume(physics3d.VolumeDef{Bounds: geom3d.Bounds{}.Grow(9)})
	for _, depth := range []float64{1.0 / 1024, 0.25, 1, 1.75, 2} {
		water.SetSurface(depth - 1)
		volume, centroid := water.Displacement(ball)
		near(t, "the volume over the formula's", float64(volume)/(math.Pi*depth*depth*(3-depth)/3), 1, 1e-6)
		near(t, "the centroid", centroid.Y, -3*(2-depth)*(2-depth)/(4*(3-depth)), 1e-6)
	}
}

func TestLiftActsAtTheCentroidOfWhatIsDisplaced(t *testing.T) {
	w := onEarth(t)
	water := w.volume(dragless(boundsOf(-9, -9, -9, 9, 0, 0.25)))
	id := w.add(dynamicAt(0, 0, 0), unitCube, physics3d.ShapeDef{})
	must(w.CreateShape(id, geom3d.Sphere{Radius: 3}, physics3d.ShapeDef{Sensor: true}))
	volume, centroid := water.Displacement(id)
	near(t, "the volume", volume, 0.375, 1e-6)
	near(t, "the centroid's distance from its place", centroid.Sub(geom3d.Pos{Y: -0.25, Z: -0.125}).Len(), 0, 1e-6)
	w.check(w.Step(0.001, 1))
	near(t, "the acceleration", w.Body(id).Velocity().Y/0.001, -6.25, 1e-4)
	near(t, "the torque", w.Body(id).Spin().X/0.001/6, 3.75*0.125, 1e-4)
}

func TestOnlyAnEnabledDynamicBodyDisplacesWater(t *testing.T) {
	w := onEarth(t)
	water := w.volume(physics3d.VolumeDef{Bounds: sea})
	disabled := w.crate(0, -2, 0)
	w.Body(disabled).SetEnabled(false)
	for _, id := range []physics3d.BodyID{w.floor(physics3d.ShapeDef{}), disabled, w.crate(0, 9, 0), {}} {
		if volume, centroid := water.Displacement(id); volume != 0 || centroid != (geom3d.Pos{}) {
			t.Errorf("body %d displaces %v m³ at %v", id.Index(), volume, centroid)
		}
	}
}

func TestBobbingWithoutDragGainsNoEnergy(t *testing.T) {
	w := onEarth(t)
	w.volume(dragless(sea))
	raft := w.launch(heeledAt(0.2, xAxis, 0.1), geom3d.Box(2, 0.5, 2), 0.5)
	w.run(3600)
	var highest float64
	var steepest float32
	for range 120 {
		w.run(1)
		highest = max(highest, raft.Position().Y)
		steepest = max(steepest, heel(raft))
	}
	near(t, "its height after a minute", highest, 0.2, 0.01)
	near(t, "its heel", steepest, 0.1, 0.01)
}

func TestDragSlowsMotionAndSpinAtItsRates(t *testing.T) {
	w := inSpace(t)
	w.volume(physics3d.VolumeDef{Bounds: sea, LinearDrag: physics.Some(2), AngularDrag: physics.Some(4)})
	def := heeledAt(-9, zAxis, 0.5)
	def.Velocity = geom3d.Vec{X: 3, Z: 4}
	def.Spin = def.Rotation.Apply(xAxis)
	box := w.launch(def, geom3d.Box(1, 0.2, 0.5), 2)
	w.run(60)
	near(t, "its speed", box.Velocity().Len(), 5*math.Exp(-1), 0.01)
	near(t, "its spin", box.Spin().Len(), math.Exp(-2), 0.002)
}

func TestAFlowCarriesWhatFloatsAtItsSpeedHoweverSlow(t *testing.T) {
	for _, drag := range []physics.Optional{{}, physics.Some(physics.MaxRate)} {
		for _, flow := range []geom3d.Vec{{X: 2, Z: -1}, {Z: 0.003}} {
			w := onEarth(t)
			w.volume(physics3d.VolumeDef{Bounds: sea, Flow: flow, LinearDrag: drag})
			raft := w.launch(dynamicAt(0, 0, 0), geom3d.Box(1, 0.3, 1), 0.5)
			w.run(480)
			near(t, "its speed through the water, over the flow's", raft.Velocity().Sub(flow).Len()/flow.Len(), 0, 0.01)
		}
	}
}

func TestTwoCurrentsThatMeetTurnABody(t *testing.T) {
	w := inSpace(t)
	w.volume(physics3d.VolumeDef{Bounds: boundsOf(-9, -9, -9, 9, 9, 0), Flow: xAxis, AngularDrag: physics.Some(0)})
	w.volume(physics3d.VolumeDef{Bounds: boundsOf(-9, -9, 0, 9, 9, 9), Flow: xAxis.Neg(), AngularDrag: physics.Some(0)})
	ball := w.launch(dynamicAt(0, 0, 0), geom3d.Sphere{Radius: 1}, 0.2)
	w.run(240)
	// The centroid of each half, 3/8 of the radius out, comes to move with its water.
	near(t, "its spin", ball.Spin().Y, -8.0/3, 0.01)
	near(t, "its speed", ball.Velocity().Len(), 0, 0.01)
}

func TestWaterMovesNoLockedAxis(t *testing.T) {
	w := onEarth(t)
	w.volume(physics3d.VolumeDef{Bounds: sea, Flow: geom3d.Vec{X: 1, Z: 1}})
	def := heeledAt(0, geom3d.Vec{X: 1, Z: 1}, 0.4)
	def.LockX = true
	def.LockSpinX = true
	raft := w.launch(def, geom3d.Box(1, 0.2, 1), 0.5)
	w.run(20)
	if v, spin := raft.Velocity(), raft.Spin(); v.X != 0 || spin.X != 0 || v.Z < 0.2 || math.Abs(float64(spin.Z)) < 0.05 {
		t.Errorf("its velocity is %v, and its spin %v", v, spin)
	}
}

func TestAVolumeWithoutDensityIsWindInOnePlace(t *testing.T) {
	w := newTestWorld(t, physics3d.WorldDef{})
	w.volume(physics3d.VolumeDef{Bounds: boundsOf(-5, -5, -5, 5, 50, 5), Density: physics.Some(0), Flow: geom3d.Vec{Y: 3}, Filter: physics3d.Filter{Mask: 1}})
	inside, outside := w.crate(0, 0, 0), w.crate(0, 0, 9)
	filtered := w.add(dynamicAt(3, 0, 0), unitCube, physics3d.ShapeDef{Filter: physics3d.Filter{Category: 2}})
	w.run(240)
	near(t, "the speed inside", w.Body(inside).Velocity().Y, 3, 0.01)
	near(t, "the speed outside", w.Body(outside).Velocity().Y, 0, 0)
	near(t, "the speed of what it filters out", w.Body(filtered).Velocity().Y, 0, 0)
}

func TestAChangeOfAVolumeWakesWhatFloatsThere(t *testing.T) {
	for name, change := range map[string]func(physics3d.Volume){
		"ebb":     func(v physics3d.Volume) { v.SetSurface(-5) },
		"flood":   func(v physics3d.Volume) { v.SetSurface(1) },
		"flow":    func(v physics3d.Volume) { v.SetFlow(zAxis) },
		"destroy": physics3d.Volume.Destroy,
	} {
		w := onEarth(t)
		water := w.volume(physics3d.VolumeDef{Bounds: geom3d.Bounds{}.Grow(9)})
		water.SetSurface(0)
		raft := w.launch(dynamicAt(0, 0, 0), geom3d.Box(1, 0.3, 1), 0.5)
		w.run(60)
		water.SetSurface(0)
		wantAsleep(t, "the raft, before any change,", raft)
		change(water)
		w.run(60)
		if travel := raft.Position().Vec().Len(); travel < 0.3 {
			t.Errorf("after %s the raft moves %v m", name, travel)
		}
	}
}

// A step searches the water for bodies, or the awake bodies for water, by which are fewer.
func TestABodyFloatsToTheSameBitsAmongManySleepers(t *testing.T) {
	poseAmong := func(sleepers int) geom3d.Pose {
		w := atSea(t)
		raft := w.launch(heeledAt(1, xAxis, 1), floaters[3], 0.5)
		for i := range sleepers {
			def := dynamicAt(float64(5+2*i), 0, 0)
			def.Asleep = true
			w.launch(def, unitCube, 0.5)
		}
		w.run(120)
		return raft.Pose()
	}
	if alone, among := poseAmong(0), poseAmong(40); alone != among || alone.Position.Y < -1 {
		t.Errorf("it is at %v alone, and at %v among sleepers", alone, among)
	}
}

func TestALoadedRaftKeepsAllItsLift(t *testing.T) {
	for _, density := range []float32{0.2, 0.01} {
		for _, drag := range []float32{2, 20} {
			w := onEarth(t)
			w.volume(physics3d.VolumeDef{Bounds: sea, LinearDrag: physics.Some(drag)})
			raft := w.launch(physics3d.BodyDef{Type: physics3d.Dynamic, FixedRotation: true}, geom3d.Box(1, 0.5, 1), density)
			w.launch(dynamicAt(0, 1, 0), unitCube, 3-4*density)
			w.run(900)
			near(t, "the draft", 0.5-raft.Position().Y, 0.75, 0.01)
		}
	}
}

func TestAVeryLightBodyComesToRestOnAVolume(t *testing.T) {
	for _, half := range []float32{0.02, 0.1, 0.5} {
		log := geom3d.Capsule{A: geom3d.Vec{X: -3 * half}, B: geom3d.Vec{X: 3 * half}, Radius: half}
		for _, shape := range []geom3d.Shape{geom3d.Box(2*half, half, 3*half), geom3d.Sphere{Radius: half}, log} {
			w := onEarth(t)
			w.volume(physics3d.VolumeDef{Bounds: sea, Density: physics.Some(1000)})
			cork := w.launch(heeledAt(1, geom3d.Vec{X: 1, Z: 1}, 0.2), shape, 1)
			w.run(900)
			near(t, "its height", cork.Position().Y, 0.98*float64(half), 0.02*float64(half)+0.001)
			wantAsleep(t, shape, cork)
		}
	}
}

// Its weight is in the middle and its lift far out, so it rocks much faster than it bobs.
func TestARaftOfFarFloatsComesToRest(t *testing.T) {
	w := atSea(t)
	id := w.add(heeledAt(0.3, geom3d.Vec{X: 1, Z: 0.5}, 0.02), geom3d.Sphere{Radius: 0.1}, physics3d.ShapeDef{Density: physics.Some(100)})
	for _, arm := range []geom3d.Vec{{X: 4}, {X: -4}, {Z: 4}, {Z: -4}} {
		must(w.CreateShape(id, unitCube.At(arm.Add(geom3d.Vec{Y: 0.2}), geom3d.Quat{}), physics3d.ShapeDef{Density: physics.Some(0)}))
	}
	w.run(900)
	near(t, "its heel", heel(w.Body(id)), 0, 0.001)
	wantAsleep(t, "the raft", w.Body(id))
}

func TestAVolumeHasTheDefaultsAndRefusalsOf2D(t *testing.T) {
	w := newTestWorld(t, physics3d.WorldDef{Capacity: physics3d.Capacity{Bodies: 1, Volumes: 2}})
	water := w.volume(physics3d.VolumeDef{Bounds: sea, UserData: 7})
	linear, angular := water.Drag()
	got := fmt.Sprint(water.Density(), linear, angular, water.Surface(), water.UserData(), water.Filter().Category, water.Bounds() == sea)
	if want := "1 2 2 0 7 1 true"; got != want {
		t.Errorf("the defaults are %s, want %s", got, want)
	}
	water.SetSurface(-2)
	if water.Contains(geom3d.Pos{Y: -1}) || !water.Contains(geom3d.Pos{Y: -3}) || water.Contains(geom3d.Pos{Y: -3, Z: 101}) {
		t.Error("it contains other places than those under its surface")
	}
	_, err := w.CreateVolume(physics3d.VolumeDef{Bounds: boundsOf(0, 0, 1, 1, 1, 0)})
	wantVolumeRefused(t, err, physics.ErrInvalid, "bounds.min")
	w.volume(physics3d.VolumeDef{})
	_, err = w.CreateVolume(physics3d.VolumeDef{})
	wantVolumeRefused(t, err, physics.ErrCapacity, "Volumes")
	water.Destroy()
	if water.Valid() || w.Counters().Volumes != 1 || w.Capacity().Volumes != 2 {
		t.Errorf("after a destroy it is valid: %v, and there are %d", water.Valid(), w.Counters().Volumes)
	}
}

func wantVolumeRefused(t *testing.T, err, kind error, cause string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), cause) {
		t.Errorf("the error is %v, want %v that names %s", err, kind, cause)
	}
}

func BenchmarkAThousandBodiesAfloat(b *testing.B) {
	for name, shape := range map[string]geom3d.Shape{"sphere": floaters[0], "capsule": floaters[1], "box": floaters[3], "prism": floaters[6]} {
		b.Run(name, func(b *testing.B) {
			w := newTestWorld(b, physics3d.WorldDef{Gravity: gravity, NoSleep: true, Capacity: physics3d.Capacity{Bodies: 1000}})
			w.volume(physics3d.VolumeDef{Bounds: sea})
			for i := range 1000 {
				w.launch(dynamicAt(float64(i%32*4-64), 0, float64(i/32*4-64)), shape, 0.4)
			}
			for b.Loop() {
				w.run(1)
			}
		})
	}
}
