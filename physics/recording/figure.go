package recording

import (
	"encoding/binary"
	"image/color"
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// Figure is a piece of a game's debug drawing, in the world's coordinates.
type Figure struct {
	Shape  FigureShape
	A, B   geom.Pos
	AZ, BZ float64 // the z of A and of B, in a 3D world
	Radius float32 // m
	Text   string
	Color  color.NRGBA
}

// FigureShape says what a figure is.
type FigureShape uint8

// The shapes of figure.
const (
	Line   FigureShape = iota // from A to B
	Arrow                     // from A to B
	Box                       // with corners at A and B
	Circle                    // of Radius about A
	Text                      // at A
)

func (f *Figure) append(dst []byte) []byte {
	dst = append(dst, uint8(f.Shape), f.Color.R, f.Color.G, f.Color.B, f.Color.A)
	for _, x := range [...]float64{f.A.X, f.A.Y, f.B.X, f.B.Y} {
		dst = binary.LittleEndian.AppendUint64(dst, math.Float64bits(x))
	}
	dst = binary.LittleEndian.AppendUint32(dst, math.Float32bits(f.Radius))
	dst = history.AppendText(dst, f.Text)
	if f.AZ != 0 || f.BZ != 0 {
		dst = binary.LittleEndian.AppendUint64(dst, math.Float64bits(f.AZ))
		dst = binary.LittleEndian.AppendUint64(dst, math.Float64bits(f.BZ))
	}
	return dst
}

// readFigure reports false for a figure that cannot be drawn.
func readFigure(d *history.Decoder) (f Figure, ok bool) {
	f.Shape = FigureShape(d.Fixed(1))
	for _, channel := range []*uint8{&f.Color.R, &f.Color.G, &f.Color.B, &f.Color.A} {
		*channel = uint8(d.Fixed(1))
	}
	for _, coordinate := range []*float64{&f.A.X, &f.A.Y, &f.B.X, &f.B.Y} {
		*coordinate = math.Float64frombits(d.Fixed(8))
	}
	f.Radius = math.Float32frombits(uint32(d.Fixed(4)))
	f.Text = d.Text()
	if len(d.Rest) >= 16 {
		f.AZ = math.Float64frombits(d.Fixed(8))
		f.BZ = math.Float64frombits(d.Fixed(8))
	}
	sum := f.A.X + f.A.Y + f.AZ + f.B.X + f.B.Y + f.BZ + float64(f.Radius)
	finite := math.Abs(sum) <= math.MaxFloat64
	return f, f.Shape <= Text && finite
}
