package state

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/limit"
)

// Wind is moving air.
type Wind struct {
	Velocity  geom3d.Vec `range:"speed" unit:"m/s"`
	Drag      float32    `range:"rate" unit:"kg/(m²·s)"`
	Gust      float32    `range:"fraction"`
	GustHertz float32    `range:"rate" unit:"Hz"`
}

// AdvanceGusts moves the gusts on by a step. Their phase is summed, and not worked out from the time, so that
// a change of their rate makes no jump in it.
func (w *World) AdvanceGusts(dt float32) {
	w.GustPhase += float64(float64(dt) * float64(w.Wind.GustHertz))
}

// WindAt returns the air's velocity at a place. Gusts are two waves that travel downwind, whose periods never line up.
func (w *World) WindAt(p geom3d.Pos) geom3d.Vec {
	wind := &w.Wind
	if wind.Gust == 0 {
		return wind.Velocity
	}
	// The delay is how long the air takes to come here from the origin, in seconds.
	delay := float64(p.Vec().Dot(wind.Velocity)) / float64(max(wind.Velocity.Dot(wind.Velocity), 1))
	phase := max(-1e18, min(w.GustPhase, 1e18)) - float64(delay*float64(wind.GustHertz))
	gust := float32(0.6*sinOfTurns(phase)) + float32(0.4*sinOfTurns(float64(phase*(math.Phi+1))))
	return Saturate(wind.Velocity.Scale(1+float32(wind.Gust*gust)), limit.Speed)
}

func sinOfTurns(turns float64) float32 {
	return geom.Sin(float32(2 * math.Pi * (turns - math.Floor(turns))))
}
