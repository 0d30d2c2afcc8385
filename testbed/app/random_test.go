package app

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/retrace/retrace/testbed/ui"
)

func TestRandomUseAlwaysShowsARecordedState(t *testing.T) {
	for seed, name := range []string{"pyramid", "platformer", "car"} {
		u, random := userOf(t, Config{Scene: scene(t, name)}), rand.New(rand.NewPCG(3, uint64(seed)))
		keys := []string{"Space", "B", "A", "D", "R", "R", "P", "P", "Digit1", "Digit3", "Enter", "ArrowDown"}
		for _, c := range u.commands.all() {
			if c.keys != "" && !strings.HasSuffix(c.label, "…") && !strings.HasSuffix(c.label, "scene") && c.label != "Restart" {
				keys = append(keys, c.keys)
			}
		}
		u.Settings.Toggle("trails")
		in := ui.Input{Size: MinSize, Scale: 1}
		for n := range 4000 {
			in.Pressed, in.Left.Pressed, in.Right.Pressed, in.Wheel, in.Typed = nil, false, false, 0, ""
			in.Elapsed = time.Duration(random.IntN(40)) * time.Millisecond
			switch random.IntN(12) {
			case 0, 1, 2:
				var key ui.Key
				key, in.Control, in.Shift = command{keys: keys[random.IntN(len(keys))]}.chord()
				in.Pressed, in.Held, in.Typed = []ui.Key{key}, []ui.Key{key}, "2"
			case 3, 4:
				in.Left = ui.Button{Held: !in.Left.Held, Pressed: !in.Left.Held}
			case 5, 6, 7: // anywhere but the menus and the list of scenes
				in.Pointer = ui.Pt(random.IntN(1024), toolbarHeight+random.IntN(600))
			case 8:
				in.Wheel, in.Right = random.NormFloat64(), ui.Button{Held: !in.Right.Held, Pressed: !in.Right.Held}
			}
			if u.sidebar.tab == "" || u.sidebar.tab == tabScenes {
				u.sidebar.tab = tabObjects
			}
			switch {
			case n%1000 == 700 && len(u.shelf) > 0:
				u.compareWith(u.shelf[0].Take)
			case n == 3900:
				in.Size = image.Pt(3, 2) // some window managers ignore the least size
			}
			if u.job != nil {
				<-u.job.done
			}
			u.budget = []time.Duration{0, time.Nanosecond}[n/100%2]
			u.Update(Input{Input: in})

			s := u.session
			want, _ := s.Run().HashParts(s.Step())
			m := u.Message()
			if w := s.World(); s.Applied() == 0 && w.HashParts() != want || m.Error && !strings.HasPrefix(m.Text, "cannot go to") && !strings.Contains(m.Text, "cannot be \"") {
				t.Fatalf("frame %d, %s: differs in %v; message %q", n, u.Title(), w.HashParts().Diff(want), m.Text)
			}
		}
	}
}
