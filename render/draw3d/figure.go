package draw3d

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render/render3d"
)

// Figures adds a game's debug drawing: what it gives to [recording.Recorder.Draw], or what
// [recording.Run.Figures] gives back. A figure whose color has no alpha is yellow, and a circle faces
// the eye. The list holds no text, so write a figure's at the point that [render3d.Camera.ToScreen]
// gives for its A3D.
func Figures(l *render3d.List, c render3d.Camera, figures ...recording.Figure) {
	p := pen{list: l, camera: c, through: 0.6}
	for _, figure := range figures {
		ink := figure.Color
		if ink.A == 0 {
			ink = markYellow
		}
		a, b := geom3d.Pos(figure.A3D), geom3d.Pos(figure.B3D)
		switch figure.Shape {
		case recording.Line:
			p.segment(a, b, ink)
		case recording.Arrow:
			p.arrow(a, b.Sub(a), ink)
		case recording.Box:
			p.frame(geom3d.Bounds{Min: a, Max: b}, ink)
		case recording.Circle:
			p.ring(a, max(figure.Radius, p.meters(a, 0, 3, 3)), ink)
		}
	}
}
