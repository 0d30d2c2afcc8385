package sim

import (
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// SetWind is the call that changes the air.
var SetWind = declare[WindArgs](6, "SetWind",
	engine.Setting("velocity", "drag", "gust", "gustHertz"), engine.Inside("wind"), engine.AsStruct())

// WindArgs are the arguments of [SetWind].
type WindArgs struct{ state.Wind }

func (*WindArgs) check(*Sim) error { return nil }

func (c *WindArgs) apply(s *Sim) {
	if c.Wind != s.World.Row.Wind {
		s.islands.WakeAll()
	}
	s.World.Row.Wind = c.Wind
}
