package render_test

import (
	"errors"
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/render"
)

const (
	frameTime  = 1.0 / 60
	linkDelay  = 5 // ticks
	easedTicks = 9 // in the default duration
)

// pad is a player's input in a rink.
type pad struct {
	Run   float32 // m/s
	Spin  float32 // rad/s
	Warp  float32 // m to the right
	Shoot float32 // the height of a new body, if it is not 0
}

// rink is one peer of a game without gravity. Player 1 moves a box and a character, and both can shoot.
type rink struct {
	world     *physics.World
	box       physics.BodyID
	character physics.CharacterID
	session   *rollback.Session[pad]

	smoother render.Smoother
	poses    render.Poses
}

func (r *rink) step(f *rollback.Frame[pad]) error {
	r.smoother.Capture(r.world, f.Number, frameTime)
	r.poses.Capture(r.world, frameTime)
	box := r.world.Body(r.box)
	character := r.world.Character(r.character)
	box.SetVelocity(geom.Vec{X: f.Inputs[1].Run})
	box.SetSpin(f.Inputs[1].Spin)
	character.SetVelocity(geom.Vec{X: f.Inputs[1].Run})
	for _, in := range f.Inputs {
		if in.Warp != 0 {
			box.SetPose(box.Position().Add(geom.Vec{X: in.Warp}), box.Angle())
			character.SetPosition(character.Position().Add(geom.Vec{X: in.Warp}))
		}
		if in.Shoot == 0 {
			continue
		}
		_, err := r.world.CreateBody(physics.BodyDef{Type: physics.Kinematic, Position: geom.Pos{Y: float64(in.Shoot)}})
		if err != nil {
			return err
		}
	}
	return r.world.Step(frameTime, 4)
}

func (r *rink) movers() [2]physics.BodyID {
	return [2]physics.BodyID{r.box, r.world.Character(r.character).Body()}
}

// eased returns where a body is drawn with smoothing.
func (r *rink) eased(id physics.BodyID, alpha float32) geom.Pose {
	return r.smoother.Blend(alpha).Pose(r.world, id)
}

// plain returns where a body is drawn without it.
func (r *rink) plain(id physics.BodyID, alpha float32) geom.Pose {
	return render.Blend{From: &r.poses, Alpha: r.session.Alpha(alpha)}.Pose(r.world, id)
}

// match is two rinks on a slow link. It is seen from the first, which must guess player 1.
type match struct {
	*rink
	t     *testing.T
	other *rink
	link  rollback.Link
}

func newMatch(t *testing.T) *match {
	m := &match{t: t, link: rollback.Link{Delay: linkDelay}}
	m.rink = m.join(0)
	m.other = m.join(1)
	m.play(40, pad{}, pad{})
	return m
}

func (m *match) join(player int) *rink {
	w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 16, Characters: 1}})
	must(m.t, err)
	m.t.Cleanup(w.Close)
	r := &rink{world: w}
	r.box, err = w.CreateBody(physics.BodyDef{Type: physics.Dynamic, NoSleep: true})
	must(m.t, err)
	_, err = w.CreateShape(r.box, geom.Box(0.5, 0.5).At(geom.Vec{X: 1}, 0), physics.ShapeDef{})
	must(m.t, err)
	r.character, err = w.CreateCharacter(physics.CharacterDef{Position: geom.Pos{Y: 10}})
	must(m.t, err)
	r.session, err = rollback.New(rollback.Config[pad]{
		World: w, Step: r.step, Local: []int{player}, Transport: m.link.Transport(player), FailOnRefusal: true,
		Guess: func(last pad) pad { return pad{Run: last.Run, Spin: last.Spin} },
	})
	must(m.t, err)
	m.t.Cleanup(func() { must(m.t, r.session.Close()) })
	return r
}

func (m *match) play(ticks int, local, remote pad) {
	for range ticks {
		m.link.Tick()
		_, errA := m.session.Advance(local)
		_, errB := m.other.session.Advance(remote)
		must(m.t, errors.Join(errA, errB))
		m.smoother.Tick(m.world)
	}
}

// untilRollback plays until the first peer has learned of a change in player 1's input.
func (m *match) untilRollback(remote pad) {
	m.t.Helper()
	for range 2 * linkDelay {
		m.play(1, pad{}, remote)
		if m.session.RolledBack() > 0 {
			return
		}
	}
	m.t.Fatal("there was no rollback")
}

