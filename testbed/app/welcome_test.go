package app

import (
	"image"
	"strings"
	"testing"

	"github.com/retrace/retrace/testbed/ui"
)

const (
	welcomeTitle = "Physics that repeats, and a debugger for when a game does not"
	welcomeText  = "Retrace is an engine for rollback netcode, replays and rewind. Give it two runs that " +
		"should have matched, and it shows the step, the object, the field and the line of code where they parted."
	desyncLabel = "Show a desync being found"
)

func TestTheWelcomeIsWholeAtAnyWidth(t *testing.T) {
	u := newUser(t)
	u.Welcome()
	for sidebar := leastSidebar; sidebar < 480; sidebar += 20 {
		u.Settings.SidebarWidth = sidebar
		u.idle(1)
		expectTiled(t, u.Layout(), u.size)
		got := strings.Join(u.textsIn(u.Layout().Welcome), " ")
		if !strings.Contains(got, welcomeTitle+" "+welcomeText+" "+desyncLabel) || strings.Contains(got, "…") {
			t.Errorf("at a width of %d the welcome says %q", u.Layout().Welcome.Dx(), got)
		}
	}
}

func TestTheWelcomeShowsADesyncAndCanBeClosedForGood(t *testing.T) {
	u := userOf(t, Config{Settings: kept(t)})
	u.Welcome()
	for _, u.size = range []image.Point{{1280, 800}, {1200, 700}, MinSize} {
		u.idle(1)
		expectTiled(t, u.Layout(), u.size)
		if got := strings.Join(u.textsIn(u.Layout().Welcome), " "); !strings.Contains(got, welcomeTitle+" "+welcomeText) {
			t.Errorf("%v: the welcome says %q", u.size, got)
		}
	}
	u.click(desyncLabel)
	u.find("The runs part at step 90")

	u.scenes.start(scene(t, "car"))
	u.Welcome()
	u.idle(1)
	u.clickAt(ui.Pt(u.Layout().Welcome.Max.X-21, u.Layout().Welcome.Min.Y+20))
	u.Welcome()
	u.idle(1)
	if u.shows(welcomeTitle) {
		t.Error("the welcome came back after it was closed")
	}
}
