package app

import (
	"fmt"
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/testbed/ui"
)

// status is what the bar at the bottom has read from the shown world.
type status struct {
	read     memo[position]
	counters physics.Counters
	hash     uint64
	altered  bool // the hash is not the one that was recorded
}

func (a *App) drawStatus(c *ui.Canvas) {
	s, st := a.session, &a.status
	row := ui.Inset(dock(c, a.layout.Status, ui.CutTop), c.Px(ui.Margin), 0)
	st.read.refresh(a, a.position(), func() {
		recorded, known := s.Run().HashParts(s.Step())
		st.counters = s.World().Counters()
		st.hash = s.World().Hash()
		st.altered = known && s.Applied() == 0 && st.hash != recorded.Sum()
	})
	if st.altered {
		c.Right(&row, ui.Data.In(ui.Changed), "re-simulated: not the recorded state", 12)
	}

	var facts []string
	if s.Scene() != nil {
		facts = append(facts, fmt.Sprintf("step %.2f ms", s.StepCost().Seconds()*1000))
	}
	var memory int64
	for _, t := range s.Tracks() {
		memory += t.Run.Memory()
	}
	facts = append(facts,
		fmt.Sprintf("%d bodies, %d awake", st.counters.Bodies, st.counters.AwakeBodies),
		fmt.Sprintf("%d touching", st.counters.Touching),
		fmt.Sprintf("hash %016x", st.hash),
		fmt.Sprintf("history %.1f MB", float64(memory)/(1<<20)))
	if t := s.Tracks()[0]; t.Unsaved && t.Played {
		facts = append(facts, "not saved")
	}
	c.Copyable(row)
	c.Label(row, ui.Data.In(ui.Faint), strings.Join(facts, "   ·   "))
}

// Title reads like "Retrace · pyramid · step 412 · 30 Hz blended · paused".
func (a *App) Title() string {
	s := a.session
	var names []string
	for _, t := range s.Tracks() {
		names = append(names, t.Name)
	}
	step := s.Step()
	if a.match != nil {
		step = a.match.Frame()
	}
	parts := []string{"Retrace", strings.Join(names, " vs "), fmt.Sprintf("step %d", step)}
	if rate := a.rateName(); rate != "" {
		parts = append(parts, rate)
	}
	if s.Speed != 0 {
		parts = append(parts, s.Speed.String())
	}
	if state := a.state(); state != "live" {
		parts = append(parts, state)
	}
	if a.picking != nil {
		parts = append(parts, a.picking.Title)
	}
	if a.job != nil {
		parts = append(parts, a.job.title)
	}
	return strings.Join(parts, " · ")
}

// rateName is the chosen rate for a live scene, and the recorded one for a file.
func (a *App) rateName() string {
	s, run := a.session, a.session.Run()
	if s.Scene() != nil {
		return s.Rate.String()
	}
	if run.First() == run.Last() {
		return ""
	}
	name := fmt.Sprintf("%.4g Hz", 1/run.Dt(max(s.Step(), run.First()+1)))
	if !s.Rate.Blended() {
		name += " snapped"
	}
	return name
}

func (a *App) state() string {
	switch s := a.session; {
	case s.Rewinding():
		return "rewinding"
	case s.Seeking() || a.arrival != nil:
		return "seeking"
	case s.Paused():
		return "paused"
	case s.AtHead():
		return "live"
	}
	return "replaying"
}
