package inspect

import (
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/testbed/session"
)

func gameWorld(t *testing.T) *physics.World {
	w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 1, GameBytes: 32}})
	check(t, err)
	t.Cleanup(w.Close)
	return w
}

// differing returns the lines of an object that differ between two states, such as "Score=3".
func differing(a, b *session.State, o Object) (texts []string) {
	for _, line := range Lines(a, b, o, nil, nil) {
		if line.Differs {
			texts = append(texts, line.Name+"="+line.String())
		}
	}
	return texts
}

func TestTheFieldsAfterAListAreComparedWhateverItsLengths(t *testing.T) {
	type state struct {
		Arrows physics.List[uint8, [4]uint8]
		Score  int32
	}
	withArrows := func(count int32) *session.State {
		w := gameWorld(t)
		game, err := physics.GameOf[state](w)
		check(t, err)
		s := state{Score: 10 * count}
		for range count {
			s.Arrows.Append(7)
		}
		game.Set(s)
		return session.StateOf(recording.Record(w, recording.Options{}).Run(), w)
	}
	got := differing(withArrows(1), withArrows(2), Object{Kind: "game"})
	if want := []string{"Arrows.length=1", "Arrows.length=2", "Score=10", "Score=20"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTwoRunsThatPartInWhatSaveReturnsOpenAtItsByte(t *testing.T) {
	play := func(prize byte) session.NamedRun {
		w := gameWorld(t)
		saved := []byte{1, 2, 3}
		match, err := rollback.New(rollback.Config[uint8]{
			World: w, Players: 1, HashSave: true,
			Save: func(dst []byte) ([]byte, error) { return append(dst, saved...), nil },
			Load: func([]byte) error { return nil }, // one player never rolls back
			Step: func(f *rollback.Frame[uint8]) error {
				if f.Number == 5 {
					saved[1] = prize
				}
				return w.Step(1.0/60, 1)
			},
		})
		check(t, err)
		for range 10 {
			_, err := match.Advance(0)
			check(t, err)
		}
		check(t, match.Close())
		return session.NamedRun{Run: match.Recorder().Run()}
	}
	s, err := session.Open(t.Context(), []session.NamedRun{play(2), play(9)})
	check(t, err)
	defer s.Close()
	for s.Seeking() {
		s.Advance(0)
	}
	d := s.Diff()
	got := differing(s.State(0), s.State(1), d.Objects[0].Object)
	if d.Cause != recording.CauseSaved || d.Frame != 5 || !slices.Equal(got, []string{"[1]=2", "[1]=9"}) {
		t.Errorf("at step %d the inspector has %q, for:\n%v", s.Step(), got, d.Comparison)
	}
}
