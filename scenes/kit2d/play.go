package kit2d

import (
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/scenes/kit"
)

// Play is a [kit.Play] whose world is known to be 2D.
type Play struct {
	*kit.Play
	World *physics.World
}

// New is [kit.Scene.New] for a scene that must be 2D.
func New(s *kit.Scene, workers int) (*Play, error) {
	if FormOf(s) == nil {
		return nil, fmt.Errorf("scene %s is not 2D", s.Name)
	}
	p, err := s.New(workers)
	if err != nil {
		return nil, err
	}
	return &Play{Play: p, World: p.World.(*physics.World)}, nil
}
