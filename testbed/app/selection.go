package app

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/retrace/retrace/testbed/inspect"
)

// tenancy ties the selection, which names a slot, to the object that was in that slot.
type tenancy struct {
	slot     inspect.Object
	identity inspect.Identity // zero until the object has been seen
	seen     inspect.Moment   // when it was last there, or else when it was selected
}

func (a *App) deselect() { a.selected = inspect.Object{} }

// choose selects an object from a panel, and brings it into view.
func (a *App) choose(o inspect.Object) {
	a.selected = o
	a.tenancy = tenancy{}
	a.reveal(false)
}

// escape takes back the presses that wait for a step, or else selects nothing.
func (a *App) escape() {
	if len(a.session.Shots()) > 0 {
		a.session.DropShots()
	} else {
		a.deselect()
	}
}

// watchSelection ends the selection when its object is destroyed, or another has its slot.
// Going back to before it was made keeps it.
func (a *App) watchSelection() {
	s, t := a.session, &a.tenancy
	if a.view.subject != a.selected {
		a.view.subject = inspect.Object{}
	}
	if a.selected == (inspect.Object{}) {
		*t = tenancy{}
		return
	}
	if s.Seeking() {
		return
	}
	now := inspect.Moment{Step: s.Step(), Call: s.Applied()}
	if t.slot != a.selected {
		*t = tenancy{slot: a.selected, seen: now}
	}
	b, _ := s.Shown(1)
	inA, inB := inspect.Identify(s.World(), t.slot), inspect.Identify(b, t.slot)
	if t.identity == 0 {
		t.identity = cmp.Or(inA, inB)
	}
	switch {
	case t.identity != 0 && (inA == t.identity || inB == t.identity):
		t.seen = now
	case inA != 0 || inB != 0 || t.seen.Before(now):
		// Events end at once, and a message on what the user did matters more.
		if a.toast.Text == "" && !slices.Contains(inspect.EventKinds, t.slot.Kind) {
			a.say(fmt.Sprintf("%s is gone at step %d, so nothing is selected.", t.slot, s.Step()))
		}
		a.deselect()
		a.view.subject = inspect.Object{}
	}
}

func (a *App) following() bool { return a.view.subject != inspect.Object{} }

// toggleFollowing keeps the camera on the selection, or lets go of it.
func (a *App) toggleFollowing() {
	_, somewhere := inspect.Locate(a.session.World(), a.selected).Bounds(a.session.World())
	switch {
	case a.following():
		a.view.subject = inspect.Object{}
	case a.selected == inspect.Object{}:
		a.askForSelection()
	case !somewhere:
		a.say(fmt.Sprintf("The camera cannot follow %s, which has no place at this step.", a.selected))
	default:
		a.view.subject = a.selected
		a.view.moved = true
	}
}

func (a *App) askForSelection() {
	a.say("Select an object first: click it in the world, or under Objects.")
	a.toast.until = func() bool { return a.selected != inspect.Object{} }
}
