package recording_test

import (
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/recording"
)

func TestAFigureComesBackWithThePlacesThatItWasGiven(t *testing.T) {
	w := must(physics.NewWorld(physics.WorldDef{}))
	rec := recording.Record(w, recording.Options{})
	figures := []recording.Figure{
		{A: geom.Pos{X: 1, Y: 2}, B: geom.Pos{X: 3, Y: 4}},
		{A3D: geom3d.Pos{X: 1, Y: 2, Z: 3}, B3D: geom3d.Pos{X: 4, Y: 5, Z: 6}},
		{B3D: geom3d.Pos{X: 1}}, // It is in 3D though no place has a z.
	}
	for _, figure := range figures {
		rec.Draw(figure)
	}
	if got := must(rec.Run().Figures(0)); !slices.Equal(got, figures) {
		t.Errorf("the figures are %+v, want %+v", got, figures)
	}
}
