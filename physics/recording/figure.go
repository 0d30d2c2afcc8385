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
	return history.AppendText(binary.LittleEndian.AppendUint32(dst, math.Float32bits(f.Radius)), f.Text)
}

// readFigure reports false for a figure that cannot be drawn.
func readFigure(w *history.Decoder) (f Figure, ok bool) {
	octet := func() uint8 { return uint8(w.Fixed(1)) }
	number := func() float64 { return math.Float64frombits(w.Fixed(8)) }
	f.Shape, f.Color = FigureShape(octet()), color.NRGBA{R: octet(), G: octet(), B: octet(), A: octet()}
	f.A, f.B = geom.Pos{X: number(), Y: number()}, geom.Pos{X: number(), Y: number()}
	f.Radius, f.Text = math.Float32frombits(uint32(w.Fixed(4))), w.Text()
	sum := f.A.X + f.A.Y + f.B.X + f.B.Y + float64(f.Radius)
	return f, f.Shape <= Text && math.Abs(sum) <= math.MaxFloat64
}
