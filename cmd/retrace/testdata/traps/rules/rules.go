// Package rules has a session's Step, which reaches the helpers.
package rules

import (
	"log"
	"math"
	"time"

	"github.com/retrace/retrace/cmd/retrace/testdata/traps/helpers"
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/rollback"
)

// Brain is implemented in a package that imports this one.
type Brain interface{ Aim() float32 }

type Game struct {
	World   *physics.World
	Ball    physics.BodyID
	Brain   Brain
	Weights map[int]float32

	gust, shake float32
	ease        func(float64) float64
}

func New() *Game { return &Game{ease: math.Cbrt} } // want math

// Weather changes no world, but Step reads one of the fields that it sets.
func (g *Game) Weather() {
	g.gust = float32(math.Cos(1))  // want math
	g.shake = float32(math.Cos(2)) // only the camera reads this
}

func (g *Game) Shake() float32 { return g.shake }

func (g *Game) Step(f *rollback.Frame[int8]) error {
	t := float64(f.Number)
	push := helpers.Lerp(0, 1, float32(t)) + helpers.Scaled(2.5, float32(t))
	push += float32(helpers.Bob(t)) + helpers.Total(g.Weights) + float32(helpers.First(g.Weights))
	push += helpers.Age(time.Time{}) + helpers.Jitter() + float32(helpers.Secret())
	push += float32(helpers.Falloff(f.Number)) + helpers.Mix(push, push) + helpers.Safe(g.Weights, 1)
	push += float32(helpers.Excused(t)) + float32(helpers.Profile()) + g.gust + float32(g.ease(t)) + g.Brain.Aim()
	push += float32(helpers.Slow()) //retrace:ignore
	helpers.Both(func() {}, func() {})
	log.Println("frame", f.Number, "at", time.Now())
	g.World.Body(g.Ball).ApplyForce(geom.Vec{X: push})
	return g.World.Step(1.0/60, 4)
}
