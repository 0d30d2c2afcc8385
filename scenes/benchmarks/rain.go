package benchmarks

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit2d"
)

const (
	rainFloors       = 5
	rainFloorSpacing = 45 // m
	rainTiles        = 501
	rainColumns      = 40
	dollsInGroup     = 5
	stepsPerColumn   = 8
	rainDolls        = rainFloors * rainColumns * dollsInGroup
)

// Rain is many small islands of joints with limits, motors and springs, which keep being replaced.
var Rain = kit.Scene{
	Name:     "rain",
	About:    "1,000 ragdolls fall on five floors, a column at a time. Then each column is taken away, and falls again.",
	Settings: []kit.Setting{kit2d.GravitySetting, kit.SleepSetting},
	Form: &kit2d.Form{
		View: calc.Bounds(-130, -5, 130, 225),
		Def: physics.WorldDef{
			Gravity: geom.Vec{Y: -10},
			Capacity: physics.Capacity{
				Bodies: 1 + rainDolls*len(limbs), Shapes: rainFloors*rainTiles + rainDolls*(len(limbs)+2),
				Contacts: 120_000, Joints: rainDolls * len(limbs),
			},
		},
		Build: func(b *kit2d.Builder) {
			ground := b.Static(geom.Pos{})
			for floor := range rainFloors {
				for tile := range rainTiles {
					at := geom.Vec{X: float32(tile-rainTiles/2) / 2, Y: float32(floor * rainFloorSpacing)}
					b.Shapes(ground, physics.ShapeDef{}, geom.Box(0.25, 0.25).At(at, 0))
				}
			}
			dropColumn(b, 0)
		},
		NewRule: func(w *physics.World) (kit.Rule, error) {
			return func(kit.Input, float32) error {
				b := kit2d.Builder{World: w}
				if step := w.StepCount(); step > 0 && step%stepsPerColumn == 0 {
					dropColumn(&b, int(step/stepsPerColumn%rainColumns))
				}
				return b.Err
			}, nil
		},
	},
}

// dropColumn puts a group of dolls high above each floor, in place of those that the column had.
func dropColumn(b *kit2d.Builder, column int) {
	tag := role.Column + uint64(column)
	for id := range b.World.Bodies() {
		if body := b.World.Body(id); body.UserData() == tag {
			body.Destroy()
		}
	}
	const width = 250.0 / rainColumns
	left := float64(width*(float64(column)+0.5)) - 125
	for floor := range rainFloors {
		for doll := range dollsInGroup {
			feet := geom.Pos{X: left + float64(float64(doll)/2), Y: float64(40 + floor*rainFloorSpacing)}
			addDoll(b, feet, doll, tag)
		}
	}
}
