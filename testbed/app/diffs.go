package app

import (
	"cmp"
	"fmt"
	"image"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/ui"
)

// mostMarks is how many joints and particles are highlighted. More would hide the picture.
const mostMarks = 300

// diffs is the objects that differ at the step that is shown, worst first.
type diffs struct {
	read      memo[position]
	objects   []recording.ObjectDiff
	bodies    map[int]bool // those to highlight, by index
	others    []inspect.Object
	scroll    ui.Scroll
	guessOver bool // a rollback's guess is drawn over its correction, and not beside it
}

func (a *App) findDiffs() {
	b, _ := a.session.Shown(1)
	if b == nil {
		a.diffs.objects = nil
		a.diffs.read = memo[position]{}
		return
	}
	d := &a.diffs
	d.read.refresh(a, a.position(), func() {
		d.objects = recording.Diff(a.session.World(), b)
		d.bodies = map[int]bool{}
		d.others = nil
		for _, o := range d.objects {
			switch o.Kind {
			case "body":
				d.bodies[o.Index] = true
			case "joint", "particle", "volume", "character", "shape":
				// A shape of a body that has moved adds nothing.
				if len(d.others) < mostMarks && (o.Kind != "shape" || len(d.objects) < mostMarks) {
					d.others = append(d.others, o.Object)
				}
			}
		}
	})
}

// markDiffs highlights in a picture the objects that differ, however slightly.
func (a *App) markDiffs(p *overlay.Painter) {
	fill := ui.Fade(ui.Differs, 0)
	for id := range p.World.Shapes() {
		if a.diffs.bodies[p.World.Shape(id).Body().Index()] {
			p.Outline(id, fill, ui.Differs, 1.25)
		}
	}
	for _, o := range a.diffs.others {
		mark(p, inspect.Locate(p.World, o), fill, ui.Differs, 1.25)
	}
}

// drawDiffs is the sidebar's tab for a comparison.
func (a *App) drawDiffs(c *ui.Canvas, area image.Rectangle) {
	s, diff := a.session, a.session.Diff()
	for i, t := range s.Tracks() {
		drawTrackName(c, ui.Inset(ui.CutTop(&area, c.Px(ui.LineHeight)), c.Px(6), 0), i, t.Name)
	}
	page := newPage(c, area)
	if !diff.Same {
		if diff.Rollback == nil { // of a guess, they only say that it is shorter
			page.text(ui.Data.In(ui.Changed), sentences(diff.Notes...))
		}
		if then := diff.Then(); then != "" {
			page.text(ui.Data.In(ui.Faint), "Then "+then+".")
		}
	}
	objects := a.diffs.objects
	if len(objects) > 0 {
		page.heading(count(len(objects), "difference") + " here")
	} else if b, _ := s.Shown(1); b != nil {
		page.heading("No differences here")
	}
	for i, row := range page.draw(&a.diffs.scroll, len(objects)) {
		d := objects[i]
		if c.Row(row, d.Object == a.selected) {
			a.choose(d.Object)
		}
		if c.In.Over(row) {
			c.Hint(row, describeDiff(d))
			c.CopyableAs(row, describeDiff(d))
		}
		row = ui.Inset(row, c.Px(6), 0)
		c.Right(&row, ui.Data.In(ui.Differs), measure(d), 8)
		c.Label(row, ui.Data, inspect.Name(s.Run(), s.World(), d.Object))
	}
}

// measure says in a word or two how much an object differs.
func measure(d recording.ObjectDiff) string {
	if d.Only != "" {
		return "only in " + d.Only
	}
	for _, pair := range d.Fields {
		if reuse := slotReuse(d.Object, pair); reuse != "" {
			return reuse
		}
	}
	switch {
	case d.Gap > 0:
		return fmt.Sprintf("%.2g m", d.Gap)
	case len(d.Fields) == 1:
		return cmp.Or(d.Fields[0].Gap(), d.Fields[0].A.Name)
	}
	return count(len(d.Fields), "field")
}
