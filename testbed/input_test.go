//go:build !js

package testbed

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/retrace/retrace/testbed/app"
	"github.com/retrace/retrace/testbed/ui"
)

func TestControlIsCommandOnAMacAndNeverAltGr(t *testing.T) {
	for _, c := range []struct {
		goos string
		held []ui.Key
		want bool
	}{
		{"linux", []ui.Key{"ControlRight"}, true},
		{"linux", []ui.Key{"MetaLeft"}, false},
		{"darwin", []ui.Key{"MetaLeft"}, true},
		{"windows", []ui.Key{"ControlLeft", "AltRight"}, false},
		{"windows", []ui.Key{"AltLeft", "W"}, false},
		{"js", []ui.Key{"AltLeft", "W"}, true},
	} {
		in := ui.Input{Held: c.held, Keyboard: ui.Keyboard{Browser: c.goos == "js"}}
		if got := holdsControl(in, c.goos); got != c.want {
			t.Errorf("on %s, %v gives %v", c.goos, c.held, got)
		}
	}
}

func TestEachSystemsScrollingIsCountedInNotches(t *testing.T) {
	for goos, oneNotch := range map[string]float64{"linux": 1, "windows": 1, "darwin": 3, "js": 100} {
		if got := notches(-oneNotch/2, goos); got != -0.5 {
			t.Errorf("on %s, half a notch is %v", goos, got)
		}
	}
}

func TestShortcutsFollowTheKeyboardsLayout(t *testing.T) {
	d := newDesktop(t, app.MinSize, "setxkbmap")
	recordThrow(t, filepath.Join(d.dir, "a.rtr"), 1)
	recordThrow(t, filepath.Join(d.dir, "b.rtr"), 2)
	d.open(buildTestbed(t), "a.rtr", "b.rtr", "-size", "1024x640")
	d.awaitStep("a.rtr vs b.rtr .*paused$", 25, 25)
	d.do("key", "F2") // The server gives xdotool's keyboard a layout of its own when that is first used.

	// These are the server's key codes, named for what a US keyboard has in their places.
	const placeW, placeB, placeM, placeComma, placeSlash = "25", "56", "58", "59", "61"
	d.run("setxkbmap", "fr")
	d.do("key", placeM) // ","
	d.awaitStep("a.rtr vs b.rtr .*paused$", 24, 24)
	d.do("key", "ctrl+"+placeW) // Ctrl+Z must not close run B.
	// The layout stays until a later key shows that the window has seen that one.
	d.await("the last step", func() bool {
		d.do("key", "End")
		return strings.Contains(d.title(), "step 60 ")
	})
	d.run("setxkbmap", "de")
	d.do("key", placeSlash) // "-"
	d.awaitTitle("a.rtr vs b.rtr .*1/2×")
	d.run("setxkbmap", "us", "-variant", "dvorak")
	d.do("key", placeB) // "x"
	d.awaitTitle("b.rtr vs a.rtr .*paused$")
	d.do("key", "ctrl+"+placeComma) // Ctrl+W
	d.awaitTitle("Retrace · b.rtr · ")
}
