package benchmarks3d

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit3d"
)

const (
	rainTiles   = 10 // along x and along z
	tileSize    = 15 // m
	dollsOnTile = 3
	rainDolls   = rainTiles * rainTiles * dollsOnTile
)

// Rain is many small islands of joints with limits, friction and springs, which land on meshes.
var Rain = kit.Scene{
	Name:     "rain3d",
	About:    "300 ragdolls fall on 100 rings, a column at a time. Then each column is taken away, and falls again.",
	Settings: []kit.Setting{kit3d.GravitySetting, kit.SleepSetting},
	Form: &kit3d.Form{
		View: kit3d.View{Bounds: kit3d.Bounds(-75, 0, -75, 75, 22, 75), Yaw: 0.5, Pitch: 0.5},
		Def: physics3d.WorldDef{
			Gravity: gravity,
			Capacity: physics3d.Capacity{
				Bodies: rainTiles*rainTiles + rainDolls*len(bones), Shapes: 2*rainTiles*rainTiles + rainDolls*len(bones),
				Contacts: 48_000, Joints: rainDolls * len(bones), GameBytes: 16,
			},
		},
		Build:   buildRain,
		NewRule: rainRule,
		Toys:    kit.Toys{Size: 1, Density: density},
	},
}

type rainGame struct{ Drops uint32 }

func buildRain(b *kit3d.Builder) {
	const floorCells, ringCells = 8, 16
	floor := latticeMesh(b, floorCells, floorCells, func(column, row int) geom3d.Vec {
		return kit3d.Vec(float32(column-floorCells/2), 0, float32(row-floorCells/2)).Scale(float32(tileSize) / floorCells)
	})
	ring := latticeMesh(b, ringCells, ringCells, func(aroundTube, aroundRing int) geom3d.Vec {
		section := onCircle(1, float32(aroundTube%ringCells)*(360.0/ringCells), 0)
		return onCircle(3.75+section.X, float32(aroundRing%ringCells)*(360.0/ringCells), section.Y)
	})
	for column := range rainTiles {
		for row := range rainTiles {
			tile := b.Static(tileCenter(column, row), 0, floor)
			b.Shapes(tile, physics3d.ShapeDef{UserData: role.Stone}, ring)
		}
	}
	dropColumn(b, 0)
	b.Check(kit.SetGame(b.World, rainGame{Drops: 1}))
}

func tileCenter(column, row int) geom3d.Pos {
	return kit3d.Pos(float32((2*column+1-rainTiles)*tileSize)/2, 0, float32((2*row+1-rainTiles)*tileSize)/2)
}

// rainRule drops two columns in every 64 steps, 16 steps apart.
func rainRule(w *physics3d.World) (kit.Rule, error) {
	block, err := physics3d.GameOf[rainGame](w)
	return func(kit.Input, float32) error {
		step := w.StepCount()
		if step == 0 || step%64 != 0 && step%64 != 16 {
			return nil
		}
		game := block.Get()
		b := kit3d.Builder{World: w}
		dropColumn(&b, int(game.Drops%rainTiles))
		game.Drops++
		block.Set(game)
		return b.Err
	}, err
}

// dropColumn puts dolls high above each tile of a column, in place of those that it had.
func dropColumn(b *kit3d.Builder, column int) {
	tag := role.Column + uint64(column)
	for id := range b.World.Bodies() {
		if body := b.World.Body(id); body.UserData() == tag {
			body.Destroy()
		}
	}
	for row := range rainTiles {
		for doll := range dollsOnTile {
			feet := tileCenter(column, row).Add(kit3d.Vec(0.75*float32(doll), 20, 0))
			addDoll(b, feet, int32(row*rainTiles+column), tag)
		}
	}
}
