package tilemap_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/tilemap"
)

// These declarations are those of docs/2d/tile-maps.md.

const (
	Ice = tilemap.Custom + iota
	Belt
	Stairs
	Spikes
)

var kinds = &tilemap.Kinds{
	Ice:    {Form: tilemap.Solid, Shape: physics.ShapeDef{Friction: physics.Some(0.02)}},
	Belt:   {Form: tilemap.HalfTop, Shape: physics.ShapeDef{ConveyorSpeed: 2}},
	Stairs: {Form: tilemap.SlopeBottomRight, Shape: physics.ShapeDef{OneWay: true}},
	Spikes: {Form: tilemap.HalfBottom, Shape: physics.ShapeDef{Sensor: true}},
}

const tilePixels = 16

// Tile numbers that are not listed, such as those of scenery, are Empty.
var cellOfTile = map[int]tilemap.Cell{1: tilemap.Solid, 2: tilemap.SlopeBottomRight, 3: Ice, 4: Spikes}

func loadTiles(w *physics.World, columns, rows int, tiles []int) (tilemap.Map, error) {
	cells := make([]tilemap.Cell, len(tiles))
	for i, tile := range tiles {
		cells[i] = cellOfTile[tile]
	}
	def := tilemap.Def{Columns: columns, Rows: rows, CellSize: 0.5, Kinds: kinds}
	return tilemap.Create(w, geom.Pos{}, def, cells)
}

type pixel struct{ X, Y float32 }

func place(level tilemap.Map, p pixel) geom.Pos {
	return level.Position(p.X/tilePixels, p.Y/tilePixels)
}

func spawn(w *physics.World, level tilemap.Map, feet pixel) (physics.CharacterID, error) {
	return w.CreateCharacter(physics.CharacterDef{Position: place(level, feet), Height: 0.9, Radius: 0.2})
}

func addPolygon(w *physics.World, level tilemap.Map, at pixel, outline []pixel, holes ...[]pixel) error {
	inMeters := func(corners []pixel) (points []geom.Vec) {
		for _, p := range corners {
			points = append(points, level.Offset(p.X/tilePixels, p.Y/tilePixels))
		}
		return points
	}
	var cutOut [][]geom.Vec
	for _, hole := range holes {
		cutOut = append(cutOut, inMeters(hole))
	}
	pieces, err := geom.SplitWithHoles(inMeters(outline), cutOut...)
	if err != nil {
		return err
	}
	body, err := w.CreateBody(physics.BodyDef{Position: place(level, at)})
	if err != nil {
		return err
	}
	for _, piece := range pieces {
		if _, err := w.CreateShape(body, piece, physics.ShapeDef{}); err != nil {
			return err
		}
	}
	return nil
}

func TestTheManualHasTheseDeclarations(t *testing.T) {
	page, err := os.ReadFile("../../docs/2d/tile-maps.md")
	check(t, err)
	source, err := os.ReadFile("manual_test.go")
	check(t, err)
	blocks := regexp.MustCompile("(?s)```go\\s+((?:const|type|func) .*?)```").FindAllStringSubmatch(string(page), -1)
	if len(blocks) == 0 {
		t.Error("the page has no declarations")
	}
	for _, block := range blocks {
		if !strings.Contains(string(source), block[1]) {
			t.Errorf("the page has code that is not run here:\n%s", block[1])
		}
	}
}

func TestAnEditorsLevelIsLoadedAsItIsSeen(t *testing.T) {
	eitherWayUp(t, func(t *testing.T, w *physics.World) {
		level, err := loadTiles(w, 6, 4, []int{
			0, 0, 0, 0, 0, 0,
			0, 9, 0, 0, 0, 0,
			4, 0, 0, 2, 3, 3,
			1, 1, 1, 1, 1, 1,
		})
		check(t, err)
		id, err := spawn(w, level, pixel{24, 40})
		check(t, err)
		hero := w.Character(id)
		for range 120 {
			hero.SetVelocity(geom.Vec{X: 0.875, Y: hero.Velocity().Y})
			run(t, w, 1)
		}
		ground, _ := hero.Ground()
		want := geom.Pos{X: 2.5, Y: -float64(w.Up().Y)}
		if level.CellOf(ground) != Ice || hero.Position().Sub(want).Len() > 0.05 {
			t.Errorf("the hero is at %v on cell %d, want it up the slope at %v on the ice", hero.Position(), level.CellOf(ground), want)
		}

		frame := []pixel{{0, 0}, {64, 0}, {64, 48}, {0, 48}}
		window := []pixel{{8, 8}, {56, 8}, {56, 24}, {8, 24}}
		check(t, addPolygon(w, level, pixel{160, 16}, frame, window))
		for p, want := range map[pixel]int{{190, 20}: 1, {190, 32}: 0, {190, 50}: 1, {190, 10}: 0} {
			if got := len(w.OverlapPoint(place(level, p), physics.Filter{}, nil)); got != want {
				t.Errorf("the pixel %v is in %d shapes, want %d", p, got, want)
			}
		}
	})
}
