package draw3d_test

import (
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/render/draw3d"
)

// The cases of snapping are those of 2D, whose logic 3D shares. Package render tests each of them.

const frameTime = 1.0 / 60

// thrust is a player's input. Player 1's moves a cube whose center is off its origin.
type thrust struct {
	Way  int8
	Warp bool
}

type peer struct {
	world    *physics3d.World
	cube     physics3d.BodyID
	session  *rollback.Session[thrust]
	smoother draw3d.Smoother
}

func (p *peer) step(f *rollback.Frame[thrust]) error {
	p.smoother.Capture(p.world, f.Number, frameTime)
	body := p.world.Body(p.cube)
	way := float32(f.Inputs[1].Way)
	body.SetVelocity(geom3d.Vec{X: 3, Z: 4}.Scale(way))
	body.SetSpin(geom3d.Vec{X: 3 * way, Y: 2, Z: -3 * way})
	if f.Inputs[0].Warp {
		body.SetPose(body.Position().Add(geom3d.Vec{Z: 1}), body.Rotation())
	}
	return p.world.Step(frameTime, 4)
}

// drawn returns where the cube is drawn with smoothing, and without.
func (p *peer) drawn(alpha float32) (eased, plain geom3d.Pose) {
	eased = p.smoother.Blend(alpha).Pose(p.world, p.cube)
	p.smoother.Off = true
	plain = p.smoother.Blend(alpha).Pose(p.world, p.cube)
	p.smoother.Off = false
	return eased, plain
}

// startMatch returns the peer that must guess the cube's moves, and a function that plays one tick.
func startMatch(t *testing.T) (*peer, func(inputs ...thrust)) {
	link := &rollback.Link{Delay: 5}
	var peers [2]peer
	for i := range peers {
		p := &peers[i]
		p.world = newWorld(t, 0)
		p.cube = add(t, p.world, dynamic(0, 0), cube.At(geom3d.Vec{X: 1}, geom3d.NoRot()))
		var err error
		p.session, err = rollback.New(rollback.Config[thrust]{AnyWorld: p.world, Step: p.step, Local: []int{i}, Transport: link.Transport(i)})
		check(t, err)
		t.Cleanup(func() { check(t, p.session.Close()) })
	}
	return &peers[0], func(inputs ...thrust) {
		link.Tick()
		for i := range peers {
			_, err := peers[i].session.Advance(inputs[i])
			check(t, err)
			peers[i].smoother.Tick(peers[i].world)
		}
	}
}

// gap returns how far apart two poses are, in meters and in radians.
func gap(a, b geom3d.Pose) (move, turn float32) {
	return a.Position.Sub(b.Position).Len(), a.Rotation.Mul(b.Rotation.Inverse()).Angle()
}

func TestSmoothingShrinksTheLargestJumpAndConvergesOnTheTruth(t *testing.T) {
	p, play := startMatch(t)
	var easedMove, easedTurn, plainMove, plainTurn float32
	for tick := range 200 {
		easedBefore, plainBefore := p.drawn(1)
		play(thrust{}, thrust{Way: int8(1 - tick/8%2*2)}) // Each correction comes before the last is gone.
		eased, _ := p.drawn(0)
		if move, turn := gap(eased, easedBefore); move > 1e-4 || turn > 1e-4 {
			t.Fatalf("tick %d starts %v m and %v rad from the end of the last", tick, move, turn)
		}
		eased, plain := p.drawn(1)
		move, turn := gap(eased, easedBefore)
		easedMove = max(easedMove, move)
		easedTurn = max(easedTurn, turn)
		move, turn = gap(plain, plainBefore)
		plainMove = max(plainMove, move)
		plainTurn = max(plainTurn, turn)
	}
	if plainMove < 0.8 || easedMove > 0.4*plainMove || easedTurn > 0.4*plainTurn {
		t.Errorf("it jumps %v m and %v rad with smoothing, and %v m and %v rad without", easedMove, easedTurn, plainMove, plainTurn)
	}
	for range 20 {
		play(thrust{}, thrust{})
	}
	if eased, _ := p.drawn(1); eased != p.world.Body(p.cube).Pose() {
		t.Errorf("it is still drawn at %v", eased)
	}
}

func TestATeleportEndsTheEasingOfAnEarlierCorrection(t *testing.T) {
	p, play := startMatch(t)
	for tick := 0; tick < 50 && p.session.RolledBack() == 0; tick++ {
		play(thrust{}, thrust{Way: int8(tick / 30)})
	}
	if eased, plain := p.drawn(0.5); eased == plain {
		t.Fatal("nothing is eased")
	}
	if allocations := testing.AllocsPerRun(1, func() { p.smoother.Tick(p.world); p.drawn(0.5) }); allocations > 0 {
		t.Errorf("a tick allocates %v times", allocations)
	}
	play(thrust{Warp: true}, thrust{Way: 1})
	if eased, plain := p.drawn(0.5); eased != plain {
		t.Errorf("it is drawn at %v, and is at %v", eased, plain)
	}
}
