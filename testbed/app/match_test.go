package app

import "testing"

func TestADesyncInAMatchOpensTheComparison(t *testing.T) {
	u := userOf(t, Config{Scene: scene(t, "netplay")})
	want := u.match.peers.Frame() + 50
	check(t, u.GoTo(50))
	if u.match.peers.Frame() != want {
		t.Errorf("at frame %d, want %d", u.match.peers.Frame(), want)
	}
	u.press("Home")
	u.expectMessage("no timeline", false)
	u.press("P")
	u.click("Plant a desync")
	for n := 0; u.match.playing() && n < 600; n++ {
		u.idle(1)
	}
	u.find("The runs part at step")
}

func TestASliderOfAMatchFollowsADrag(t *testing.T) {
	u := userOf(t, Config{Scene: scene(t, "netplay")})
	left, length := u.slider("Loss")
	u.drag(left, shifted(left, length+50, 0))
	if got := u.beside("Loss")[0].Text; got != "80%" {
		t.Errorf("the loss is %s", got)
	}
	u.press("Backspace")
	if got := u.beside("Loss")[0].Text; got != "80%" || u.match.peers.Frame() > 2 {
		t.Errorf("after a restart the loss is %s at frame %d", got, u.match.peers.Frame())
	}
}

func TestAMatchOffersOnlyWhatWorksInIt(t *testing.T) {
	u := userOf(t, Config{Scene: scene(t, "netplay")})
	for _, text := range u.textsIn(u.Layout().Toolbar) {
		if text == "Fit" || text == "Save" || text == "60 Hz" {
			t.Errorf("the toolbar has %s", text)
		}
	}
	u.click("Overlays", "Contacts", "Trails")
	if !u.Settings.Shows("contacts") || u.Settings.Shows("trails") {
		t.Errorf("the overlays are %q", u.Settings.Overlays)
	}
	for _, item := range u.menus.overlays() {
		if item.Ticked != (item.Label == "Contacts") {
			t.Errorf("%s is ticked: %v", item.Label, item.Ticked)
		}
	}
}
