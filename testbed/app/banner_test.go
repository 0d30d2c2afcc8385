package app

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestADifferenceReadsAsBothValuesAndTheirGap(t *testing.T) {
	u := newUser(t)
	u.drop(game(t, 50, 7), game(t, 50, 6))
	u.find(`First: body 2 "player 2", velocity.x: 7 against 6, 1 m/s apart`)
	if b := u.beside("1 m/s apart"); b[0].Text != "6" || u.shows("ulps") {
		t.Errorf("the inspector shows %q", u.textsIn(u.Layout().Inspector))
	}
}

func TestTheAnswerIsInViewInSmallWindows(t *testing.T) {
	plain := busyGame(t, func(*physics.World, physics.Body) {})
	extra := busyGame(t, func(w *physics.World, _ physics.Body) {
		const third = 1.0 / 3 // for a call that is longer than the window is wide
		_, err := w.CreateBody(physics.BodyDef{
			Type: physics.Dynamic, Position: geom.Pos{X: third, Y: third}, Angle: third, Velocity: geom.Vec{X: third, Y: third},
			Spin: third, LinearDamping: third, AngularDamping: third, Bullet: true, UserData: 1 << 60,
		})
		check(t, err)
	})
	for _, size := range []image.Point{MinSize, {1280, 800}} {
		u := newUser(t)
		u.size = size
		u.drop(plain, extra)
		site := u.Session().Diff().CallB.Site()
		banner, calls := u.textsIn(u.Layout().Banner), u.textsIn(u.Layout().CallList)
		isCall := func(text string) bool { return strings.HasPrefix(text, "CreateBody(") }
		for _, texts := range [][]string{banner, calls} {
			if !slices.Contains(texts, site) || !slices.ContainsFunc(texts, isCall) {
				t.Errorf("%v: the call and %s are not both in %q", size, site, texts)
			}
		}
		if !u.shows("Dynamic") {
			t.Errorf("%v: the body's type is not named in %q", size, calls)
		}
		if !slices.Contains(banner, "First: body 1, only in B") || !slices.Contains(u.textsIn(u.Layout().Inspector), "only in B") {
			t.Errorf("%v: the banner has %q", size, banner)
		}
		if lines := (u.Layout().CallList.Dy() - 29) / 18; lines < 11 {
			t.Errorf("%v: there is room for %d lines of calls", size, lines)
		}
		rows := u.textsIn(u.Layout().Timeline)
		for part := range physics.PartCount {
			if want := part <= physics.PartContacts; slices.Contains(rows, part.String()) != want {
				t.Errorf("%v: the timeline has %q", size, rows)
			}
		}
		u.find("largest gap (log scale)")
		u.click("What next?")
		u.expectMessage(u.Session().Diff().Advice, false)
	}
}

func TestWhatFollowsADifferenceIsListedInOrderOfSteps(t *testing.T) {
	u := newUser(t)
	u.click("Compare", "A body's velocity")
	want := "Then " + u.Session().Diff().Aftermath() + "."
	if got := strings.Join(u.textsIn(u.Layout().Sidebar), " "); !strings.Contains(got, want) || !strings.Contains(want, "1 mm") {
		t.Errorf("the sidebar has %q, want %q", got, want)
	}
}

func TestDifferentScenesCompareInWords(t *testing.T) {
	u := newUser(t)
	pyramid := u.save("pyramid.rtr")
	u.scenes.start(scene(t, "car"))
	u.idle(5)
	u.drop(pyramid, u.save("car.rtr"))
	if !u.shows("scene differs") || u.shows("{Bodies") {
		t.Errorf("the sidebar has %q", u.textsIn(u.Layout().Sidebar))
	}
}
