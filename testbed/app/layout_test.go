package app

import (
	"image"
	"strings"
	"testing"

	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/settings"
)

func TestPanelsTileTheWindowAndTheirTextIsWhole(t *testing.T) {
	u := newUser(t)
	look := func(what string) {
		t.Helper()
		for _, display := range []struct {
			size  image.Point
			scale float64
		}{{image.Pt(1920, 1080), 1}, {image.Pt(3840, 2160), 1}, {MinSize.Mul(2), 2}, {image.Pt(1920, 1080), 2}, {MinSize, 1}} {
			u.size = display.size
			u.scale = display.scale
			u.idle(2)
			expectTiled(t, u.Layout(), u.size)
			for _, list := range u.Lists() {
				if list.Clip.Size() == u.size { // the world's own captions may run off its edge
					expectLegible(t, what, list)
				}
			}
		}
	}
	for _, scene := range scenes.All() {
		u.scenes.start(scene)
		u.press("P")
		look(scene.Name)
		for _, setting := range scene.Settings {
			if !u.match.playing() {
				u.find(setting.Name)
			}
		}
		for _, key := range scene.Keys {
			if !u.match.playing() {
				u.find(key.Keys)
			}
		}
	}
	u.scenes.start(scenes.All()[0])
	u.idle(1)
	for _, menu := range []string{"File", "Time", "Find", "Compare", "View", "Overlays", "Help", "Save"} {
		u.click(menu)
		look(menu)
		u.press("Escape")
	}
	u.click("Compare", "A body's velocity")
	for _, name := range []string{"position.x", "velocity.y", "spin"} {
		u.work.plots.Toggle(inspect.Pin{Object: u.selected(), Field: name})
	}
	for _, tab := range []string{panel.TabObjects, panel.TabRun, panel.TabStats, panel.TabDiff} {
		u.click(tab)
		look(tab)
		u.press("Shift+.", "V")
	}
}

func expectTiled(t *testing.T, l Layout, size image.Point) {
	t.Helper()
	var area int
	var all image.Rectangle
	for _, r := range []image.Rectangle{l.Toolbar, l.Find, l.Source, l.Banner, l.Sidebar, l.Welcome, l.World, l.Inspector, l.CallList, l.Transport, l.Timeline, l.Status} {
		area += r.Dx() * r.Dy()
		all = all.Union(r)
	}
	if area != size.X*size.Y || all.Size() != size {
		t.Errorf("%+v does not tile %v", l, size)
	}
}

var fonts render.Fonts

func expectLegible(t *testing.T, what string, list *render.List) {
	t.Helper()
	boxes := make([]image.Rectangle, len(list.Labels))
	for i, l := range list.Labels {
		x, y := int(l.At.X), int(l.At.Y)
		boxes[i] = image.Rect(x, y-l.Font.Size*3/4, x+fonts.Width(l.Font, l.Text), y+l.Font.Size/5)
		// A menu's own dots say that it asks for a file.
		asks := strings.HasPrefix(l.Text, "Open") || strings.HasPrefix(l.Text, "Save") || strings.HasPrefix(l.Text, "Export") || strings.HasPrefix(l.Text, "Compare with")
		if strings.HasSuffix(l.Text, "…") && !asks || !boxes[i].In(list.Clip) || l.Font.Size < 11 {
			t.Errorf("%s: %q is cut short or too small in %v", what, l.Text, list.Clip)
		}
		for j, other := range list.Labels[:i] {
			if boxes[i].Overlaps(boxes[j]) {
				t.Errorf("%s: %q overlaps %q in %v", what, l.Text, other.Text, list.Clip)
			}
		}
	}
}

func TestNoDividerCanHideAPanel(t *testing.T) {
	for _, d := range []settings.Dividers{
		{SidebarWidth: 1, InspectorWidth: 1, PlotHeight: 1, FieldsShare: 1e-9},
		{SidebarWidth: 1 << 30, InspectorWidth: 1 << 30, PlotHeight: 1 << 30, FieldsShare: 1e300},
		{SidebarWidth: -5, InspectorWidth: -5, PlotHeight: -5, FieldsShare: -5},
	} {
		for _, r := range []Arrangement{{Plots: 1, Dividers: d}, {Comparing: true, Lanes: 0x7f, Plots: 4, Dividers: d}} {
			l := NewLayout(MinSize, 1, r)
			expectTiled(t, l, MinSize)
			for _, panel := range []image.Rectangle{l.Sidebar, l.World, l.Inspector, l.CallList, l.Timeline} {
				if panel.Dx() < leastSidebar || panel.Dy() < leastHalf {
					t.Errorf("%+v leaves a panel of %v", r, panel.Size())
				}
			}
		}
	}
}