// wantEased checks whether each mover is drawn away from its true pose.
func (m *match) wantEased(want bool) {
	m.t.Helper()
	for _, id := range m.movers() {
		if eased, plain := m.eased(id, 0.5), m.plain(id, 0.5); (eased != plain) != want {
			m.t.Errorf("body %d is drawn at %v, and is at %v", id.Index(), eased, plain)
		}
	}
}

// jumps is the largest move and turn of one body from a picture to the next.
type jumps struct {
	last       geom.Pose
	move, turn float32
}

func (j *jumps) add(pose geom.Pose) {
	j.move = max(j.move, pose.Position.Sub(j.last.Position).Len())
	j.turn = max(j.turn, geom.Abs(pose.Rotation.Sub(j.last.Rotation).Angle()))
	j.last = pose
}

func TestSmoothingShrinksTheLargestJumpAndConvergesOnTheTruth(t *testing.T) {
	for _, picturesPerTick := range []int{1, 4} {
		m := newMatch(t)
		m.link.Jitter = 2
		m.link.Loss = 0.1
		var eased, plain [2]jumps
		for i, id := range m.movers() {
			eased[i].last = m.plain(id, 1)
			plain[i].last = m.plain(id, 1)
		}
		for tick := range 240 {
			way := float32(1 - tick/20%2*2)
			m.play(1, pad{}, pad{Run: 5 * way, Spin: 4 * way})
			for picture := range picturesPerTick {
				alpha := float32(picture+1) / float32(picturesPerTick)
				for i, id := range m.movers() {
					eased[i].add(m.eased(id, alpha))
					plain[i].add(m.plain(id, alpha))
				}
			}
		}
		most := 0.4 / float32(picturesPerTick) // of the plain jump
		for i := range eased {
			t.Logf("%d pictures a tick: mover %d jumps %.3f m and %.3f rad, for %.3f m and %.3f rad",
				picturesPerTick, i, eased[i].move, eased[i].turn, plain[i].move, plain[i].turn)
			if plain[i].move < 0.8 || eased[i].move > most*plain[i].move || eased[i].turn > most*plain[i].turn {
				t.Error("the jump has not shrunk enough")
			}
		}
		m.play(40, pad{}, pad{})
		for _, id := range m.movers() {
			if got, want := m.eased(id, 1), m.other.world.Body(id).Pose(); got != want {
				t.Errorf("body %d comes to rest at %v, and for its player at %v", id.Index(), got, want)
			}
		}
	}
}

func TestACorrectionStartsWhereThePictureWasAndIsGoneAfterTheDuration(t *testing.T) {
	for duration, ticks := range map[float32]int{0: easedTicks, -1: easedTicks, float32(math.NaN()): easedTicks, 0.5: 30} {
		m := newMatch(t)
		m.smoother.Duration = duration
		before := m.eased(m.box, 1)
		moving := pad{Run: 5, Spin: 4}
		m.untilRollback(moving)
		if now := m.eased(m.box, 0); now.Position.Sub(before.Position).Len() > 1e-5 || geom.Abs(now.Rotation.Angle()) > 1e-5 {
			t.Errorf("the box jumps from %v to %v", before, now)
		}
		m.play(ticks-1, pad{}, moving)
		m.wantEased(true)
		m.play(1, pad{}, moving)
		m.wantEased(false)
	}
}

func TestACorrectedBodyTurnsAboutItsCenterOfMass(t *testing.T) {
	m := newMatch(t)
	m.untilRollback(pad{Spin: 20})
	if center := m.eased(m.box, 1).ToWorld(geom.Vec{X: 1}); center.Sub(geom.Pos{X: 1}).Len() > 1e-4 {
		t.Errorf("its center is drawn at %v", center)
	}
}

func TestWithoutARollbackASmootherDrawsWhatABlendDoes(t *testing.T) {
	m := newMatch(t)
	// The second peer knows all that moves anything, and waits while the link is down.
	r := m.other
	for tick := range 90 {
		m.link.Loss = float32(tick / 30 % 2)
		m.play(1, pad{}, pad{Run: float32(tick % 7), Spin: float32(tick % 5), Warp: float32(tick % 9 / 8)})
		r.smoother.Tick(r.world)
		for _, id := range r.movers() {
			if eased, plain := r.eased(id, 0.25), r.plain(id, 0.25); eased != plain {
				t.Fatalf("tick %d: body %d is drawn at %v, not %v", tick, id.Index(), eased, plain)
			}
		}
	}
	if stats := r.session.Stats(); stats.Rollbacks > 0 || stats.Waits < 20 {
		t.Errorf("the session should have waited, and not rolled back: %+v", stats)
	}
}

