package ui

import (
	"image"
	"strings"
	"unicode/utf8"

	"golang.org/x/image/math/fixed"

	"github.com/retrace/retrace/render"
)

// metrics keeps the width of each letter, because asking the font for it takes
// longer than all else that a panel does.
type metrics struct {
	render.Fonts
	widths map[render.Font]*widths
}

type widths struct {
	ascii [128]fixed.Int26_6
	other map[rune]fixed.Int26_6
}

// fit returns how many bytes of text are no wider than some pixels, and their width.
func (m *metrics) fit(f render.Font, text string, most int) (n, width int) {
	w := m.widthsOf(f)
	var sum fixed.Int26_6
	for i, r := range text {
		var advance fixed.Int26_6
		if r < utf8.RuneSelf {
			advance = w.ascii[r]
		} else {
			advance = m.otherWidth(f, r)
		}
		if (sum + advance).Ceil() > most {
			return i, sum.Ceil()
		}
		sum += advance
	}
	return len(text), sum.Ceil()
}

func (m *metrics) widthsOf(f render.Font) *widths {
	if w := m.widths[f]; w != nil {
		return w
	}
	w := &widths{other: map[rune]fixed.Int26_6{}}
	for r := range w.ascii {
		w.ascii[r], _ = m.Face(f).GlyphAdvance(rune(r))
	}
	if m.widths == nil {
		m.widths = map[render.Font]*widths{}
	}
	m.widths[f] = w
	return w
}

// otherWidth returns the width of a letter that is not ASCII.
func (m *metrics) otherWidth(f render.Font, r rune) fixed.Int26_6 {
	other := m.widthsOf(f).other
	advance, known := other[r]
	if !known {
		advance, _ = m.Face(f).GlyphAdvance(r)
		other[r] = advance
	}
	return advance
}

// Font returns the font of a pen at the window's scale.
func (x *Context) Font(p Pen) render.Font { return render.Font{Size: x.Px(p.Size), Bold: p.Bold} }

// Width returns the length of a line of text.
func (x *Context) Width(p Pen, text string) int {
	_, width := x.fonts.fit(x.Font(p), text, 1<<20)
	return width
}

// Label writes a line from the left of r, centered in its height, and returns its
// width. A line that does not fit ends in "…", and is its own hint.
func (c *Canvas) Label(r image.Rectangle, p Pen, text string) int {
	font := c.Font(p)
	if text == "" || r.Dy() < font.Size {
		return 0
	}
	c.copying.note(r, text)
	n, width := c.fonts.fit(font, text, r.Dx())
	if n < len(text) {
		c.Hint(r, text)
		dots := c.Width(p, "…")
		n, width = c.fonts.fit(font, text, r.Dx()-dots)
		if n == 0 {
			return 0
		}
		text = text[:n] + "…"
		width += dots
	}
	c.Text(Pt(r.Min.X, (r.Min.Y+r.Max.Y)/2+c.Px(p.Size*0.36)), text, font, p.Color)
	return width
}

// Left writes a line at the left of r, and takes its width and a gap in points from r.
func (c *Canvas) Left(r *image.Rectangle, p Pen, text string, gap float64) {
	CutLeft(r, c.Label(*r, p, text)+c.Px(gap))
}

// Right is like Left, from the other side.
func (c *Canvas) Right(r *image.Rectangle, p Pen, text string, gap float64) {
	c.Label(CutRight(r, c.Width(p, text)), p, text)
	CutRight(r, c.Px(gap))
}

// Centered writes a line in the middle of r.
func (c *Canvas) Centered(r image.Rectangle, p Pen, text string) {
	CutLeft(&r, (r.Dx()-c.Width(p, text))/2)
	c.Label(r, p, text)
}

// Tail returns as much of the end of a text, such as a path, as fits a width.
func (x *Context) Tail(p Pen, text string, width int) string {
	if x.Width(p, text) <= width {
		return text
	}
	for i := range text {
		if x.Width(p, "…")+x.Width(p, text[i:]) <= width {
			return "…" + text[i:]
		}
	}
	return ""
}

// Wrap breaks text into lines of a width: at its own line ends, and at spaces where it can.
func (x *Context) Wrap(p Pen, text string, width int) (lines []string) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		for line != "" {
			n, _ := x.fonts.fit(x.Font(p), line, width)
			if n == 0 {
				return lines
			}
			if n < len(line) {
				if space := strings.LastIndexByte(line[:n+1], ' '); space > 0 {
					n = space
				}
			}
			lines = append(lines, line[:n])
			line = strings.TrimSpace(line[n:])
		}
	}
	return lines
}

// paragraphPitch returns the pixels from one line of a paragraph to the next.
func (x *Context) paragraphPitch(p Pen) int { return x.Px(p.Size + 5) }

// ParagraphHeight returns the room that Paragraph needs for a text at a width.
func (x *Context) ParagraphHeight(p Pen, text string, width int) int {
	return len(x.Wrap(p, text, width)) * x.paragraphPitch(p)
}

// Paragraph writes a text at the top of r, and takes its room. If there is too
// little, the last line ends in "…".
func (c *Canvas) Paragraph(r *image.Rectangle, p Pen, text string) {
	height := c.paragraphPitch(p)
	lines := c.Wrap(p, text, r.Dx())
	for i, line := range lines {
		if r.Dy() < height {
			return
		}
		if r.Dy() < 2*height {
			line = strings.Join(lines[i:], " ")
		}
		c.Label(CutTop(r, height), p, line)
	}
}

// Heading writes the title of a section at the top of r, and takes its room.
func (c *Canvas) Heading(r *image.Rectangle, text string) {
	c.Label(CutTop(r, c.Px(24)), Heading, strings.ToUpper(text))
}

// Pair writes a name and its value on a row at the top of r, and takes its room.
func (c *Canvas) Pair(r *image.Rectangle, name, value string) {
	row := CutTop(r, c.Px(LineHeight))
	c.Left(&row, Data.In(Faint), name, 8)
	c.Right(&row, Data, value, 0)
}
