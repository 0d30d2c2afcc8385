package state

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
)

// Wind is moving air.
type Wind struct {
	Velocity  geom.Vec `range:"speed" unit:"m/s"`
	Drag      float32  `range:"rate" unit:"kg/(m·s)"`
	Gust      float32  `range:"fraction"`
	GustHertz float32  `range:"rate" unit:"Hz"`
}

// WindAt returns the air's velocity at a place. Gusts are two waves that travel
// downwind, whose periods never line up.
func (w *World) WindAt(p geom.Pos) geom.Vec {
	wind := &w.Wind
	if wind.Gust == 0 {
		return wind.Velocity
	}
	// The delay is how long the air takes to come here from the origin, in seconds.
	delay := float64(p.Sub(geom.Pos{}).Dot(wind.Velocity)) / float64(max(wind.Velocity.Dot(wind.Velocity), 1))
	seconds := max(-1e12, min(w.Time, 1e12)) - delay
	wave := func(rate float64) float32 {
		turns := float64(seconds * float64(wind.GustHertz) * rate)
		return geom.Sin(float32(2 * math.Pi * (turns - math.Floor(turns))))
	}
	gust := float32(0.6*wave(1)) + float32(0.4*wave(math.Phi+1))
	return Saturate(wind.Velocity.Scale(1+float32(wind.Gust*gust)), limit.Speed)
}
