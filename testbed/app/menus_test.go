package app

import (
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/testbed/storage"
	"github.com/retrace/retrace/testbed/ui"
)

func TestTheLongestMenusFitTheSmallestWindow(t *testing.T) {
	u := newUser(t)
	u.picker.system = nil
	for i := range storage.MostEarlierRuns {
		u.Settings.Remember(strings.Repeat("x", i+1))
		u.press("Backspace")
	}
	u.click("File")
	u.find("x")
	u.frames(10, ui.Input{Pointer: ui.Pt(150, 200), Wheel: -1})
	var runs int
	for _, label := range u.labels() {
		if strings.HasPrefix(label.Text, "pyramid, to step") {
			runs++
		}
	}
	if runs != storage.MostEarlierRuns {
		t.Errorf("%d earlier runs can be reached", runs)
	}
}

func TestAMenuScrollsByTheAmount(t *testing.T) {
	labelsAfter := func(frames int, notches float64) (texts []string) {
		u := newUser(t)
		u.size.Y = 400
		u.press("P")
		u.click("Time")
		u.frames(frames, ui.Input{Pointer: ui.Pt(600, 200), Wheel: notches})
		for _, label := range u.Lists()[len(u.Lists())-1].Labels {
			texts = append(texts, label.Text)
		}
		return texts
	}
	still, wheel, trackpad := labelsAfter(1, 0), labelsAfter(1, -1), labelsAfter(16, -1.0/16)
	if slices.Equal(wheel, still) || !slices.Equal(trackpad, wheel) {
		t.Errorf("a notch of the wheel shows %q, and as much on a trackpad %q", wheel, trackpad)
	}
}

func TestMenusShowTheKeysOfTheLayout(t *testing.T) {
	qwertz := map[ui.Key]string{"BracketLeft": "ü"}
	u := newUser(t)
	u.click("View")
	u.frames(1, ui.Input{Keyboard: ui.NewKeyboard(func(place ui.Key) string { return qwertz[place] })}.Idle())
	if shown := u.beside("Previous scene"); len(shown) == 0 || shown[0].Text != "Ü" {
		t.Errorf("the menu shows %v", shown)
	}
}
