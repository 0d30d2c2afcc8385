package match

import (
	"github.com/retrace/retrace/examples/sumo/rules"
	"github.com/retrace/retrace/physics/geom"
)

// Bot returns an input for this peer's wrestler. It charges the nearest rival, and shuns the edge.
func (m *Match) Bot() rules.Input {
	if m.Room.Spectating() {
		return rules.Input{}
	}
	world := m.Game.World
	at := world.Body(m.Game.Wrestlers[m.Room.Seat()]).Position()
	toCenter := at.Vec().Neg()
	toRival := geom.Vec{X: 4 * rules.FullRing}
	for player, id := range m.Game.Wrestlers {
		rival := world.Body(id)
		if way := rival.Position().Sub(at); player != m.Room.Seat() && rival.Enabled() && way.Len() < toRival.Len() {
			toRival = way
		}
	}
	// Each seat swerves in a rhythm of its own, so that two bots do not meet head on for ever.
	swerve := geom.Sin(float32(m.Session.Frame()) / float32(11+6*m.Room.Seat()))
	way := toRival.Unit().AddScaled(toRival.Unit().Left(), swerve).Unit()
	isSafe := toCenter.Len() < 0.7*m.Game.State().Ring()
	if !isSafe {
		way = toCenter.Unit()
	}
	return rules.Input{X: int8(1.99 * way.X), Y: int8(1.99 * way.Y), Dash: isSafe && toRival.Len() < 2}
}
