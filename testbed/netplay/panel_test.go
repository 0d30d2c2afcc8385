package netplay

import (
	"bytes"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/duel"
	"github.com/retrace/retrace/scenes/duel3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/ui"
	"github.com/retrace/retrace/testbed/view/forms"
)

// desk is a panel with a user at it.
type desk struct {
	*Panel
	t       *testing.T
	context ui.Context
}

func newDesk(t *testing.T) *desk { return deskOf(t, &duel.Scene) }

func deskOf(t *testing.T, scene *kit.Scene) *desk {
	p, err := New(scene)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return &desk{Panel: p, t: t}
}

func (d *desk) play(ticks int, held kit.Buttons) {
	d.t.Helper()
	for range ticks {
		if err := d.Advance(time.Second/60, held); err != nil {
			d.t.Fatal(err)
		}
	}
}

// draw returns the texts on the screen.
func (d *desk) draw(in ui.Input) (labels []render.Label) {
	in.Size = image.Pt(1024, 560)
	d.context.Begin(in, 1)
	d.Draw(d.context.Layer(image.Rectangle{Max: in.Size}), image.Rect(210, 0, 1024, 560), image.Rect(10, 0, 200, 560))
	d.context.End()
	for _, list := range d.context.Lists() {
		labels = append(labels, list.Labels...)
	}
	return labels
}

// click clicks some pixels from the start of a text.
func (d *desk) click(text string, dx, dy float32) {
	d.t.Helper()
	labels := d.draw(ui.Input{})
	i := slices.IndexFunc(labels, func(l render.Label) bool { return strings.HasPrefix(l.Text, text) })
	if i < 0 {
		d.t.Fatalf("%q is not on the screen: %v", text, labels)
	}
	d.draw(ui.Input{Pointer: render.Point{X: labels[i].At.X + dx, Y: labels[i].At.Y + dy}, Left: ui.Button{Pressed: true}})
	d.draw(ui.Input{})
}

func (d *desk) comparison() *recording.Comparison {
	d.t.Helper()
	a, b, ok := d.TakeRuns()
	if _, _, again := d.TakeRuns(); !ok || again {
		d.t.Fatalf("the runs were offered: %v; and again: %v", ok, again)
	}
	var runs [2]*recording.Run
	for i, file := range [][]byte{a, b} {
		var err error
		runs[i], err = recording.Open(d.t.Context(), bytes.NewReader(file), int64(len(file)), recording.ReadOptions{Engines: forms.Engines()})
		if err != nil {
			d.t.Fatal(err)
		}
	}
	comparison, err := recording.Compare(d.t.Context(), runs[0], runs[1])
	if err != nil {
		d.t.Fatal(err)
	}
	return comparison
}

func TestThePeersRollBackInSightAndStayTheSame(t *testing.T) {
	d := newDesk(t)
	ghosts := 0
	for range 900 {
		d.play(1, 0)
		ghosts = max(ghosts, d.match.peers[0].court.ghostCount())
	}
	if _, _, offered := d.TakeRuns(); offered || ghosts == 0 || d.Frame() < 850 || d.match.peers[0].session.Stats().Agreed < 800 {
		t.Errorf("at frame %d, with at most %d ghosts: %+v", d.Frame(), ghosts, d.match.peers[0].session.Stats())
	}
	d.click("Compare the recordings", 2, -4)
	if !d.comparison().Same {
		t.Error("the recordings differ")
	}
}

func TestAPlantedDesyncOpensAsThatFrameAndPlayCanStartAgain(t *testing.T) {
	for _, after := range []int{0, 37, 700} {
		d := newDesk(t)
		d.play(after, 0)
		d.click("Plant a desync", 2, -4)
		step := d.match.peers[1].fault.Step
		d.play(60, 0)
		if c := d.comparison(); c.Same || c.Step != step || c.Objects[0].Kind != "body" {
			t.Errorf("planted in step %d:\n%v", step, c)
		}
		d.click("Play again", 2, -4)
		d.play(60, 0)
		if d.match.desync() != nil || d.Frame() < 30 || d.Frame() > 60 {
			t.Errorf("a second after starting again: frame %d, %v", d.Frame(), d.match.desync())
		}
	}
}

func TestTheDelaySliderSetsHowDeepRollbacksGo(t *testing.T) {
	d := newDesk(t)
	d.click("Delay", 175, 14)
	d.play(600, 0)
	if stats := d.match.peers[0].session.Stats(); d.match.link.Delay < 15 || stats.MaxDepth != rollbackWindow || stats.Waits == 0 {
		t.Errorf("with a delay of %d: %+v", d.match.link.Delay, stats)
	}
}

