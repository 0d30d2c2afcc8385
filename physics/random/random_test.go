package random_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/random"
)

func TestTheZeroSourceIsSplitMix64(t *testing.T) {
	var bits, floats, ints random.Source
	for _, want := range []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f} {
		if got := bits.Uint64(); got != want {
			t.Errorf("Uint64 is %#x, want %#x", got, want)
		}
		if got := floats.Float32(); float64(got)*(1<<24) != float64(want>>40) {
			t.Errorf("Float32 is %v, want the top 24 bits of %#x", got, want)
		}
		if got := ints.IntN(256); uint64(got) != want>>56 {
			t.Errorf("IntN(256) is %#x, want the top byte of %#x", got, want)
		}
	}
}

func TestDrawsAreEven(t *testing.T) {
	s := random.New(1)
	var seed uint64
	for name, third := range map[string]func() int{
		"IntN":    func() int { return s.IntN(3) },
		"Float32": func() int { return int(3 * s.Float32()) },
		"Range":   func() int { return int(s.Range(5, 8)) - 5 },
		// Without drawing again, one answer in three would be twice as likely.
		"Uint64N": func() int { return int(s.Uint64N(3<<62) % 3) },
		"first draws of a seed": func() int {
			seed++
			fresh := random.New(seed)
			return fresh.IntN(3)
		},
	} {
		var counts [3]float64
		for range 30_000 {
			counts[third()%3]++
		}
		for _, n := range counts {
			if math.Abs(n-10_000) > 400 { // five standard deviations
				t.Errorf("%s: the thirds have %v", name, counts)
			}
		}
	}
}

func TestDrawsKeepToTheirBounds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := random.New(rapid.Uint64().Draw(t, "seed"))
		n := rapid.Int().Draw(t, "n")
		lo := rapid.Float32().Draw(t, "lo")
		hi := rapid.Float32().Draw(t, "hi")
		if got := s.IntN(n); got < 0 || got >= max(n, 1) {
			t.Fatalf("IntN is %d", got)
		}
		if got := s.Range(lo, hi); !(got >= min(lo, hi) && got <= max(lo, hi)) {
			t.Fatalf("Range is %v", got)
		}
	})
}

func TestARestoreTakesBackASourceInTheGameBlock(t *testing.T) {
	w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 1, GameBytes: 8}})
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	block, err := physics.GameOf[struct{ Dice random.Source }](w)
	if err != nil {
		t.Fatal(err)
	}
	draw := func() uint64 {
		g := block.Get()
		x := g.Dice.Uint64()
		block.Set(g)
		return x
	}
	first := draw()
	frame := make([]byte, w.SnapshotSize())
	if _, err := w.Snapshot(frame); err != nil {
		t.Fatal(err)
	}
	second := draw()
	if err := w.Restore(frame); err != nil {
		t.Fatal(err)
	}
	if again := draw(); again != second || second == first {
		t.Errorf("drew %#x and %#x, and after the restore %#x", first, second, again)
	}
}
