package app

import (
	"testing"

	"github.com/retrace/retrace/testbed/storage"
	"github.com/retrace/retrace/testbed/ui"
)

func TestAnUnsavedRunOutlivesWhatReplacesIt(t *testing.T) {
	u := newUser(t)
	u.press("B", "P")
	hash := u.Session().World().Hash()
	u.drop(game(t, 50, 1))
	u.expectMessage("Earlier runs", false)
	for range 2 * storage.MostEarlierRuns { // runs that were only watched make way first
		u.scenes.start(scene(t, "car"))
		u.idle(1)
	}
	u.click("File", "pyramid, to step 31")
	u.press("End")
	if u.Session().World().Hash() != hash {
		t.Fatalf("it came back as %s", u.Title())
	}
}

func TestAPlayedRunThatTheListHasNoRoomForGoesToAFile(t *testing.T) {
	u := userOf(t, Config{Settings: kept(t)})
	for range storage.MostEarlierRuns + 1 {
		u.press("B", "Backspace")
	}
	u.expectMessage(u.Settings.Recent[0], false)
	if run := u.read(u.Settings.Recent[0]); run.Last() != 31 {
		t.Errorf("it has %d steps, so it is not the oldest", run.Last())
	}
}

func TestOnlyTheFirstBranchOfPlayIsAnnouncedAndEveryEdits(t *testing.T) {
	u := userOf(t, Config{Scene: scene(t, "platformer")})
	rewindAndPlay := func() {
		u.toast.Clear()
		u.frames(10, ui.Input{Held: []ui.Key{"R"}})
		u.frames(15, ui.Input{Held: []ui.Key{"ArrowRight"}})
	}
	rewindAndPlay()
	u.expectMessage("The run has branched", false)
	rewindAndPlay()
	if text := u.Message().Text; text != "" || len(u.earlier.runs) != 2 {
		t.Fatalf("after the second branch the message is %q, and %d runs are kept", text, len(u.earlier.runs))
	}
	u.press("P")
	u.goTo("20")
	u.selectObject("body 0")
	u.setField("velocity.y", "7")
	u.expectMessage("The run has branched", false)
}
