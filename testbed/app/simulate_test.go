package app

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/ui"
)

func (u *user) playFor(steps int) {
	u.press("P")
	u.idle(steps - 1)
	u.press("P")
}

func TestASimulationRepeatsItsFileUntilItIsEdited(t *testing.T) {
	u := newUser(t)
	u.drop(game(t, 100, 7))
	u.goTo("30")
	u.selectObject("player")
	u.click("Simulate from here")
	u.expectTitle("simulation of game.rtr · step 30 · 60 Hz · paused")
	u.playFor(20)
	u.click("Compare with the original")
	u.find("The runs are the same from step 30 to step 50.") // so the push of step 40 was repeated

	u.press("Ctrl+W", "End")
	u.idle(2)
	u.setField("velocity.y", "3")
	u.playFor(70) // past the original's end
	u.click("Compare with the original")
	u.expectTitle("simulation of game.rtr vs game.rtr · step 51 · 60 Hz · paused")
	if texts := strings.Join(u.textsIn(u.Layout().Banner), " "); !strings.Contains(texts, `SetVelocity(body 2 "player 2", {7, 3})`) || u.Session().Run().Last() != 120 {
		t.Errorf("of %d steps, the banner has %q", u.Session().Run().Last(), texts)
	}

	u.press("Ctrl+W", "Backspace")
	u.expectTitle("simulation of game.rtr · step 30 · 60 Hz · paused")
	u.click("Compare", "Repeat the recorded calls")
	u.playFor(20)
	u.click("Compare with the original")
	u.find("The runs part at step 40")
}

func TestASnapshotOfEitherEngineCanBeSimulatedAndPlayedWith(t *testing.T) {
	for _, name := range []string{"pyramid", "pyramid3d"} {
		u := userOf(t, Config{Scene: scene(t, name)})
		u.press("P")
		u.drop(u.export("Export a snapshot", "still.snap"))
		bodies := u.Session().State(0).Counts().Bodies
		u.press("Ctrl+B", "P")
		u.frames(1, ui.Input{Pointer: ui.Center(u.Layout().World), Pressed: []ui.Key{"Digit2"}})
		u.idle(8)
		u.expectTitle("simulation of still.snap · step 40 · 60 Hz")
		if got := u.Session().State(0).Counts().Bodies; got != bodies+1 || u.Message().Error {
			t.Errorf("%s: a shot makes %d bodies of %d: %s", name, got, bodies, u.Message().Text)
		}
		u.press("Ctrl+B")
		u.expectMessage("live already", false)
	}
}

// recordScene records a scene on its script.
func recordScene(t *testing.T, name string, steps int) string {
	play, err := scene(t, name).New(1)
	check(t, err)
	defer play.World.Close()
	path := filepath.Join(t.TempDir(), name+".rtr")
	rec, err := recording.CreateAny(path, play.World, recording.Options{Facts: map[string]string{"scene": name}})
	check(t, err)
	check(t, play.Scene.NameInputs(rec))
	for range steps {
		in := play.Script(0)
		check(t, play.NoteInput(rec, in))
		check(t, play.Step(in, kit.Dt))
	}
	check(t, rec.Close())
	return path
}

func TestAToolInASimulationLeavesTheRecordedCallsTheirObjects(t *testing.T) {
	for _, name := range []string{"pyramid", "pyramid3d"} {
		u := newUser(t)
		u.drop(recordScene(t, name, 83))
		u.goTo("70")
		u.press("Ctrl+B", "P")
		u.frames(1, ui.Input{Pointer: ui.Center(u.Layout().World), Pressed: []ui.Key{"Digit3"}}) // Its flash takes the slot of the script's ball.
		u.idle(10)
		u.click("Compare with the original")
		u.press("End")
		a, b := u.Session().State(0), u.Session().State(1)
		ball := recording.Object{Kind: "body", Index: b.Slots("body") - 1}
		theirs, _ := b.Field(ball, "position.x")
		ball.Index++
		if ours, _ := a.Field(ball, "position.x"); ours != theirs || a.Slots("shape") != b.Slots("shape") {
			t.Errorf("%s: the ball is at %v, and in the original at %v", name, ours, theirs)
		}
	}
}

func TestASimulationOfASceneRepeatsItUntilTheUserTakesOver(t *testing.T) {
	u := newUser(t)
	for _, name := range []string{"pyramid3d", "netplay", "platformer"} {
		u.drop(recordScene(t, name, 130))
		u.goTo("50")
		u.press("Ctrl+B")
		u.playFor(60)
		u.click("Compare with the original")
		u.find("The runs are the same from step 50 to step 110.")
	}
	u.press("Ctrl+W", "End", "P", "ArrowLeft")
	u.expectMessage("You have taken over", false)
	u.click("Compare with the original")
	if d := u.Session().Diff(); d.Cause != recording.CauseInputs || !strings.Contains(d.Advice, "B is the original") {
		t.Errorf("the comparison is:\n%v", d.Comparison)
	}
}

func TestTheFileOfARunningGameIsNotCalledCutShortBesideItsSimulation(t *testing.T) {
	path := filepath.Join(t.TempDir(), "match.rtr")
	g := startGame(t, path)
	u := newUser(t)
	u.follow(path)
	u.watch(90, g)
	u.goTo("20")
	u.click("Simulate from here")
	u.playFor(10)
	u.click("Compare with the original")
	u.find("The runs are the same from step 20 to step 30.")
	if text := u.Message().Text; strings.Contains(text, "cut short") {
		t.Errorf("it says %q", text)
	}
}
