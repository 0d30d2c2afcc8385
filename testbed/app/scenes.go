package app

import (
	"fmt"
	"slices"

	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/session"
)

// sceneStarter starts live scenes.
type sceneStarter struct {
	work    *workspace
	match   *match
	toast   *panel.Toast
	workers int
	adopt   func(*session.Session)
}

func (t *sceneStarter) start(scene *kit.Scene) {
	s, err := session.Live(scene, t.workers)
	if err != nil {
		t.toast.Fail(err)
		return
	}
	t.adopt(s)
}

// shift starts the next scene of the list, or with −1 the one before. From a file that is of
// no scene, those are the first and the last.
func (t *sceneStarter) shift(by int) {
	all := scenes.All()
	at := slices.Index(all, t.work.session.Tracks()[0].Art)
	if at < 0 && by < 0 {
		at = 0
	}
	t.start(all[(at+by+len(all))%len(all)])
}

// restart starts the scene afresh, as it was set and looked at. A file goes to its start.
func (t *sceneStarter) restart() {
	s := t.work.session
	if t.match.playing() {
		t.match.peers.Restart()
		return
	}
	if s.Scene() == nil {
		s.Seek(s.Run().First())
		return
	}
	fresh, err := s.Restarted(t.workers)
	if err != nil {
		t.toast.Fail(err)
		return
	}
	t.adoptInView(fresh)
}

// simulate makes a live world of the step of a recorded run that the playhead is at.
func (t *sceneStarter) simulate() {
	name := t.work.session.Tracks()[0].Name
	live, err := t.work.session.Simulated()
	if err != nil {
		t.toast.Fail(err)
		return
	}
	t.adoptInView(live)
	text := fmt.Sprintf("Step %d of %s is now a live world. Edit it, play on with P, and compare it with the original.", live.Step(), name)
	if live.Repeating() {
		text += " It repeats the game's recorded calls."
	}
	t.toast.Show(session.Notice{Text: text, Stays: true})
}

// adoptInView opens a session with the camera, the selection and the plots of the one before.
func (t *sceneStarter) adoptInView(fresh *session.Session) {
	work := t.work
	viewport := work.viewport.Copy()
	selection := work.selection
	selection.Reveal(inspect.NoReveal)
	pinned := work.plots.Pinned
	t.adopt(fresh)
	work.viewport = viewport
	work.selection = selection
	work.plots.Pinned = pinned
}
