package app

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/ui"
)

// running is a game of one falling ball that records to a file.
type running struct {
	*physics.World
	t    *testing.T
	rec  *recording.Recorder
	ball physics.Body
	// Each step of a game that guesses is taken with a wrong spin, and corrected once there are that many.
	guesses  uint64
	confirms bool
	settled  []byte
}

func startGame(t *testing.T, path string) *running {
	t.Helper()
	w, err := physics.NewWorld(physics.WorldDef{Gravity: geom.Vec{Y: -1}, Capacity: physics.Capacity{Bodies: 4}})
	check(t, err)
	id, err := w.CreateBody(physics.BodyDef{Type: physics.Dynamic})
	check(t, err)
	_, err = w.CreateShape(id, geom.Circle{Radius: 0.5}, physics.ShapeDef{})
	check(t, err)
	rec, err := recording.Create(path, w, recording.Options{CallSites: true})
	check(t, err)
	t.Cleanup(func() { check(t, rec.Close()) })
	rec.Label(id, "ball")
	g := &running{World: w, t: t, rec: rec, ball: w.Body(id)}
	g.settle()
	return g
}

func (g *running) settle() {
	g.settled = make([]byte, g.SnapshotSize())
	_, err := g.Snapshot(g.settled)
	check(g.t, err)
}

// step takes a step, and in every half second writes it out, as the recorder would in its own time.
func (g *running) step() {
	if g.guesses > 0 {
		g.ball.SetSpin(99)
	}
	check(g.t, g.Step(1.0/60, 4))
	if now := g.StepCount(); g.guesses > 0 && now%g.guesses == 0 {
		check(g.t, g.Restore(g.settled))
		for g.StepCount() < now {
			check(g.t, g.Step(1.0/60, 4))
		}
		g.settle()
		if g.confirms {
			g.rec.Confirm(now)
		}
	}
	if g.StepCount()%30 == 0 {
		check(g.t, g.rec.Flush())
	}
}

// watch runs some games for as many steps as the app has frames. It returns the most that the app was behind.
func (u *user) watch(frames int, games ...*running) (behind uint64) {
	u.t.Helper()
	for range frames {
		for _, g := range games {
			g.step()
		}
		u.idle(1)
		s := u.Session()
		behind = max(behind, games[0].StepCount()-s.Step())
		if recorded, _ := s.Run().HashParts(s.Step()); s.State(0).Hash() != recorded.Sum() {
			u.t.Fatalf("step %d is not shown as it is recorded", s.Step())
		}
	}
	return behind
}

func (u *user) follow(paths ...string) {
	u.t.Helper()
	u.Follow(paths)
	check(u.t, u.Wait(0))
	u.idle(1)
}

func (u *user) expectActivity(want string) {
	u.t.Helper()
	if got := u.work.activity(); got != want {
		u.t.Fatalf("the title is %q, want it %s; message %q", u.Title(), want, u.Message().Text)
	}
}

func TestAFollowedGameIsUnderASecondBehindAndPlaysSmoothly(t *testing.T) {
	path := filepath.Join(t.TempDir(), "match.rtr")
	g := startGame(t, path)
	u := newUser(t)
	u.follow(path)
	u.watch(60, g)
	before := u.Session().Step()
	behind := u.watch(300, g)
	if moved := u.Session().Step() - before; behind >= 45 || moved < 295 || u.Message().Text != "" {
		t.Fatalf("it was %d steps behind, moved by %d in 300 frames, and says %q", behind, moved, u.Message().Text)
	}
	u.expectActivity("following")

	for range 600 { // The window stalls.
		g.step()
	}
	u.watch(5, g)
	if behind := u.watch(100, g); behind >= 60 {
		t.Fatalf("after a stall it is %d steps behind", behind)
	}

	u.press("P")
	paused := u.Session().Step()
	u.watch(120, g)
	if s := u.Session(); s.Step() != paused || s.Run().Last() < paused+120 {
		t.Fatalf("paused at step %d, it is at %d of %d", paused, s.Step(), s.Run().Last())
	}
	u.press("P")
	u.watch(10, g)
	u.expectActivity("replaying")
	u.press("End")
	if behind := u.watch(100, g); behind >= 60 {
		t.Fatalf("after End it is %d steps behind", behind)
	}
}

