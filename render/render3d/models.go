package render3d

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render/render3d/internal/setup"
)

type modelCache struct{}

func (c *modelCache) age() {}

func (c *modelCache) set(*setup.Item, geom3d.Shape) bool { return false }
