package app

import (
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed/ui"
)

func TestTheListOfScenesKeepsItsPlaceWhenAMatchOpens(t *testing.T) {
	u := newUser(t)
	before := u.on("netplay")
	u.slowClick(before)
	if after := u.on("netplay"); !u.match.playing() || after != before {
		t.Errorf("the row moved from %v to %v", before, after)
	}
}

func TestTheListOpensOnTheSceneAndScrollsToTheOthers(t *testing.T) {
	all := scenes.All()
	u := newUser(t)
	u.press("[", "P")
	u.click(all[len(all)-1].Name)
	u.press("P")
	u.frames(len(all), ui.Input{Pointer: ui.Pt(100, 100), Wheel: 1})
	u.click(all[0].Name)
	if u.Session().Scene() != all[0] {
		t.Errorf("%s is open", u.Session().Scene().Name)
	}
}

func TestStatsNameTheLastCallThatAGameHadRefused(t *testing.T) {
	u := newUser(t)
	u.drop(busyGame(t, func(_ *physics.World, ball physics.Body) { ball.SetSpin(1e9) }))
	u.press("End")
	u.click("Stats")
	u.find("Step 3, SetSpin")
}