func TestFollowingWaitsForAGameAndCarriesOnWhenItStartsAgain(t *testing.T) {
	path := filepath.Join(t.TempDir(), "match.rtr")
	u := newUser(t)
	u.Follow([]string{path})
	check(t, u.Wait(10*time.Millisecond))
	u.expectTitle("pyramid · step 30 · 60 Hz · Waiting for match.rtr")
	check(t, os.WriteFile(path, nil, 0o666))
	check(t, u.Wait(250*time.Millisecond))
	g := startGame(t, path)
	check(t, u.Wait(0))
	u.watch(100, g)
	check(t, g.rec.Close())
	u.idle(60)
	u.expectTitle("match.rtr · step 100 · 60 Hz · waiting")

	u.work.plots.Toggle(inspect.StepTime)
	g = startGame(t, path)
	u.idle(5)
	u.expectMessage("The game has started again", false)
	if behind := u.watch(70, g); behind >= 60 || u.Session().Step() > 70 || !u.work.plots.Has(inspect.StepTime) {
		t.Fatalf("it was %d steps behind the new game, with the plots %v: %s", behind, u.work.plots.Pinned, u.Title())
	}
	u.click("File", "match.rtr before the restart")
	u.press("End")
	u.expectTitle("match.rtr before the restart · step 100 · 60 Hz · paused")
}

func TestAFollowedGameShowsNoGuessThatItCanTell(t *testing.T) {
	for _, confirms := range []bool{true, false} {
		path := filepath.Join(t.TempDir(), "match.rtr")
		g := startGame(t, path)
		g.guesses = 7
		g.confirms = confirms
		if confirms {
			g.rec.Confirm(0)
		}
		u := newUser(t)
		u.follow(path)
		u.findBar("ball spin > 0")
		u.click("Filter the calls")
		behind := u.watch(300, g)
		check(t, g.rec.Close())
		u.idle(60)
		// Only the steps after the last correction are still guesses.
		if steps := u.work.watch.Steps; behind >= 60 || len(steps) != 1 || steps[0].First != 295 || confirms && u.Session().Epoch() != 0 {
			t.Errorf("confirms %v: it was %d steps behind, in epoch %d, and has guesses at %v", confirms, behind, u.Session().Epoch(), steps)
		}
	}
}

func TestTwoFollowedGamesStopWhereTheyPart(t *testing.T) {
	dir := t.TempDir()
	a, b := startGame(t, filepath.Join(dir, "a.rtr")), startGame(t, filepath.Join(dir, "b.rtr"))
	// They guess at different steps, which is no difference.
	for i, g := range []*running{a, b} {
		g.guesses = uint64(4 + 3*i)
		g.confirms = true
		for range 30 {
			g.step()
		}
	}
	u := newUser(t)
	u.follow(a.rec.Path(), b.rec.Path())
	if behind := u.watch(110, a, b); behind >= 60 || !u.shows("The runs are the same from step 0 to step 1") || u.shows("is cut") {
		t.Fatalf("it was %d steps behind, and shows %q", behind, u.textsIn(u.Layout().Banner))
	}
	u.expectActivity("following")

	b.ball.SetVelocity(geom.Vec{X: 1})
	b.settle()
	u.watch(100, a, b)
	u.idle(5)
	u.expectTitle("a.rtr vs b.rtr · step 141 · 60 Hz · paused")
	if texts := strings.Join(u.textsIn(u.Layout().Banner), " "); !strings.Contains(texts, "SetVelocity(body 0 \"ball\", {1, 0})") {
		t.Errorf("the banner has %q", texts)
	}
	if lane := u.Session().Diff().Lanes[physics.PartBodies]; len(lane) != 1 || lane[0].First != 141 || lane[0].Last < 230 {
		t.Errorf("the lane of bodies is %v", lane)
	}

	a, b = startGame(t, a.rec.Path()), startGame(t, b.rec.Path())
	for range 30 {
		a.step()
		b.step()
	}
	u.idle(5)
	u.watch(60, a, b)
	u.expectActivity("following")
	if !u.Session().Diff().Same {
		t.Errorf("after a restart: %v", u.Session().Diff().Comparison)
	}
}

func TestAFollowedGamePausesAtANoteThatComesInAStall(t *testing.T) {
	path := filepath.Join(t.TempDir(), "match.rtr")
	g := startGame(t, path)
	u := newUser(t)
	u.follow(path)
	u.findBar("note goal")
	u.click("Pause at a match")
	u.watch(60, g)
	g.rec.Note("goal") // Its step has been written without it.
	u.idle(60)
	for range 600 {
		g.step()
	}
	u.idle(10)
	u.expectTitle("match.rtr · step 60 · 60 Hz · paused")
	u.expectMessage("Paused at step 60: note goal", false)
}

func TestAnOpenFileCanBeFollowedAndLeftAgain(t *testing.T) {
	path := filepath.Join(t.TempDir(), "match.rtr")
	g := startGame(t, path)
	u := newUser(t)
	u.drop(path)
	u.click("File", "Follow the file as it grows")
	u.watch(90, g)
	u.expectActivity("following")
	u.click("File", "Follow the file as it grows")
	u.watch(90, g)
	u.expectTitle("match.rtr · step 90 · 60 Hz · paused")

	u.Follow([]string{path + ".absent"})
	u.Update(Input{Input: ui.Input{Size: u.size, Pressed: []ui.Key{"Escape"}}})
	u.idle(1)
	u.expectMessage("Canceled.", false)
	u.expectTracks("match.rtr")
}
