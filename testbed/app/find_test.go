package app

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/source"
	"github.com/retrace/retrace/testbed/timeline"
	"github.com/retrace/retrace/testbed/ui"
)

// findBar types a condition, and does not enter it.
func (u *user) findBar(text string) {
	u.press("Ctrl+Shift+F")
	u.frames(1, ui.Input{Typed: text})
}

func (u *user) findStep(text string) {
	u.findBar(text)
	u.press("Enter")
	u.idle(2)
}

func TestFindGoesToEachMatchAndRoundTheEnd(t *testing.T) {
	u := newUser(t)
	u.drop(game(t, 100, 7))
	u.findStep("player 2 speed > 5 or value health = 75 or body 0 speed > 0")
	u.expectTitle("game.rtr · step 40 · 60 Hz · paused")
	u.expectMessage(`Step 40: body 2 "player 2" speed = 7 m/s`, false)
	if u.selected() != (inspect.Object{Kind: "body", Index: 2}) {
		t.Errorf("%v is selected", u.selected())
	}
	u.findStep("call CreateShape or note kick")
	u.expectMessage("None is later, so this is the first. Step 1: CreateShape", false)
	u.press("F3")
	u.expectMessage("Step 40: note kick-off", false)
	u.press("Shift+F3")
	u.expectTitle("game.rtr · step 1 · 60 Hz · paused")
	u.press("Shift+F3")
	u.expectMessage("None is earlier, so this is the last. Step 40", false)

	u.findStep("speed > 1000")
	u.expectMessage("That holds at none of steps 0 to 100.", false)
	u.findStep("playr 2 speed > 1")
	u.expectMessage(`the labels are "player 2"`, true)
	u.findStep("speed > 1,5")
	u.expectMessage("with a point", true)
	if u.Session().Step() != 40 || u.ui.Focused() == nil {
		t.Error("a mistake moves the playhead, or takes the keyboard from the condition")
	}
}

func TestALiveSceneOfEitherEnginePausesWhereAConditionBegins(t *testing.T) {
	for _, name := range []string{"pyramid", "pyramid3d"} {
		u := userOf(t, Config{Scene: scene(t, name)})
		u.Session().Speed = u.Session().Speed.Shift(3) // A frame then has several steps.
		u.findBar("world step >= 101")
		u.click("Pause at a match")
		u.idle(20)
		if s := u.Session(); !s.Paused() || s.Step() != 101 || s.Run().Last() != 101 {
			t.Fatalf("%s, of %d", u.Title(), s.Run().Last())
		}
		u.press("P")
		u.idle(2)
		u.expectActivity("live")
		u.press("Backspace")
		u.idle(20)
		u.expectMessage("Paused at step 101: world step = 101", false)
	}
}

func TestTheFilterLeavesTheMatchesInTheLaneAndTheList(t *testing.T) {
	u := newUser(t)
	u.drop(busyGame(t, func(_ *physics.World, b physics.Body) { b.SetGravityScale(2) }))
	u.findBar("call SetGravityScale")
	u.click("Filter the calls")
	u.goTo("3")
	texts := strings.Join(u.textsIn(u.Layout().CallList), "\n")
	if !slices.Equal(u.work.watch.Steps, timeline.Spans{{First: 3, Last: 3}}) || !u.shows("matches") ||
		!strings.Contains(texts, "SetGravityScale(") || !strings.Contains(texts, "hides 31 calls") || strings.Contains(texts, "SetSpin") {
		t.Fatalf("the lane has %v, and the list:\n%s", u.work.watch.Steps, texts)
	}
	u.findStep("body 0 spin > 1")
	if !slices.Equal(u.work.watch.Steps, timeline.Spans{{First: 3, Last: 5}}) || !u.shows("SetSpin") {
		t.Errorf("the lane has %v", u.work.watch.Steps)
	}
	bar := u.Layout().Find
	u.clickAt(ui.Pt(bar.Max.X-ui.Margin-9, bar.Min.Y+bar.Dy()/2))
	if u.work.watch.Filtering() || u.shows("matches") || !u.Layout().Find.Empty() {
		t.Error("the filter outlives its bar")
	}
}

