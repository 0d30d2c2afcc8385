package rally3d

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit3d"
)

// game is the game block.
type game struct {
	Camera   physics3d.BodyID
	Entrants [len(entries)]entrant
	Crates   [crateCount]physics3d.BodyID
	Chosen   uint8 // the entrant that the camera follows
	ByHand   bool  // the player drives it
}

// entrant is how one vehicle is doing. Its times are in seconds.
type entrant struct {
	Vehicle          physics3d.VehicleID
	Progress         int32 // the posts that it has come from the gantry in this lap
	Laps             int32
	LapTime, BestLap float32
	Stuck            float32 // how long it has got nowhere
	Rescues          int32
}

var chase = kit3d.Chase{Level: 9, Upright: 4, Turn: 3}

func build(b *kit3d.Builder) {
	start := poseOnRoad(entries[0].post, entries[0].lane)
	g := game{Camera: b.Camera(focusOf(start), headingOf(start.Rotation.Apply(kit3d.AxisX)))}
	buildCourse(b)
	g.Crates = buildCrates(b)
	for i := range entries {
		g.Entrants[i] = entrant{Vehicle: entries[i].enter(b), Progress: int32(entries[i].post - gantryPost)}
	}
	b.Check(kit.SetGame(b.World, g))
}

// focusOf returns the place that the camera looks at, for a vehicle at a pose.
func focusOf(pose geom3d.Pose) geom3d.Pos { return pose.Position.Add(vec(0, 2, 0)) }

// headingOf returns the heading of a camera that looks along a direction.
func headingOf(direction geom3d.Vec) float32 { return geom.Atan2(-direction.X, -direction.Z) }

func newRule(w *physics3d.World) (kit.Rule, error) {
	block, err := physics3d.GameOf[game](w)
	return func(in kit.Input, dt float32) error {
		g := block.Get()
		if in.Pressed.Has(kit.Fire) {
			g.Chosen = (g.Chosen + 1) % uint8(len(entries))
			g.ByHand = false
		}
		g.ByHand = g.ByHand || in.Held.Has(driving)
		for i := range g.Entrants {
			e := &g.Entrants[i]
			v := w.Vehicle(e.Vehicle)
			post, distance := nearestPost(w.Body(v.Body()).Position())
			byHand := g.ByHand && i == int(g.Chosen)
			if byHand {
				v.SetInput(inputOf(in.Held))
			} else {
				v.SetInput(entries[i].autopilot(w, v, post))
			}
			hasLapped := e.countLap(post, dt)
			if hasLapped && i == int(g.Chosen) {
				g.restackCrates(w)
			}
			if e.isStranded(v, byHand, dt) || distance > farthestOffRoad {
				e.rescue(w, post, entries[i].lane)
			}
		}
		g.follow(w, dt)
		block.Set(g)
		return nil
	}, err
}

func inputOf(held kit.Buttons) physics3d.VehicleInput {
	input := physics3d.VehicleInput{Throttle: held.Ahead(), Steer: held.Steer()}
	if held.Has(kit.Hop) {
		input.Handbrake = 1
	}
	return input
}

// autopilot steers at a place in its lane that is farther ahead the faster it goes, and slows for the bends beyond.
func (e *entry) autopilot(w *physics3d.World, v physics3d.Vehicle, post int) physics3d.VehicleInput {
	const sight, stride = 14, 3 // posts
	speed := v.Speed()
	aim := onRoad(post+3+int(geom.Clamp(speed/5, 0, 10)), e.lane).Pos().Sub(w.Body(v.Body()).Position())
	forward := v.Rotation().Apply(kit3d.AxisX)
	bearing := geom.Atan2(forward.Cross(kit3d.AxisY).Dot(aim), forward.Dot(aim))

	pace := e.speed
	for ahead := post; ahead < post+sight; ahead += stride {
		bend := headingAt(ahead+stride).Sub(headingAt(ahead)).Len() / postAt(ahead+stride).Sub(postAt(ahead)).Len()
		cornering := e.cornering
		if at := ahead % len(posts); at >= iceFrom && at < iceTo {
			cornering = 3
		}
		pace = min(pace, geom.Sqrt(cornering/max(bend, 1e-4)))
	}
	return physics3d.VehicleInput{Throttle: geom.Clamp((pace-speed)/2, -1, 1), Steer: geom.Clamp(3*bearing, -1, 1)}
}

// countLap follows a vehicle round the course, and reports whether it has just finished a lap.
func (e *entrant) countLap(post int, dt float32) (finished bool) {
	lap := int32(len(posts))
	moved := ((int32(post)-gantryPost-e.Progress)%lap+lap+lap/2)%lap - lap/2
	e.Progress = max(e.Progress+moved, -lap/2)
	e.LapTime += dt
	if e.Progress < lap {
		return false
	}
	if e.BestLap == 0 || e.LapTime < e.BestLap {
		e.BestLap = e.LapTime
	}
	e.Progress -= lap
	e.Laps++
	e.LapTime = 0
	return true
}

// isStranded reports whether a vehicle has lain on its side for a while, or its autopilot has got nowhere.
func (e *entrant) isStranded(v physics3d.Vehicle, byHand bool, dt float32) bool {
	const patience = 2 // s
	isSlow := geom.Abs(v.Speed()) < 1
	isUpset := v.Rotation().Apply(kit3d.AxisY).Y < 0.4
	isBeached := !v.Grounded() && isSlow
	if isUpset || isBeached || isSlow && !byHand {
		e.Stuck += dt
	} else {
		e.Stuck = 0
	}
	return e.Stuck > patience
}

// rescue drops a vehicle on the road, a little way on and above whatever stands there.
func (e *entrant) rescue(w *physics3d.World, post int, lane float32) {
	v := w.Vehicle(e.Vehicle)
	body := w.Body(v.Body())
	pose := poseOnRoad(post+2, lane)
	const above = 5 // m
	if hit, found := w.CastRay(pose.Position.Add(vec(0, above, 0)), vec(0, -above, 0), physics3d.Filter{}); found && hit.Body != v.Body() {
		pose.Position = hit.Point
	}
	body.SetPose(pose.Position.Add(vec(0, 0.8, 0)), pose.Rotation)
	body.SetVelocity(geom3d.Vec{})
	body.SetSpin(geom3d.Vec{})
	for i := range v.WheelCount() {
		v.Wheel(i).SetSpin(0)
	}
	e.Stuck = 0
	e.Rescues++
}

// restackCrates builds the wall again, of the crates that the user has not deleted.
func (g *game) restackCrates(w *physics3d.World) {
	for n, id := range g.Crates {
		if crate := w.Body(id); crate.Valid() {
			pose := cratePose(n)
			crate.SetPose(pose.Position, pose.Rotation)
			crate.SetVelocity(geom3d.Vec{})
			crate.SetSpin(geom3d.Vec{})
		}
	}
}

// follow moves the camera after the chosen vehicle. It looks partly the way that the vehicle goes, so that a skid shows.
func (g *game) follow(w *physics3d.World, dt float32) {
	const lead = 0.1 // s
	v := w.Vehicle(g.Entrants[g.Chosen].Vehicle)
	body := w.Body(v.Body())
	velocity := body.Velocity()
	look := v.Rotation().Apply(kit3d.AxisX).Scale(8)
	if v.Speed() > 0 {
		look = look.Add(velocity)
	}
	chase.Steer(w.Body(g.Camera), focusOf(body.Pose()).Add(velocity.Scale(lead)), headingOf(look), dt)
}