func TestACorrectionIsEasedAwayWhileTheSessionWaits(t *testing.T) {
	m := newMatch(t)
	m.smoother.Duration = 1
	m.untilRollback(pad{Run: -5})
	m.link.Loss = 1
	m.play(20, pad{}, pad{Run: -5})
	if m.session.Alpha(0) != 1 || m.eased(m.box, 0.25) == m.eased(m.box, 0.75) {
		t.Error("the session should wait, and the box still glide")
	}
	m.play(60, pad{}, pad{})
	m.wantEased(false)
}

func TestATeleportThatARollbackRevealsSnaps(t *testing.T) {
	m := newMatch(t)
	m.play(1, pad{}, pad{Warp: 1})
	m.untilRollback(pad{})
	m.wantEased(false)
}

func TestATeleportEndsTheEasingOfAnEarlierCorrection(t *testing.T) {
	m := newMatch(t)
	m.untilRollback(pad{Run: 5})
	m.wantEased(true)
	m.play(1, pad{Warp: 1}, pad{Run: 5})
	m.wantEased(false)
}

func TestATeleportThatWasShownDoesNotStopALaterCorrectionFromEasing(t *testing.T) {
	m := newMatch(t)
	m.play(1, pad{}, pad{Run: 5})
	m.play(1, pad{Warp: 2}, pad{Run: 5})
	m.untilRollback(pad{Run: 5})
	m.wantEased(true)
}

func TestATeleportThatARollbackTakesBackSnaps(t *testing.T) {
	w := newWorld(t)
	box := addBox(t, w, physics.BodyDef{Type: physics.Dynamic})
	ring, err := physics.NewCheckpointRing(w, 1)
	must(t, err)
	ring.Save(0)
	var smoother render.Smoother
	for _, x := range []float64{2, 0} {
		must(t, ring.Restore(0))
		smoother.Capture(w, 1, frameTime)
		w.Body(box).SetPose(geom.Pos{X: x}, 0)
		smoother.Tick(w)
	}
	if at := smoother.Blend(0.5).Pose(w, box).Position; at.X != 0 {
		t.Errorf("the box is drawn at %v", at)
	}
}

func TestACorrectionSnapsOnlyIfItIsAboveTheLargestDistance(t *testing.T) {
	const fast = 50 // m/s, which is also more than a character's body shows
	for distance, eased := range map[float32]bool{0: false, 10: true} {
		m := newMatch(t)
		m.smoother.MaxDistance = distance
		m.untilRollback(pad{Run: fast})
		m.wantEased(eased)
	}
}

func TestABodyThatARollbackGivesTheIDOfAnotherSnaps(t *testing.T) {
	m := newMatch(t)
	m.play(1, pad{}, pad{Shoot: 4})
	m.play(1, pad{Shoot: 5}, pad{})
	m.untilRollback(pad{})
	count := 0
	for id := range m.world.Bodies() {
		count++
		if got, want := m.eased(id, 0.5), m.world.Body(id).Pose(); got.Position != want.Position {
			t.Errorf("body %d is drawn at %v, and is at %v", id.Index(), got, want)
		}
	}
	if count != 4 {
		t.Errorf("there are %d bodies", count)
	}
}

func TestOffAndForgetShowTheTruthAtOnce(t *testing.T) {
	m := newMatch(t)
	m.untilRollback(pad{Run: 5})
	m.smoother.Off = true
	m.wantEased(false)
	m.smoother.Off = false
	m.wantEased(true)
	m.smoother.Forget()
	m.play(1, pad{}, pad{Run: 5})
	m.wantEased(false)
}

func TestSmoothingNeitherAllocatesNorChangesTheWorld(t *testing.T) {
	w := newWorld(t)
	box := addBox(t, w, physics.BodyDef{Type: physics.Dynamic})
	var smoother render.Smoother
	x := 0.0
	allocations := testing.AllocsPerRun(10, func() {
		x += 0.1
		w.Body(box).SetPose(geom.Pos{X: x}, 0)
		hash := w.Hash()
		smoother.Capture(w, 1, frameTime) // Each run repeats frame 1, and so is a correction.
		smoother.Tick(w)
		smoother.Blend(0.5).Pose(w, box)
		if w.Hash() != hash {
			t.Error("the world has changed")
		}
	})
	if allocations > 0 {
		t.Errorf("a tick allocates %v times", allocations)
	}
}
