package recording_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

func TestWhatFollowsADifferenceIsToldInOrder(t *testing.T) {
	c := recording.Comparison{Spread: []recording.Spread{{Part: physics.PartContacts, Step: 204}, {Part: physics.PartGame, Step: 300}}, Apart: 200, Rejoined: 400}
	wantText(t, c.String(), "then: 1 mm apart at step 200; contacts at step 204; game at step 300; the same again from step 400\n")
}

func TestCapacitiesAreComparedInWords(t *testing.T) {
	state := func(joints int) *recording.Run {
		g := &game{World: must(physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 4, Joints: joints}}))}
		return must(open(g.snapshot()))
	}
	if notes := compare(state(2), state(3)).Notes; !slices.Equal(notes, []string{"the worlds have different capacities: Joints 2 in A and 3 in B"}) {
		t.Errorf("the notes are %q", notes)
	}
}

func TestDamageComesFirstInAReport(t *testing.T) {
	whole := newGame(t).streamed(recording.Options{Facts: map[string]string{"build": "1"}}).play(200, 0.1).run()
	g := newGame(t).streamed(recording.Options{Facts: map[string]string{"build": "2"}}).play(200, 0.1)
	g.run()
	data := g.file.Bytes()
	data[len(data)*3/4]++
	c := compare(whole, must(open(data)))
	report := c.String()
	if !strings.HasPrefix(report, "damaged file B: the recording is damaged after step") || c.Damage[0] != nil || !errors.Is(c.Damage[1], physics.ErrFormat) {
		t.Error(report)
	}
	wantText(t, report, "note: the build differs", "the rest is unknown")
}
