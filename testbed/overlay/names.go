package overlay

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/ui"
)

// Names writes over each body and joint the label that the game gave it.
func (p *Painter) Names(run *recording.Run) {
	for id := range p.World.Bodies() {
		label := run.Label(p.World, recording.Object{Kind: "body", Index: id.Index()})
		if label == "" {
			continue
		}
		body, drawn := p.World.Body(id), p.Center(id)
		box := geom.Bounds{Min: body.Center(), Max: body.Center()}
		for shape := range body.Shapes() {
			box = box.Union(p.World.Shape(shape).Bounds())
		}
		lag := drawn.Sub(body.Center())
		p.Caption(geom.Bounds{Min: box.Min.Add(lag), Max: box.Max.Add(lag)}, label, ui.Ink)
	}
	for id := range p.World.Joints() {
		if label := run.Label(p.World, recording.Object{Kind: "joint", Index: id.Index()}); label != "" {
			at, _ := p.World.Joint(id).WorldAnchors()
			p.Caption(geom.Bounds{Min: at, Max: at}, label, ui.Teal)
		}
	}
}
