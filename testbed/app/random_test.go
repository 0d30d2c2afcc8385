package app

import (
	"image"
	"math/rand/v2"
	"testing"
	"time"
)

func TestRandomUseAlwaysShowsARecordedState(t *testing.T) {
	keys := []Key{"P", "Space", "Period", "Comma", "Home", "End", "N", "I", "Minus", "Equal", "F5", "F9", "F", "Tab", "B", "A", "D", "R", "R"}
	for _, scene := range []string{"pyramid", "platformer"} {
		u, random := newUser(t), rand.New(rand.NewPCG(3, 4))
		u.click(scene)
		u.frames(40, Input{})
		tape := u.save("b.tape")
		in := Input{Size: MinSize, Scale: 1}
		for n := range 3000 {
			in.Pressed, in.Left.Pressed, in.Wheel = nil, false, 0
			in.Elapsed = time.Duration(random.IntN(40)) * time.Millisecond
			switch random.IntN(10) {
			case 0, 1:
				in.Pressed = []Key{keys[random.IntN(len(keys))]}
				in.Held, in.Shift = in.Pressed, random.IntN(4) == 0
			case 2:
				in.Left = Button{Held: !in.Left.Held, Pressed: !in.Left.Held}
			case 3, 4:
				in.Pointer = point(sidebarWidth+random.IntN(800), toolbarHeight+random.IntN(600))
			case 5:
				in.Wheel = random.NormFloat64()
			}
			switch n {
			case 1500:
				u.open([]string{tape}, true)
				<-u.loading.done
			case 2000:
				u.session.StopComparing()
			case 2900:
				in.Size = image.Pt(3, 2) // some window managers ignore the least size
			}
			u.session.Budget = []time.Duration{0, time.Nanosecond}[n/100%2]
			u.Update(in)

			s := u.session
			want, _ := s.Run().Parts(s.Step())
			if w := s.World(); w.HashParts() != want || w.LastMisuse() != nil || w.Counters().Joints > 2 || u.Message().Error {
				t.Fatalf("frame %d, %s: differs in %v; misuse %v; %d joints; message %q",
					n, u.Title(), w.HashParts().Diff(want), w.LastMisuse(), w.Counters().Joints, u.Message().Text)
			}
		}
	}
}
