package app

import (
	"fmt"
	"image"
	"strings"

	"github.com/retrace/retrace/testbed/browser"
	"github.com/retrace/retrace/testbed/clock"
)

// panel fills a docked panel, with a rule along its top.
func (c *canvas) panel(r image.Rectangle) {
	c.Rect(cutTop(&r, c.px(1)), colorRule)
	c.Rect(r, colorPanel)
}

func (a *App) drawToolbar() {
	c, area := &a.panels, a.layout.Toolbar
	c.Rect(cutBottom(&area, c.px(1)), colorRule)
	c.Rect(area, colorPanel)
	row := inset(area, c.px(margin), c.px(7))
	c.text(cutLeft(&row, c.px(sidebarWidth-margin)), pen{16, true, colorText}, "Retrace")

	c.button(&row, "Open", false, browse(browser.Open))
	c.button(&row, "Save", false, browse(browser.Save))
	c.button(&row, "Compare", a.session.Diff() != nil, browse(browser.Compare))
	cutLeft(&row, c.px(20))

	choose := func(label string, rate clock.Rate, chosen bool) {
		c.button(&row, label, chosen, func(a *App) { a.session.Rate = rate })
	}
	if now := a.session.Rate; a.session.Scene() != nil {
		for rate := range clock.RateCount {
			choose(rate.String(), rate, rate == now)
		}
	} else { // a recorded run has its own length of step
		choose("Blended", clock.Blended60, now.Blended())
		choose("Snapped", clock.Snapped30, !now.Blended())
	}

	right := cutRight(&row, c.width(body, "Fit")+c.width(body, "Help")+2*c.px(22)+c.px(4))
	c.button(&right, "Fit", false, (*App).fit)
	c.button(&right, "Help", a.showHelp, (*App).toggleHelp)
}

func (a *App) drawStatus() {
	c, s := &a.panels, a.session
	c.panel(a.layout.Status)
	row := inset(a.layout.Status, c.px(margin), 0)

	var facts []string
	if s.Scene() != nil {
		facts = append(facts, fmt.Sprintf("step %.2f ms", s.StepCost().Seconds()*1000))
	}
	n := s.World().Counters()
	var memory int64
	for _, t := range s.Tracks() {
		memory += t.Run.Memory()
	}
	facts = append(facts,
		fmt.Sprintf("%d bodies, %d awake", n.Bodies, n.AwakeBodies),
		fmt.Sprintf("%d touching", n.Touching),
		fmt.Sprintf("hash %016x", s.World().Hash()),
		fmt.Sprintf("history %.1f MB", float64(memory)/(1<<20)))
	c.text(row, pen{12, false, colorDim}, strings.Join(facts, "   ·   "))
}
