package app

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/ui"
)

func TestTheInspectorSaysWhenTheRunsHaveTwoObjectsInOneSlot(t *testing.T) {
	u := newUser(t)
	u.Plant(scene(t, "demolition"), "input") // Run B destroys a charge, and a shard takes its slot.
	u.idle(3)
	for _, want := range []string{"slot reused in B", "slot reused in A"} {
		if got := u.textsIn(u.Layout().Inspector); !slices.Contains(got, want) || slices.Contains(got, "2 apart") {
			t.Errorf("the inspector has %q, want %q", got, want)
		}
		for notches := 0; !slices.Contains(u.textsIn(u.Layout().Sidebar), want); notches++ {
			if notches > len(u.work.differences.Objects) {
				t.Fatalf("the list of differences never says %q", want)
			}
			u.frames(1, ui.Input{Pointer: ui.Center(u.Layout().Sidebar), Wheel: -1})
		}
		u.press("X")
		u.idle(2)
	}
}

func TestTheInspectorLeadsWithTypeAngleAndSpeed(t *testing.T) {
	u := newUser(t)
	u.press("P")
	u.selectObject("body 210")
	u.setField("velocity.x", "3")
	u.setField("velocity.y", "-4")
	u.setField("angle", "0.5")
	rows := u.textsIn(u.Layout().Inspector)
	order := []int{slices.Index(rows, "type"), slices.Index(rows, "angle (28.6°)"), slices.Index(rows, "speed"), slices.Index(rows, "position.x")}
	if order[0] < 0 || !slices.IsSorted(order) || u.beside("speed")[0].Text != "5" {
		t.Errorf("the rows are %q", rows)
	}

	u.press(".")
	u.clickAt(shifted(u.on("speed"), -12, 0))
	id, _ := recording.Inspect(u.Session().World()).Body(u.selected())
	want := u.Session().World().Body(id).Velocity().Len()
	if got, _ := u.work.plots.Pinned[0].Runs[0].At(31); !(math.Abs(got-float64(want)) < 1e-5) {
		t.Errorf("the plot has a speed of %v, want %v", got, want)
	}
}

func TestTheInspectorListsABodysContacts(t *testing.T) {
	u := newUser(t)
	u.press("P")
	u.selectObject("body 210")
	u.click("2 contacts")
	touches := slices.DeleteFunc(u.textsIn(u.Layout().Inspector), func(text string) bool { return !strings.HasPrefix(text, "touches") })
	slices.Sort(touches)
	if want := []string{"touches body 208 at 2 points", "touches body 209 at 2 points"}; !slices.Equal(touches, want) {
		t.Fatalf("the top box has %q, want %q", touches, want)
	}
	u.click("touches body 209")
	if got := inspect.Bodies(u.Session().State(0).View, u.selected()); u.selected().Kind != "contact" || !strings.Contains(got, "209") || !strings.Contains(got, "210") {
		t.Errorf("the row selects %v, between %s", u.selected(), got)
	}
}

func TestTheInspectorReadsEditsAndPlotsAField(t *testing.T) {
	u := newUser(t)
	u.press("P")
	u.clickWorld(topBox)
	u.find("body 210")
	value := u.beside("velocity.y")
	u.clickAt(value[0].At)
	u.enter("4.5")
	if row := u.beside("velocity.y"); row[0].Text != "4.5" || row[0].Color != ui.Changed || row[1].Text != "m/s" || u.beside("center.x")[0].Color == ui.Changed {
		t.Fatalf("after the edit the row is %+v", row)
	}
	u.find("SetVelocity(body 210")
	u.click("Bits")
	u.find("0x40900000")

	u.press("Shift+.", "Shift+.", "Shift+.")
	u.clickAt(render.Point{X: float32(u.Layout().Inspector.Min.X + 14), Y: value[0].At.Y - 3})
	u.idle(1)
	// It left at 4.5 m/s under 10 m/s², and the plot has steps from before it was pinned.
	if got, _ := u.work.plots.Pinned[0].Runs[0].At(42); math.Abs(got-2.5) > 0.01 {
		t.Errorf("the plot of %v has %v m/s at 0.2 s", u.work.plots.Pinned[0].Pin, got)
	}
	u.find("body 210 velocity.y")
	check(t, u.read(u.save("edited.rtr")).Verify(t.Context()))
}
