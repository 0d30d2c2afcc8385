package panel

import (
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"
	"time"

	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/source"
	"github.com/retrace/retrace/testbed/ui"
)

// Source is the panel of the game's code around a line that made a call.
type Source struct {
	Open   bool
	Folder source.Folder
	// Chosen says that the user gave the folder, and did not only start in it.
	Chosen bool
	// AskFolder has the user choose another folder. It is nil if the host has none.
	AskFolder func()

	sites   []string // the frames of the call, innermost first
	frame   int      // the one that is shown
	written time.Time

	file     *source.File // nil if there is a problem
	problem  error
	scroll   ui.Scroll
	centered image.Rectangle // the room in which the line was last brought to the middle
}

var errNoSites = errors.New("this call has no line of source: a game records those with Options.CallSites")

// Show opens the panel at one of the frames of a call that a run has.
func (p *Source) Show(named session.NamedRun, sites []string, frame int) {
	p.Open = true
	p.sites = sites
	p.frame = frame
	p.written = named.Written
	p.Reload()
}

// ShowIfFound is like Show for a call's first frame, but leaves the panel closed if it cannot show that. The
// user has not asked for it, so it searches no folder that may be their whole home.
func (p *Source) ShowIfFound(named session.NamedRun, sites []string) {
	if !p.Open && !p.Chosen && !p.Folder.HoldsGo() {
		return
	}
	wasOpen := p.Open
	p.Show(named, sites, 0)
	p.Open = wasOpen || p.file != nil
}

// Reload looks for the file again.
func (p *Source) Reload() {
	p.file = nil
	p.problem = errNoSites
	if p.frame < len(p.sites) {
		p.file, p.problem = p.Folder.Find(p.sites[p.frame])
	}
	p.scroll = ui.Scroll{}
	p.centered = image.Rectangle{}
}

// Draw draws the panel.
func (p *Source) Draw(c *ui.Canvas, area image.Rectangle) {
	area = ground(c, area, ui.CutTop)
	p.drawHeader(c, ui.Inset(ui.CutTop(&area, c.Px(28)), c.Px(ui.Margin), 0))
	if p.file == nil {
		c.Paragraph(new(ui.Inset(area, c.Px(ui.Margin), c.Px(2))), ui.Data.In(ui.Faint), "Cannot show the source: "+p.problem.Error()+".")
		return
	}
	if warning := p.warning(); warning != "" {
		c.Label(ui.Inset(ui.CutTop(&area, c.Px(ui.LineHeight)), c.Px(ui.Margin), 0), ui.Data.In(ui.Changed), warning)
	}
	p.drawLines(c, area)
}

// warning says why the line may not be the one that made the call, or is "".
func (p *Source) warning() string {
	switch {
	case p.file.Line > len(p.file.Lines):
		return fmt.Sprintf("The file has only %s, so it is not the one that was recorded.", count(len(p.file.Lines), "line"))
	case !p.written.IsZero() && p.file.Modified.After(p.written):
		return "The file is newer than the recording, so its lines may have moved."
	}
	return ""
}

func (p *Source) drawHeader(c *ui.Canvas, header image.Rectangle) {
	if c.Glyph(ui.CutRight(&header, c.Px(18)), ui.IconCross, ui.Faint, c.In.Keyboard.WithShortcut("Close the source", "Ctrl+U")) {
		c.Later(func() { p.Open = false })
	}
	ui.CutRight(&header, c.Px(4))
	if p.AskFolder != nil && c.Chip(&header, "Folder", p.file == nil && len(p.sites) > 0, "Choose the folder of the game's source. It is now "+string(p.Folder)) {
		c.Later(p.AskFolder)
	}
	toFrame := func(label, hint string, frame int) {
		if frame >= 0 && frame < len(p.sites) && c.Chip(&header, label, false, hint+p.sites[frame]) {
			c.Later(func() {
				p.frame = frame
				p.Reload()
			})
		}
	}
	toFrame("Caller", "Go out to ", p.frame+1)
	toFrame("Callee", "Go back in to ", p.frame-1)

	title := "Source"
	if p.file != nil {
		title = p.file.Path + ":" + strconv.Itoa(p.file.Line)
	} else if p.frame < len(p.sites) {
		title = p.sites[p.frame]
	}
	c.CopyableAs(header, title)
	c.Label(header, ui.Strong, c.Tail(ui.Strong, title, header.Dx()))
}

func (p *Source) drawLines(c *ui.Canvas, area image.Rectangle) {
	const rowHeight, tabWidth = 16, 18 // points
	c.Rect(area, ui.Well)
	lines := p.file.Lines
	if area != p.centered {
		p.centered = area
		around := (area.Dy()/c.Px(rowHeight) - 1) / 2
		line := min(p.file.Line, len(lines)) - 1
		p.scroll.RevealRows(max(line-around, 0), line+around)
	}
	numbers := c.Width(ui.Small, strconv.Itoa(len(lines))) + c.Px(ui.Margin)
	for i, row := range c.Rows(area, &p.scroll, len(lines), rowHeight) {
		c.CopyableAs(row, lines[i])
		code := strings.TrimLeft(lines[i], "\t")
		pen := ui.Data
		numberPen := ui.Small.In(ui.Off)
		if i+1 == p.file.Line {
			c.Rect(row, ui.Chosen)
			numberPen = ui.Small.In(ui.Ink)
		} else if strings.HasPrefix(code, "//") {
			pen = pen.In(ui.Faint)
		}
		c.Right(new(ui.CutLeft(&row, numbers)), numberPen, strconv.Itoa(i+1), 0)
		ui.CutLeft(&row, c.Px(ui.Margin)+c.Px(tabWidth)*(len(lines[i])-len(code)))
		c.Label(row, pen, strings.ReplaceAll(code, "\t", " "))
	}
}

// drawSite writes a file and line at the left of a row as a link, and reports whether it was clicked.
func drawSite(c *ui.Canvas, row image.Rectangle, pen ui.Pen, site string) (clicked bool) {
	link := ui.CutLeft(&row, c.Width(pen, site))
	if c.Hovered(link) {
		c.Rect(ui.CutBottom(new(ui.Inset(link, 0, c.Px(1))), c.Px(1)), pen.Color)
	}
	c.Hint(link, "Click to see the source.")
	c.Label(link, pen, site)
	return c.Clicked(link)
}
