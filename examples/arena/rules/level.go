package rules

import (
	"errors"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/tilemap"
)

// The size of the level, in cells of one meter. The world's origin is the middle of its bottom edge.
const (
	Columns = 32
	Rows    = 18
)

// The level is written as an editor would export it: rows from the top, and objects in pixels with y down.
const tilePixels = 16

type pixel struct{ X, Y float32 }

var (
	tiles = [Rows]string{
		`################################`,
		`##^^^^^^^^^^^^^^^^^^^^^^^^^^^^##`,
		`#F............................7#`,
		`#..............................#`,
		`#..............................#`,
		`#===........................===#`,
		`#..............................#`,
		`#..............................#`,
		`#..iiii..................iiii..#`,
		`#..............................#`,
		`#..............................#`,
		`#.......====........====.......#`,
		`#====......................====#`,
		`#.......__............__.......#`,
		`#......####..........####......#`,
		`###Dd......................bB###`,
		`###########>>>####<<<###########`,
		`################################`,
	}

	spawnPixels  = [MaxPlayers]pixel{{44, 79}, {468, 79}, {144, 215}, {368, 215}} // of the feet
	supplyPixels = [...]pixel{{256, 246}, {256, 72}, {144, 248}, {368, 248}, {40, 180}, {472, 180}}
	hookPixels   = [...]pixel{{160, 24}, {352, 24}}
	pressPixel   = pixel{256, 186}

	// The keystone floats above the press. Its corners are measured from the middle of its window.
	keystonePixel   = pixel{256, 152}
	keystoneOutline = []pixel{{-32, -24}, {32, -24}, {42, -14}, {42, 0}, {26, 24}, {-26, 24}, {-42, 0}, {-42, -14}}
	keystoneWindow  = []pixel{{-7, -13}, {7, -13}, {14, 0}, {7, 13}, {-7, 13}, {-14, 0}}
)

// The categories of shape.
const (
	Stone       = 1 << iota // all that stops an arrow; the default category
	ledgeShape              // holds archers only
	archerShape             // an archer's box
	reachShape              // the sensor around an archer
	arrowShape              // an arrow in flight
	itemShape               // a pickup or a rope's ring, which only a reach notices
)

// The cells with materials of their own.
const (
	Ice = tilemap.Custom + iota
	BeltRight
	BeltLeft
)

// BeltSpeed is how fast the belts carry toward the press, in m/s.
const BeltSpeed = 3

var kinds = &tilemap.Kinds{
	tilemap.OneWay: {Form: tilemap.OneWay, Shape: physics.ShapeDef{Filter: physics.Filter{Category: ledgeShape}}},
	Ice:            {Form: tilemap.HalfTop, Shape: physics.ShapeDef{Friction: physics.Some(0.08)}},
	BeltRight:      {Form: tilemap.Solid, Shape: physics.ShapeDef{ConveyorSpeed: BeltSpeed}},
	BeltLeft:       {Form: tilemap.Solid, Shape: physics.ShapeDef{ConveyorSpeed: -BeltSpeed}},
}

var cellOfTile = map[rune]tilemap.Cell{
	'#': tilemap.Solid, '=': tilemap.OneWay, '^': tilemap.HalfTop, '_': tilemap.HalfBottom,
	'F': tilemap.SlopeTopLeft, '7': tilemap.SlopeTopRight,
	'D': tilemap.GentleBottomLeftThick, 'd': tilemap.GentleBottomLeftThin,
	'B': tilemap.GentleBottomRightThick, 'b': tilemap.GentleBottomRightThin,
	'i': Ice, '>': BeltRight, '<': BeltLeft,
}

// Level is what stands in the arena from the first round to the last.
type Level struct {
	Map      tilemap.Map
	Keystone physics.BodyID
	Press    physics.BodyID
	Ropes    [len(hookPixels)]Rope
}

func buildLevel(w *physics.World) (l Level, err error) {
	var cells []tilemap.Cell
	for _, row := range tiles {
		for _, tile := range row {
			cells = append(cells, cellOfTile[tile])
		}
	}
	def := tilemap.Def{Columns: Columns, Rows: Rows, CellSize: 1, Kinds: kinds}
	l.Map, err = tilemap.Create(w, geom.Pos{X: -Columns / 2, Y: Rows}, def, cells)
	if err != nil {
		return l, err
	}
	return l, errors.Join(l.addKeystone(w), l.addPress(w), l.addRopes(w))
}

func (l *Level) addKeystone(w *physics.World) error {
	pieces, err := geom.SplitWithHoles(l.inMeters(keystoneOutline), l.inMeters(keystoneWindow))
	if err != nil {
		return err
	}
	l.Keystone, err = w.CreateBody(physics.BodyDef{Position: l.place(keystonePixel)})
	if err != nil {
		return err
	}
	for _, piece := range pieces {
		if _, err := w.CreateShape(l.Keystone, piece, physics.ShapeDef{}); err != nil {
			return err
		}
	}
	return nil
}

// place returns where a pixel of the level is in the world.
func (l *Level) place(p pixel) geom.Pos { return l.Map.Position(p.X/tilePixels, p.Y/tilePixels) }

func (l *Level) inMeters(corners []pixel) (points []geom.Vec) {
	for _, p := range corners {
		points = append(points, l.Map.Offset(p.X/tilePixels, p.Y/tilePixels))
	}
	return points
}
