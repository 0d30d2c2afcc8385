package ui

import (
	"image"
	"math"
)

// Item is a line of a menu.
type Item struct {
	Label, Keys, Hint string
	Do                func() // nil dims the item
	Ticked            bool
	Stays             bool // the menu stays open after it, as for a list of switches
	Heading           bool // it is the title of the items that follow
}

// rule reports whether the item is the line between two groups.
func (i Item) rule() bool { return i.Label == "" }

// Menu is a title on a bar, and what drops from it.
type Menu struct {
	Title string
	Items func() []Item
}

// MenuBar is a row of menus, of which one may be open. While one is, draw all
// else muted.
type MenuBar struct {
	open     int // plus 1
	menus    []Menu
	titles   []image.Rectangle
	fresh    bool    // it opened in this frame, whose press must not close it again
	picked   int     // by the arrow keys, plus 1
	skipped  int     // items that the wheel has moved out at the top of a menu too long for the window
	scrolled float64 // rows that a trackpad has gathered towards the next whole one
}

// Open reports whether a menu has dropped.
func (b *MenuBar) Open() bool { return b.open > 0 }

func (b *MenuBar) show(menu int) {
	*b = MenuBar{open: menu + 1, menus: b.menus, titles: b.titles, fresh: true}
}

// Titles draws the titles at the left of a row.
func (b *MenuBar) Titles(c *Canvas, row *image.Rectangle, menus []Menu) {
	b.menus = menus
	b.titles = b.titles[:0]
	for i, m := range menus {
		r := CutLeft(row, c.Width(Body, m.Title)+c.Px(32))
		b.titles = append(b.titles, r)
		if c.Row(r, b.open == i+1) {
			b.show(i)
		}
		CutLeft(&r, c.Px(9))
		c.Left(&r, Body, m.Title, 0)
		c.Icon(Center(CutLeft(&r, c.Px(20))), IconOpen, Faint)
	}
}

// Drop draws the open menu above all else, and returns the action that was picked, or nil.
func (b *MenuBar) Drop(x *Context) (do func()) {
	if b.open > len(b.menus) {
		b.open = 0
	}
	if !b.Open() {
		return nil
	}
	c := x.Popup()
	for i, r := range b.titles {
		if c.In.Over(r) && b.open != i+1 {
			b.show(i)
		}
	}
	items := b.menus[b.open-1].Items()
	card := b.place(c, items)
	c.Card(card, Hover)
	pressedOutside := (c.In.Left.Pressed || c.In.Right.Pressed) && !c.In.Over(card)
	closes := c.In.Struck("Escape") || pressedOutside && !b.fresh
	b.arrows(c, items)
	rest := Inset(card, c.Px(5), c.Px(5))
	b.scroll(c, items, rest.Dy())
	for i := b.skipped; i < len(items); i++ {
		item := items[i]
		moreAbove := i == b.skipped && i > 0
		moreBelow := i < len(items)-1 && rest.Dy() < itemHeight(c, item)+itemHeight(c, items[i+1])
		if moreAbove || moreBelow {
			c.Centered(CutTop(&rest, itemHeight(c, item)), Small, "scroll for more")
			if i > b.skipped {
				break
			}
			continue
		}
		row := CutTop(&rest, itemHeight(c, item))
		if c.item(row, item, b.picked == i+1) {
			do = item.Do
			closes = !item.Stays
		}
	}
	b.fresh = false
	if closes {
		b.open = 0
	}
	return do
}

// arrows picks the next item that can be used, in the direction of an arrow key, going round.
func (b *MenuBar) arrows(c *Canvas, items []Item) {
	by := c.Arrows()
	if by == 0 {
		return
	}
	at := b.picked - 1
	for range items {
		at = (max(at+by, -1) + len(items)) % len(items)
		if items[at].Do != nil {
			b.picked = at + 1
			return
		}
	}
}

// scroll serves the wheel, and keeps the picked item in view, in a menu too long for its room.
func (b *MenuBar) scroll(c *Canvas, items []Item, room int) {
	most := len(items)
	for most > 0 && room >= itemHeight(c, items[most-1]) {
		most--
		room -= itemHeight(c, items[most])
	}
	if c.In.Wheel != 0 {
		b.scrolled -= 2 * c.In.Wheel
		rows := math.Trunc(b.scrolled)
		b.skipped += int(rows)
		b.scrolled -= rows
	} else if c.Arrows() != 0 {
		b.skipped = b.picked - (len(items)-most)/2
	}
	b.skipped = min(max(b.skipped, 0), most)
}

func itemHeight(c *Canvas, item Item) int {
	if item.rule() {
		return c.Px(9)
	}
	return c.Px(23)
}

func (b *MenuBar) place(c *Canvas, items []Item) image.Rectangle {
	size := image.Pt(c.Px(170), 2*c.Px(5))
	for _, item := range items {
		size.X = max(size.X, c.Width(Body, item.Label)+c.Width(Data, item.Keys)+c.Px(72))
		size.Y += itemHeight(c, item)
	}
	size.X = min(size.X, c.Px(480))
	title := b.titles[b.open-1]
	at := image.Pt(max(min(title.Min.X, c.Clip.Max.X-size.X), 0), title.Max.Y+c.Px(4))
	return image.Rectangle{Min: at, Max: at.Add(size)}.Intersect(c.Clip)
}

func (c *Canvas) item(row image.Rectangle, item Item, picked bool) (chosen bool) {
	pen := Body.In(Off)
	switch {
	case item.rule():
		c.Rect(Middle(row, row.Dx(), c.Px(1)), Rule)
	case item.Heading:
		c.Heading(new(Inset(row, c.Px(8), 0)), item.Label)
		return false
	case item.Do != nil:
		pen = Body
		chosen = c.Row(row, picked) || picked && c.In.Entered()
	}
	c.Hint(row, item.Hint)
	if c.hint.over == row {
		c.hint.beside = true
	}
	tick := CutLeft(&row, c.Px(26))
	if item.Ticked {
		c.Icon(Center(tick), IconTick, Accent)
	}
	CutRight(&row, c.Px(8))
	c.Right(&row, Data.In(Faint), item.Keys, 12)
	c.Label(row, pen, item.Label)
	return chosen
}
