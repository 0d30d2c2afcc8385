package app

import (
	"testing"

	"github.com/retrace/retrace/testbed/storage"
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
