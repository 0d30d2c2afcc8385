package panel

import (
	"image"
	"slices"

	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// The sidebar's tabs.
const (
	TabScenes  = "Scenes"
	TabObjects = "Objects"
	TabRun     = "Run"
	TabStats   = "Stats"
	TabDiff    = "Diff"
)

// Sidebar is the column of tabs at the left.
type Sidebar struct {
	Tab string // the one that shows; one that is not on offer gives way to the scenes

	Scenes      SceneList
	Outliner    Outliner
	Run         RunFacts
	Stats       Stats
	Differences Differences
}

// Draw draws the tabs, and the one that is chosen.
func (b *Sidebar) Draw(c *ui.Canvas, area image.Rectangle, s *session.Session) {
	tabs := []string{TabScenes, TabObjects, TabRun, TabStats}
	if s.Diff() != nil {
		tabs = append(tabs, TabDiff)
	}
	if !slices.Contains(tabs, b.Tab) {
		b.Tab = TabScenes
	}
	b.Tab, area = drawTabs(c, area, tabs, b.Tab)
	switch b.Tab {
	case TabScenes:
		drawSettings(c, &area, SettingsOf(s))
		b.Scenes.Draw(c, area, s.Scene())
	case TabObjects:
		b.Outliner.Draw(c, area, s)
	case TabRun:
		b.Run.Draw(c, area, s)
	case TabStats:
		b.Stats.Draw(c, area, s)
	case TabDiff:
		b.Differences.Draw(c, area, s)
	}
}

// DrawForMatch draws only the scenes, and returns the room below them for a match's controls.
func (b *Sidebar) DrawForMatch(c *ui.Canvas, area image.Rectangle, s *session.Session) (controls image.Rectangle) {
	// The one tab keeps the list where it is in other scenes, under the pointer that chose this one.
	_, area = drawTabs(c, area, []string{TabScenes}, TabScenes)
	controls = ui.CutBottom(&area, c.Px(320))
	b.Scenes.Draw(c, area, s.Scene())
	return ui.Inset(controls, c.Px(6), 0)
}

// drawTabs draws the sidebar's ground and tabs. It returns the tab that is now chosen, and its room.
func drawTabs(c *ui.Canvas, area image.Rectangle, tabs []string, chosen string) (string, image.Rectangle) {
	area = ground(c, area, ui.CutRight)
	chosen = c.Tabs(ui.CutTop(&area, c.Px(30)), tabs, chosen)
	return chosen, area.Inset(c.Px(6))
}
