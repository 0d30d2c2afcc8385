package panel

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// Inspector is the panel of the selection's fields, its relatives and its contacts.
type Inspector struct {
	Selection *inspect.Selection
	Past      *inspect.Past
	Pins      Pins
	Camera    Follower
	// Edit sets a field of the selection to what the user typed.
	Edit func(f recording.Field, text string)

	memo      inspect.Memo[inspectorKey]
	lines     []inspect.Line
	relatives []inspect.Object
	touches   []session.Touch
	scroll    ui.Scroll
	showBits  bool

	editing string // the name of the field that is being typed
	typed   ui.Field
}

// Follower is a camera that can stay on the selection.
type Follower interface {
	Following() bool
	ToggleFollowing()
}

// inspectorKey is all that the inspector's rows depend on.
type inspectorKey struct {
	position  inspect.Position
	object    inspect.Object
	knowsPast bool
}

// Lines returns the rows of fields that were last drawn, whether in view or not.
func (p *Inspector) Lines() []inspect.Line { return p.lines }

// ScrollToTop shows the first rows.
func (p *Inspector) ScrollToTop() { p.scroll = ui.Scroll{} }

// Draw draws the panel.
func (p *Inspector) Draw(c *ui.Canvas, area image.Rectangle, s *session.Session) {
	area = ground(c, area, ui.CutLeft)
	if p.Selection.Empty() {
		drawAbout(c, ui.Inset(area, c.Px(ui.Margin), c.Px(3)), s)
		return
	}
	p.refresh(s)
	header := ui.CutTop(&area, c.Px(30))
	p.drawHeader(c, ui.Inset(header, c.Px(ui.Margin), 0), s)
	if len(p.lines) == 0 {
		c.Paragraph(new(ui.Inset(area, c.Px(ui.Margin), 0)), ui.Dim, "It does not exist at this step.")
	}
	firstRelative := len(p.lines)
	firstTouch := firstRelative + len(p.relatives)
	if p.Selection.Object.Kind == "body" && len(p.lines) > 0 {
		foot := ui.CutBottom(&area, c.Px(ui.RowHeight))
		p.drawTouchCount(c, ui.Inset(foot, c.Px(4), 0), firstTouch)
	}
	state := s.State(0)
	live := s.Scene() != nil
	for i, row := range c.Rows(ui.Inset(area, c.Px(4), 0), &p.scroll, firstTouch+len(p.touches), 19) {
		switch {
		case i < firstRelative:
			p.drawLine(c, row, state.View, p.lines[i], live)
		case i < firstTouch:
			p.drawLink(c, row, state, p.relatives[i-firstRelative], "")
		default:
			touch := p.touches[i-firstTouch]
			remark := fmt.Sprintf("touches %s at %s", inspect.Name(state, touch.Other), count(touch.Points, "point"))
			p.drawLink(c, row, state, touch.Contact, remark)
		}
	}
}

// refresh brings the rows up to date.
func (p *Inspector) refresh(s *session.Session) {
	o := p.Selection.Object
	if p.memo.Key().object != o {
		p.memo.Forget()
		p.editing = ""
	}
	before := p.Past.Before(s)
	p.memo.Refresh(s, inspectorKey{inspect.PositionOf(s), o, before != nil}, func() {
		var firstToDiffer []recording.FieldDiff
		if d := s.Diff(); d != nil && len(d.Objects) > 0 && d.Objects[0].Object == o {
			firstToDiffer = d.Objects[0].Fields
		}
		state := s.State(0)
		p.lines = inspect.Lines(state, s.State(1), o, before, firstToDiffer)
		p.relatives = inspect.Relatives(state.View, o)
		p.touches = state.Touches(o)
	})
}

func (p *Inspector) drawHeader(c *ui.Canvas, header image.Rectangle, s *session.Session) {
	cross := ui.CutRight(&header, c.Px(18))
	if c.Glyph(cross, ui.IconCross, ui.Faint, "Select nothing (Escape)") {
		c.Later(p.Selection.Clear)
	}
	ui.CutRight(&header, c.Px(4))
	if c.Chip(&header, "Bits", p.showBits, "Show each field's raw bits") {
		p.showBits = !p.showBits
	}
	if c.Chip(&header, "Follow", p.Camera.Following(), "Keep the camera on it (T)") {
		c.Later(p.Camera.ToggleFollowing)
	}
	c.Copyable(header)
	o := p.Selection.Object
	a, b := s.State(0), s.State(1)
	switch {
	case b == nil:
	case b.Has(o) && !a.Has(o):
		c.Right(&header, ui.Data.In(ui.Differs), "only in B", 8)
	case a.Has(o) && !b.Has(o):
		c.Right(&header, ui.Data.In(ui.Differs), "only in A", 8)
	}
	c.Label(header, ui.Strong, inspect.Name(a, o))
}

// drawTouchCount says how many contacts a body has. A click scrolls to the row of the first.
func (p *Inspector) drawTouchCount(c *ui.Canvas, row image.Rectangle, firstRow int) {
	text := row
	icon := ui.CutLeft(&text, c.Px(20))
	if len(p.touches) == 0 {
		c.Label(text, ui.Data.In(ui.Faint), "no contacts")
		return
	}
	if c.Row(row, false) {
		p.scroll.RevealRows(firstRow, firstRow+len(p.touches)-1)
	}
	c.Icon(ui.Center(icon), ui.IconOpen, ui.Accent)
	c.Label(text, ui.Data.In(ui.Accent), count(len(p.touches), "contact"))
}

// drawLink draws a row that leads to another object, with a remark after its name.
func (p *Inspector) drawLink(c *ui.Canvas, row image.Rectangle, state *session.State, o inspect.Object, remark string) {
	if c.Row(row, false) {
		c.Later(func() {
			p.Selection.Choose(o)
			p.ScrollToTop()
		})
	}
	c.Icon(ui.Center(ui.CutLeft(&row, c.Px(20))), ui.IconClosed, ui.Accent)
	c.Left(&row, ui.Data.In(ui.Accent), inspect.Name(state, o), 8)
	c.Label(row, ui.Data.In(ui.Faint), remark)
}

// drawAbout fills the inspector while nothing is selected.
func drawAbout(c *ui.Canvas, area image.Rectangle, s *session.Session) {
	const howToSelect = "Click an object, or find it under Objects, to see its fields here."
	c.Label(ui.CutTop(&area, c.Px(24)), ui.Strong, s.Tracks()[0].Name)
	var keys, camera []kit.Key
	if s.Is3D() {
		camera = []kit.Key{{Keys: "Drag", Does: "orbit; a right drag pans"}}
	}
	if scene := s.Scene(); scene != nil {
		c.Paragraph(&area, ui.Data, cmp.Or(scene.About, howToSelect))
		general := []kit.Key{{Keys: "Click", Does: "inspect a body; drag to move it"}, {Keys: "R", Does: "hold to rewind"}}
		keys = slices.Concat(scene.Keys, camera, general, kit.ToolKeys)
	} else {
		c.Paragraph(&area, ui.Dim, howToSelect)
		if !s.OneState() {
			keys = []kit.Key{{Keys: "P", Does: "play or pause"}, {Keys: "C", Does: "go on by one call"}}
		}
		keys = append(camera, keys...)
		keys = append(keys, kit.Key{Keys: c.In.Keyboard.Spell("Ctrl+D"), Does: "compare with another run"}, kit.Key{Keys: "F1", Does: "all keys"})
	}
	ui.CutTop(&area, c.Px(8))
	drawKeys(c, &area, keys, 0)
}
