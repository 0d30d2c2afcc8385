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

	// A 3D game uses these in place of A and B. A geom3d.Pos can be assigned to them and from them.
	// Their type has no name so that a 2D game need not link geom3d.
	A3D, B3D struct{ X, Y, Z float64 }
}

// place3D is the type of a figure's places in 3D.
type place3D = struct{ X, Y, Z float64 }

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
	a, b := f.A3D, f.B3D
	is3D := a != place3D{} || b != place3D{}
	if !is3D {
		a = place3D{X: f.A.X, Y: f.A.Y}
		b = place3D{X: f.B.X, Y: f.B.Y}
	}
	dst = append(dst, uint8(f.Shape), f.Color.R, f.Color.G, f.Color.B, f.Color.A)
	for _, x := range [...]float64{a.X, a.Y, b.X, b.Y} {
		dst = binary.LittleEndian.AppendUint64(dst, math.Float64bits(x))
	}
	dst = binary.LittleEndian.AppendUint32(dst, math.Float32bits(f.Radius))
	dst = history.AppendText(dst, f.Text)
	if is3D {
		dst = binary.LittleEndian.AppendUint64(dst, math.Float64bits(a.Z))
		dst = binary.LittleEndian.AppendUint64(dst, math.Float64bits(b.Z))
	}
	return dst
}

// readFigure reports false for a figure that cannot be drawn.
func readFigure(d *history.Decoder) (f Figure, ok bool) {
	f.Shape = FigureShape(d.Fixed(1))
	for _, channel := range []*uint8{&f.Color.R, &f.Color.G, &f.Color.B, &f.Color.A} {
		*channel = uint8(d.Fixed(1))
	}
	var a, b place3D
	for _, coordinate := range []*float64{&a.X, &a.Y, &b.X, &b.Y} {
		*coordinate = math.Float64frombits(d.Fixed(8))
	}
	f.Radius = math.Float32frombits(uint32(d.Fixed(4)))
	f.Text = d.Text()
	if len(d.Rest) >= 16 {
		a.Z = math.Float64frombits(d.Fixed(8))
		b.Z = math.Float64frombits(d.Fixed(8))
		f.A3D, f.B3D = a, b
	} else {
		f.A = geom.Pos{X: a.X, Y: a.Y}
		f.B = geom.Pos{X: b.X, Y: b.Y}
	}
	sum := a.X + a.Y + a.Z + b.X + b.Y + b.Z + float64(f.Radius)
	finite := math.Abs(sum) <= math.MaxFloat64
	return f, f.Shape <= Text && finite
}
