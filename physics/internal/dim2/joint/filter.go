package joint

import "github.com/retrace/retrace/physics/internal/dim2/state"

// A filter joint has no rows. Like any joint, it keeps its bodies from colliding and puts them in
// one island.

func init() { define(state.Filter, kind{form: NoRows}) }
