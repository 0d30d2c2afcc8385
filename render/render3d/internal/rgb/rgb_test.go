package rgb

import (
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPackedArithmeticIsThatOfEachChannel(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	channel := func() uint8 { return []uint8{0, 3, 250, 255, uint8(r.Uint32())}[r.IntN(5)] }
	for range 20000 {
		a := color.NRGBA{channel(), channel(), channel(), 255}
		b := color.NRGBA{channel(), channel(), channel(), 255}
		share := r.IntN(Whole + 1)
		mix := func(x, y uint8) uint8 { return uint8((int(x)*(Whole-share) + int(y)*share + Whole/2) / Whole) }
		want := []byte{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), 255}
		if got := Bytes([]Pixel{Of(a).Mix(Of(b), Share(share)).Pixel()}); !slices.Equal(got, want) {
			t.Fatalf("%d of the way from %v to %v is %v, want %v", share, a, b, got, want)
		}
		apart := func(x, y uint8) bool { return int(x)-int(y) < -8 || int(x)-int(y) > 7 }
		if got := Differ(Of(a).Pixel(), Of(b).Pixel()); got != (apart(a.R, b.R) || apart(a.G, b.G) || apart(a.B, b.B)) {
			t.Fatalf("%v and %v differ: %v", a, b, got)
		}
	}
}