func TestAComparisonShowsTheGuiltyLineOnceItsFolderIsKnown(t *testing.T) {
	const guilty = "w.Body(ball).SetVelocity(geom.Vec{X: push})"
	a, b := game(t, 60, 7), game(t, 60, 6)
	u := newUser(t)
	u.drop(a, b)
	if !u.Layout().Source.Empty() {
		t.Fatal("the panel opens with nothing to show")
	}
	site := u.Session().Diff().CallA.Site()
	u.click(site)
	u.find("Cannot show the source: testbed/app/fixtures_test.go is not in")

	// A copy, so that its age can be set.
	text, err := os.ReadFile("fixtures_test.go")
	check(t, err)
	top := t.TempDir()
	copied := filepath.Join(top, "testbed", "app", "fixtures_test.go")
	check(t, os.MkdirAll(filepath.Dir(copied), 0o777))
	check(t, os.WriteFile(copied, text, 0o666))
	check(t, os.Chtimes(copied, time.Time{}, time.Now().Add(-time.Hour)))
	u.click("Folder")
	u.enter(top)
	line := u.find(guilty).At.Y
	number := slices.ContainsFunc(u.labels(), func(l render.Label) bool {
		return strings.HasSuffix(site, ":"+l.Text) && l.At.Y-line < 2 && line-l.At.Y < 2
	})
	if !number || u.shows("newer than the recording") {
		t.Fatalf("for %s it shows %q", site, u.textsIn(u.Layout().Source))
	}
	expectTiled(t, u.Layout(), u.size)
	u.click("Caller")
	u.find("Cannot show the source: testbed/app/find_test.go")

	check(t, os.Chtimes(copied, time.Time{}, time.Now().Add(time.Minute)))
	u.drop(a, b)
	u.find(guilty)
	u.find("The file is newer than the recording")
	check(t, os.WriteFile(copied, []byte("package app\n"), 0o666))
	u.click(site)
	u.find("The file has only 1 line")

	// A folder that the user only started in is searched unasked if it is a project.
	for _, isProject := range []bool{false, true} {
		u = newUser(t)
		u.panels.source.Folder = source.Folder(top)
		u.drop(a, b)
		if u.panels.source.Open != isProject {
			t.Errorf("with a go.mod %v, the panel opens: %v", isProject, u.panels.source.Open)
		}
		check(t, os.WriteFile(filepath.Join(top, "go.mod"), nil, 0o666))
	}
}

func TestTheSourceOfAnyCallIsAClickOrAKeyAway(t *testing.T) {
	u := newUser(t)
	u.panels.source.Folder = source.Folder("../..")
	u.press("P")
	u.idle(1)
	u.click("scenes/kit/play.go:")
	if !u.shows("p.World.Step(dt, substeps)") {
		t.Fatalf("it shows %q", u.textsIn(u.Layout().Source))
	}
	u.drop(pushes(t, 1))
	u.goTo("3")
	u.press("Ctrl+U")
	u.find("Cannot show the source: this call has no line")
	u.press("Ctrl+U")
	if !u.Layout().Source.Empty() {
		t.Error("the key does not close it")
	}
}

func TestEachPlayerHasALaneThatTellsTheirInput(t *testing.T) {
	g := startGame(t, filepath.Join(t.TempDir(), "four.rtr"))
	for step := 1; step <= 100; step++ {
		for player := range 4 {
			pressing := step > 20*player && step <= 20*player+10
			g.rec.Input(player, []byte{map[bool]byte{true: 0xa0 + byte(player)}[pressing]})
		}
		g.step()
	}
	check(t, g.rec.Close())
	u := newUser(t)
	u.drop(g.rec.Path())
	lane := u.work.inputs.Lanes[2]
	if !slices.Equal(lane.Active, timeline.Spans{{First: 41, Last: 50}}) || !slices.Equal(lane.Changes, timeline.Spans{{First: 41, Last: 41}, {First: 51, Last: 51}}) {
		t.Errorf("player 2 has %+v", lane)
	}
	u.find("player 3")
	u.frames(40, ui.Input{Pointer: ui.Pt(u.panels.timeline.Axis.Pixel(45), u.Layout().Inputs[2].Min.Y+5)})
	u.find("Step 45, player 2: a2")
}

func TestPlotsGiveTheValueUnderThePointer(t *testing.T) {
	u := newUser(t)
	u.drop(game(t, 100, 7))
	u.click("View", "Plot the rollback depth", "View", "Plot the step time")
	u.work.plots.Toggle(inspect.Pin{Object: inspect.Object{Kind: "body", Index: 2}, Field: "velocity.x", Unit: "m/s"})
	u.idle(2)
	pointAt := func(step uint64) string {
		u.frames(1, ui.Input{Pointer: ui.Pt(u.panels.timeline.Axis.Pixel(step), u.Layout().Plots.Min.Y+10)})
		return strings.Join(u.textsIn(u.Layout().Plots), " ")
	}
	var ms float64
	if _, err := fmt.Sscanf(pointAt(21), "step 21 0 m/s step 21 %g ms step 21 2 steps", &ms); err != nil || ms <= 0 {
		t.Errorf("at the rollback it shows %q: %v", pointAt(21), err)
	}
	if got := pointAt(70); !strings.HasPrefix(got, "step 70 7 m/s") || !strings.HasSuffix(got, "step 70 0 steps") || u.Session().Step() != 0 {
		t.Errorf("after the push it shows %q", got)
	}
	if run := u.Session().Run(); run.Marks(100)&recording.MarkKeyframe == 0 {
		t.Fatal("the last step is no keyframe")
	}
	if _, known := u.work.plots.Pinned[1].Runs[0].At(100); known {
		t.Error("a keyframe, which is loaded, has the time of another step")
	}
}
