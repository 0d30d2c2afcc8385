package app

import (
	"cmp"
	"image"

	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// panels is one of each panel.
type panels struct {
	toolbar   panel.Toolbar
	welcome   panel.Welcome
	find      panel.FindBar
	banner    panel.Banner
	source    panel.Source
	sidebar   panel.Sidebar
	inspector panel.Inspector
	calls     panel.Calls
	transport panel.Transport
	timeline  panel.Timeline
	status    panel.Status
	help      panel.Help
}

// reset readies the panels for a session that has just opened.
func (p *panels) reset(s *session.Session) {
	p.welcome.Open = false
	p.source.Open = false
	p.calls.Reset()
	p.transport.Reset()
	p.timeline.Reset()
	if scene := s.Scene(); scene != nil {
		p.sidebar.Scenes.Reveal(scene)
	} else {
		p.sidebar.Tab = panel.TabRun
	}
}

// showDivergence turns the panels to the first difference of a comparison.
func (p *panels) showDivergence(s *session.Session) {
	diff := s.Diff()
	p.sidebar.Tab = panel.TabDiff
	p.inspector.ScrollToTop()
	track := 0
	if diff.CallA == nil && diff.CallB != nil {
		track = 1
	}
	p.calls.ShowTrack(track)
	p.calls.RevealCause()
	if culprit := cmp.Or(diff.CallA, diff.CallB); culprit != nil && diff.Rollback == nil {
		p.source.ShowIfFound(s.Tracks()[track].NamedRun, culprit.Sites)
	}
}

func (p *panels) draw(c *ui.Canvas, l *Layout, m *menus, work *workspace) {
	s := work.session
	p.toolbar.Draw(c, l.Toolbar, m.all(), m.buttons())
	if !l.Welcome.Empty() {
		p.welcome.Draw(c, l.Welcome)
	}
	if !l.Find.Empty() {
		p.find.Draw(c, l.Find)
	}
	if s.Diff() != nil {
		p.banner.Draw(c, l.Banner, s)
	}
	if !l.Source.Empty() {
		p.source.Draw(c, l.Source)
	}
	p.sidebar.Draw(c, l.Sidebar, s)
	p.inspector.Draw(c, l.Inspector, s)
	p.calls.Draw(c, l.CallList, s)
	p.transport.Draw(c, l.Transport, s, work.activity())
	p.timeline.Draw(c, s)
	p.status.Draw(c, l.Status, s)
}

// drawForMatch draws the few panels that a match has, and returns the room for its own controls.
func (p *panels) drawForMatch(c *ui.Canvas, l *Layout, m *menus, s *session.Session, frame uint64) (controls image.Rectangle) {
	p.toolbar.Draw(c, l.Toolbar, m.all(), m.buttons())
	controls = p.sidebar.DrawForMatch(c, l.Sidebar, s)
	p.transport.DrawForMatch(c, l.Transport, s, frame)
	return controls
}