func TestAPressBetweenTwoTicksIsNotLost(t *testing.T) {
	d := newDesk(t)
	d.play(60, kit.Left)
	if err := d.Advance(time.Millisecond, kit.Jump); err != nil {
		t.Fatal(err)
	}
	d.play(1, 0)
	if court := d.match.peers[0].court.(*court2D); court.world.Body(court.rules.Movers()[0]).Velocity().Y < 5 {
		t.Error("the player did not jump")
	}
}

// where returns the places of the labels that read as a text.
func where(labels []render.Label, text string) (places []render.Point) {
	for _, label := range labels {
		if label.Text == text {
			places = append(places, label.At)
		}
	}
	return places
}

func TestEachPeerSaysHowItStands(t *testing.T) {
	d := newDesk(t)
	expect := func(verdict string) {
		t.Helper()
		labels := d.draw(ui.Input{})
		if len(where(labels, verdict)) != 2 {
			t.Fatalf("both peers should say %q: %v", verdict, labels)
		}
	}
	expect("–") // No round trip has been measured.
	d.play(120, 0)
	expect("in sync")
	d.loss = 100
	d.play(40, 0)
	expect("waits for inputs")
	d.loss = 0
	d.play(120, 0)
	expect("in sync")
	d.click("Plant a desync", 2, -4)
	d.play(60, 0)
	expect("out of sync")
}

func TestTheButtonsStayInPlaceThroughADesync(t *testing.T) {
	d := newDesk(t)
	place := func() []render.Point { return where(d.draw(ui.Input{}), "Compare the recordings") }
	before := place()
	d.click("Plant a desync", 2, -4)
	planted := place()
	d.play(60, 0)
	found := place()
	if len(before) != 1 || !slices.Equal(before, planted) || !slices.Equal(before, found) {
		t.Errorf("the button is at %v, then %v, then %v", before, planted, found)
	}
}

func TestEachPeerTagsItsOwnPlayerAsLocal(t *testing.T) {
	labels := newDesk(t).draw(ui.Input{})
	local, guessed := where(labels, "local"), where(labels, "guessed")
	if len(local) != 2 || len(guessed) != 2 || local[0].X > guessed[0].X || local[1].X < guessed[1].X {
		t.Errorf("local at %v and guessed at %v; peer A plays on the left, and B on the right", local, guessed)
	}
}

func TestOverlaysAreDrawnOverTheMatch(t *testing.T) {
	d := newDesk(t)
	vertices := func() (count int) {
		d.draw(ui.Input{})
		for _, list := range d.context.Lists() {
			count += len(list.Vertices)
		}
		return count
	}
	without := vertices()
	d.Overlays = render.OverlayColliders
	if vertices() <= without {
		t.Error("the colliders add nothing")
	}
}

func TestA3DMatchShowsItsWrongGuessesAndFindsAPlantedDesync(t *testing.T) {
	d := deskOf(t, &duel3d.Scene)
	court := d.match.peers[0].court.(*court3D)
	for court.ghostCount() == 0 && d.Frame() < 600 {
		d.play(1, 0)
	}
	labels := d.draw(ui.Input{})
	tagged := slices.ContainsFunc(labels, func(l render.Label) bool { return l.Text == "local" })
	if len(court.viewport.Marks) == 0 || !tagged {
		t.Errorf("at frame %d there are %d ghosts, and the texts %v", d.Frame(), len(court.viewport.Marks), labels)
	}
	d.click("Plant a desync", 0, 0)
	step := d.match.peers[1].fault.Step
	d.play(120, 0)
	if found := d.comparison(); found.Same || found.Step != step {
		t.Errorf("the fault was planted in step %d, and the comparison says: %v", step, found)
	}
}

func TestTheSwitchSmoothsCorrectionsInBothMatches(t *testing.T) {
	for _, scene := range []*kit.Scene{&duel.Scene, &duel3d.Scene} {
		d := deskOf(t, scene)
		court := d.match.peers[0].court
		for court.ghostCount() == 0 && d.Frame() < 600 {
			d.play(1, 0)
		}
		var places [3]render.Point
		for i := range places {
			d.click("Smooth corrections", 2, -4)
			places[i] = court.overHead(1)
		}
		if places[0] == places[1] || places[0] != places[2] {
			t.Errorf("%s: with smoothing on, off and on, the guessed player is at %v", scene.Name, places)
		}
	}
}
