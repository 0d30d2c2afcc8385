package app

import (
	"testing"

	"github.com/retrace/retrace/testbed/ui"
)

func TestThePlayViewWorksTheSceneWithThePanelsHidden(t *testing.T) {
	u := newUser(t)
	if _, ok := u.PlayView(); ok {
		t.Error("there is a play view beside the docked panels")
	}
	u.press("Tab")
	view, ok := u.PlayView()
	if !ok || u.Layout().World.Size() != u.size {
		t.Fatalf("the world has %v, and there is a play view: %v", u.Layout().World, ok)
	}
	view.Settings.Sliders[0].Set(20.1)
	view.Settings.Switches[0].Press()
	view.Rates[1].Press()
	view.Overlays[0].Press()
	u.idle(6)
	view, _ = u.PlayView()
	if u.Session().World().Gravity().Y != -20 || view.Settings.Sliders[0].Text != "20 m/s²" || view.Settings.Switches[0].On || !view.Rates[1].On || !view.Overlays[0].On {
		t.Errorf("the view is now %+v", view)
	}

	press := ui.Input{Size: u.size, Pointer: u.camera().ToScreen(topBox), Left: ui.Button{Pressed: true}}
	for _, overPanel := range []bool{true, false} {
		u.Update(Input{Input: press, OverPanel: overPanel})
		if selected := u.selected().Kind == "body"; selected == overPanel {
			t.Errorf("with the pointer on the host's panel %v, a press selects %v", overPanel, u.selected())
		}
	}
	view.ShowPanels()
	u.idle(1)
	if u.Layout().Sidebar.Empty() || u.Message().Text != "" {
		t.Errorf("the sidebar is %v, with the message %q", u.Layout().Sidebar, u.Message().Text)
	}
}

func TestThePlayViewsPanelOpensBelowTheRateChart(t *testing.T) {
	u := userOf(t, Config{Scene: scene(t, "platformer")})
	u.press("Tab")
	caption := u.find("Distance as drawn").At
	if view, _ := u.PlayView(); view.Top < int(caption.Y) {
		t.Errorf("the panel starts at %d, and the chart's caption is at %v", view.Top, caption)
	}
}
