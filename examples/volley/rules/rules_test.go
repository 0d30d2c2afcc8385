package rules

import (
	"errors"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/random"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/physics/rollback"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// randomKeys holds random keys, which change five times a second.
func randomKeys(frame, player int) Input {
	rng := random.New(uint64(frame/12*2 + player))
	return Input{Run: int8(rng.IntN(3) - 1), Jump: rng.IntN(3) == 0}
}

func TestFramesRepeatAfterARollback(t *testing.T) {
	g := must(New(1))
	if err := rollback.SyncTest(rollback.Config[Input]{World: g.World, Step: g.Step, FailOnRefusal: true}, 900, randomKeys); err != nil {
		t.Fatal(err)
	}
}

func TestAMatchOfMissedServesGoesToTheFirstReceiver(t *testing.T) {
	g := must(New(1))
	play := func(until func(State) bool) State {
		for !until(g.State()) && g.World.StepCount() < 3600 {
			if err := g.Step(&rollback.Frame[Input]{Inputs: []Input{{Run: -1}, {Run: 1}}}); err != nil {
				t.Fatal(err)
			}
		}
		return g.State()
	}
	// Each serve drops on the server's side, so the points alternate.
	s := play(func(s State) bool { return s.Score[1] == WinningScore })
	if s.Score != [2]int32{WinningScore - 1, WinningScore} {
		t.Errorf("the match ends at %v", s.Score)
	}
	if s := play(func(s State) bool { return s.Pause == 0 }); s.Score != [2]int32{} {
		t.Errorf("the next starts at %v", s.Score)
	}
}

func TestPlayersWhoGetBehindTheBallCanRally(t *testing.T) {
	g := must(New(1))
	ball := g.World.Body(g.Ball)
	crossings := 0
	longest := 0
	for range 3600 {
		was := ball.Position()
		f := rollback.Frame[Input]{Inputs: make([]Input, 2)}
		for player, id := range g.Players {
			ahead := was.Sub(g.World.Body(id).Position())
			aim := ahead.X + float32(0.2*ball.Velocity().X) + float32(0.4*side(player))
			f.Inputs[player] = Input{Run: int8(geom.Clamp(8*aim, -1, 1)), Jump: ahead.Len() < 2.5}
		}
		if err := g.Step(&f); err != nil {
			t.Fatal(err)
		}
		if g.State().Pause > 0 {
			crossings = 0
		} else if was.X*ball.Position().X < 0 {
			crossings++
		}
		longest = max(longest, crossings)
	}
	if longest < 4 {
		t.Errorf("in the longest rally, the ball crosses %d times", longest)
	}
}

func TestNoInputTakesAPlayerOverTheNet(t *testing.T) {
	g := must(New(1))
	for range 1200 {
		if err := g.Step(&rollback.Frame[Input]{Inputs: []Input{{Run: 127, Jump: true}, {Run: -1, Jump: true}}}); err != nil {
			t.Fatal(err)
		}
		for player, id := range g.Players {
			if x := float32(g.World.Body(id).Position().X); x*side(player) < 0 {
				t.Fatalf("player %d is at x = %v", player, x)
			}
		}
	}
}

// match plays two peers over a bad network, until the time is up or both have failed.
func match(t *testing.T, buggy bool) (peers [2]*rollback.Session[Input], errs [2]error) {
	link := &rollback.Link{Delay: 3, Jitter: 2, Loss: 0.1}
	for player := range peers {
		g := must(New(1))
		g.Buggy = buggy
		peers[player] = must(rollback.New(rollback.Config[Input]{
			World: g.World, Step: g.Step, Local: []int{player}, Transport: link.Transport(player), Folder: t.TempDir(),
		}))
	}
	for tick := 0; tick < 1200 && (errs[0] == nil || errs[1] == nil); tick++ {
		for player, peer := range peers {
			if _, err := peer.Advance(randomKeys(tick, player)); err != nil {
				errs[player] = err
			}
		}
		link.Tick()
	}
	return peers, errs
}

func TestPeersAgreeOverABadNetwork(t *testing.T) {
	peers, errs := match(t, false)
	if stats := peers[0].Stats(); errs != [2]error{} || stats.Agreed < 900 || stats.Rollbacks == 0 {
		t.Errorf("the match ends with %v and %+v", errs, stats)
	}
}

func TestThePlantedDesyncIsTracedToTheLineThatServes(t *testing.T) {
	_, errs := match(t, true)
	var runs [2]*recording.Run
	for player, err := range errs {
		desync, ok := errors.AsType[*rollback.DesyncError](err)
		if !ok {
			t.Fatalf("player %d ends with %v", player, err)
		}
		runs[player] = must(recording.OpenFile(t.Context(), desync.Path, recording.ReadOptions{}))
		t.Cleanup(func() { _ = runs[player].Close() })
	}
	found := must(recording.Compare(t.Context(), runs[0], runs[1]))
	if found.Cause != recording.CauseCalls || found.Frame != servePause || found.CallA == nil {
		t.Fatal(found)
	}
	_, number, _ := strings.Cut(found.CallA.Site(), "rules.go:")
	lines := strings.Split(string(must(os.ReadFile("rules.go"))), "\n")
	if line := lines[must(strconv.Atoi(number))-1]; !strings.Contains(line, "drift") {
		t.Errorf("the report blames %q", line)
	}
}
