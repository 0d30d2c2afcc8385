package scenes

import (
	"math"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func use(t *testing.T, p *Play, tool Buttons, at geom.Pos) {
	t.Helper()
	check(t, p.Step(Input{Held: tool, Pressed: tool, Pointer: at}, Dt))
}

func TestAFullPoolSaysSoUntilAShapeIsDeleted(t *testing.T) {
	p := start(t, &dominoes)
	bodies, at := p.World.Counters().Bodies, geom.Pos{X: 30, Y: 1}
	for i := range maxDropped + 1 {
		at.Y += 2
		use(t, p, Drop, at)
		if notice := p.TakeNotice(); strings.Contains(notice, "full") != (i == maxDropped) {
			t.Fatalf("drop %d says %q", i+1, notice)
		}
	}
	use(t, p, Delete, off(at, 0, -2))
	use(t, p, Drop, at)
	if notice, now := p.TakeNotice(), p.World.Counters().Bodies; notice != "" || now != bodies+maxDropped {
		t.Errorf("after a delete and a drop: %q, with %d more bodies", notice, now-bodies)
	}
}

func TestDeleteSparesWhatARuleNeeds(t *testing.T) {
	p := start(t, &car)
	chassis := p.World.Body(gameOf[drive](t, p).Chassis)
	for at, want := range map[geom.Pos]string{chassis.Position(): "needs", {Y: 50}: "Point at"} {
		use(t, p, Delete, at)
		if !chassis.Valid() || !strings.Contains(p.TakeNotice(), want) {
			t.Errorf("deleting at %v takes the car, or does not say %q", at, want)
		}
	}
}

func TestABallComesToThePointerFromThisSideOfAWall(t *testing.T) {
	p := start(t, &shelves)
	at, nearest := geom.Pos{X: -9, Y: 5}, float32(100)
	use(t, p, Shoot, at)
	_, ball := stamped(p.World, stampBall)
	for range 20 {
		nearest = min(nearest, ball.Position().Sub(at).Len())
		check(t, p.Step(Input{}, Dt))
	}
	if nearest > 0.3 {
		t.Errorf("it misses by %v m", nearest)
	}
}

func TestAnExplosionThrowsBodiesAway(t *testing.T) {
	p := start(t, &pyramid)
	top, _ := Draggable(p.World, geom.Pos{Y: 19.5})
	use(t, p, Explode, geom.Pos{X: -1.5, Y: 19.5})
	if p.World.Body(top).Velocity().X < 3 {
		t.Errorf("the top box moves at %v", p.World.Body(top).Velocity())
	}
}

func TestEverySettingTakesItsRangeAndRewinds(t *testing.T) {
	for _, scene := range All() {
		t.Run(scene.Name, func(t *testing.T) {
			p := start(t, scene)
			if len(scene.Settings) == 0 && scene != &Netplay || scene.About == "" {
				t.Fatal("it lacks settings, or a line on what to look for") // netplay's are of its link
			}
			saved := snapshot(t, p.World)
			for i, s := range scene.Settings {
				first := s.Value(p.World)
				if first < s.Min || first > s.Max {
					t.Errorf("%s starts at %v, out of its range", s.Name, first)
				}
				for _, c := range [][2]float32{{-1e30, s.Min}, {float32(math.Inf(1)), s.Max}, {float32(math.NaN()), s.Max}} {
					check(t, p.Step(Input{Setting: uint8(i + 1), Value: c[0]}, Dt))
					if s.Value(p.World) != c[1] {
						t.Errorf("%s set to %v is %v, want %v", s.Name, c[0], s.Value(p.World), c[1])
					}
				}
				check(t, p.World.Restore(saved))
				if s.Value(p.World) != first {
					t.Errorf("%s is %v after a restore, want %v", s.Name, s.Value(p.World), first)
				}
			}
			check(t, p.World.LastMisuse())
		})
	}
}

func TestToolsIgnoreAPointerThatIsNowhere(t *testing.T) {
	p := start(t, &pyramid)
	use(t, p, Tools|Fire, geom.Pos{X: math.NaN(), Y: math.Inf(1)})
	if n := bodiesWhere(p.World, func(physics.Body) bool { return true }); n != 210 || p.World.LastMisuse() != nil {
		t.Errorf("%d bodies, and the misuse %v", n, p.World.LastMisuse())
	}
}

func TestAGamepadHoldsButtonsPastItsDeadZone(t *testing.T) {
	for pad, want := range map[Gamepad]Buttons{
		{X: 0.2, Y: 0.2}: 0, {X: -0.8, Y: 0.5}: Left, {Y: 1}: Down, {Y: -1}: 0,
		{Right: true, South: true}: Right | Jump, {X: 1, West: true}: Right | Fire,
	} {
		if got := pad.Buttons(); got != want {
			t.Errorf("%+v holds %b, want %b", pad, got, want)
		}
	}
}
