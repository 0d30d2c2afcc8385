package app

import (
	"testing"

	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/ui"
)

func TestASnapshotOffersNoPlay(t *testing.T) {
	u := newUser(t)
	u.drop(u.export("Export a snapshot", "one.snap"))
	if u.shows("play or pause") || u.shows("Loop") {
		t.Errorf("it offers %q", u.textsIn(u.Layout().Inspector))
	}
	for _, key := range []string{"P", "Space", "Shift+P", "."} {
		u.toast.Clear()
		u.press(key)
		u.expectMessage("no steps to play", false)
	}
}

func TestKeysMoveThroughTimeAndScenes(t *testing.T) {
	u := newUser(t)
	u.press("Space", "F5", ",", ",", ".")
	u.expectTitle("pyramid · step 29 · 60 Hz · paused")
	u.press("Shift+.")
	u.expectTitle("pyramid · step 39 · 60 Hz · paused")
	u.frames(5, ui.Input{Held: []ui.Key{"R"}})
	u.expectTitle("pyramid · step 34 · 60 Hz · rewinding")
	u.press("Shift+P")
	u.idle(3)
	u.expectTitle("pyramid · step 30 · 60 Hz · rewinding")
	u.press("P", "Home", "I", "-")
	u.expectTitle("pyramid · step 0 · 30 Hz snapped · 1/2× · paused")
	u.press("F9", "I", "=")
	u.expectTitle("pyramid · step 30 · 30 Hz blended · paused")
	u.press("End")
	u.expectTitle("pyramid · step 39 · 30 Hz blended · paused")
	u.press("]", "Space")
	u.expectTitle("platformer · step 1 · 30 Hz blended")
	u.press("Backspace")
	u.expectTitle("platformer · step 0 · 30 Hz blended")
	u.click("pyramid")
	u.expectTitle("pyramid · step 0 · 30 Hz blended")
}

func TestNoKeyDoesTwoThings(t *testing.T) {
	seen := map[string]bool{"R": true}
	for _, c := range newUser(t).commands.all() {
		k := parseChord(c.keys)
		usedByScenes := !k.control && kit.KeyButtons(string(k.key)) != 0
		if c.keys != "" && (seen[c.keys] || usedByScenes) {
			t.Errorf("%s is taken", c.keys)
		}
		seen[c.keys] = true
	}
}

func TestAHeldStepKeyRepeatsAfterADelay(t *testing.T) {
	u := newUser(t)
	u.press(".")
	held := ui.Input{Held: []ui.Key{"Period"}}
	u.frames(15, held)
	u.expectTitle("pyramid · step 31 · 60 Hz · paused")
	u.frames(60, held)
	if u.Session().Step() < 45 {
		t.Errorf("at step %d after a second more", u.Session().Step())
	}
}
