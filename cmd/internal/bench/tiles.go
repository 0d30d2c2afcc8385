package bench

import (
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/random"
	"github.com/retrace/retrace/physics/tilemap"
)

// The level is a walled tower of floors. Each is rough ground under open air, with
// ledges in the air.
const (
	levelColumns = 500
	floors       = 10
	floorRows    = 12
	levelTiles   = 15_000
	levelBodies  = 100
)

// levelCells returns exactly levelTiles filled cells.
func levelCells(rng *random.Source) []tilemap.Cell {
	cells := make([]tilemap.Cell, levelColumns*floors*floorRows)
	filled := 0
	fill := func(column, row, width int, cell tilemap.Cell) {
		for i := range width {
			if at := &cells[row*levelColumns+column+i]; *at == tilemap.Empty && filled < levelTiles {
				*at = cell
				filled++
			}
		}
	}
	for row := range floors * floorRows {
		fill(0, row, 1, tilemap.Solid)
		fill(levelColumns-1, row, 1, tilemap.Solid)
		if row%floorRows >= floorRows-2 {
			fill(0, row, levelColumns, tilemap.Solid)
		}
	}
	for filled < levelTiles {
		column := rng.IntN(levelColumns - 8)
		top := floorRows * rng.IntN(floors)
		width := 3 + rng.IntN(6)
		if rng.IntN(2) == 0 {
			fill(column, top+floorRows-3, width, tilemap.Solid)
		} else {
			fill(column, top+3+3*rng.IntN(2), width, tilemap.OneWay)
		}
	}
	return cells
}

// tileLevel returns the level, two seconds after its bodies were thrown into it. They
// have no friction, so they keep sliding and bouncing.
func tileLevel(workers int) (*physics.World, error) {
	w, err := physics.NewWorld(physics.WorldDef{
		Gravity: geom.Vec{Y: -10}, Capacity: physics.Capacity{Bodies: 128, Shapes: 2048}, Workers: workers,
	})
	if err != nil {
		return nil, err
	}
	if err := fillLevel(w); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

func fillLevel(w *physics.World) error {
	rng := random.New(1)
	level, err := tilemap.Create(w, geom.Pos{}, tilemap.Def{Columns: levelColumns, Rows: floors * floorRows}, levelCells(&rng))
	if err != nil {
		return err
	}
	shapes := []geom.Shape{geom.Box(0.4, 0.4), geom.Circle{Radius: 0.4}, geom.Capsule{B: geom.Vec{Y: 0.4}, Radius: 0.3}}
	for i := range levelBodies {
		body, err := w.CreateBody(physics.BodyDef{
			Type: physics.Dynamic, Position: level.Center(25+50*(i/floors), floorRows*(i%floors)+4),
			Velocity: geom.Vec{X: rng.Range(3, 8) * float32(1-2*rng.IntN(2))},
		})
		if err != nil {
			return err
		}
		if _, err := w.CreateShape(body, shapes[i%len(shapes)], physics.ShapeDef{Friction: physics.Some(0), Restitution: 0.5}); err != nil {
			return err
		}
	}
	_, err = stepTime(w, 1, 120)
	return err
}

// checkLevel holds that every body is awake and inside the level.
func checkLevel(w *physics.World) error {
	inside := geom.Bounds{Min: geom.Pos{Y: -floors * floorRows}, Max: geom.Pos{X: levelColumns}}
	for b := range dynamicBodies(w) {
		if at := b.Center(); !b.Awake() || !inside.ContainsPoint(at) {
			return fmt.Errorf("%w: the body at %v is asleep or outside the level", ErrWrongEnd, at)
		}
	}
	return nil
}

// measureTiles times a rollback on the level, against the large pyramid's step.
func measureTiles(o Options) ([]Result, error) {
	pyramid, err := pyramidStep(o)
	if err != nil {
		return nil, err
	}
	w, err := tileLevel(o.Workers)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	c, err := rollBack(w, newCheckpointRing, o.Runs, 200)
	if err != nil {
		return nil, err
	}
	took := ms(c.rollback())
	return []Result{{
		Scene: "tiles", Steps: rollbackDepth, Ms: took, Ratio: new(took / pyramid), Hash: hex(w.Hash()),
		Note: fmt.Sprintf("%.2f× large_pyramid's step of %.3f ms, for a rollback of %d bodies on %d tiles in %d shapes",
			took/pyramid, pyramid, levelBodies, levelTiles, w.Counters().Shapes-levelBodies),
	}}, checkLevel(w)
}
