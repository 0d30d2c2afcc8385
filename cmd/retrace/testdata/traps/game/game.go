// Package game changes worlds without a session.
package game

import (
	"math"
	"math/rand"
	"time"

	"github.com/klauspost/compress"

	"github.com/retrace/retrace/cmd/retrace/testdata/traps/rules"
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

type Chaser struct{}

var _ rules.Brain = Chaser{}

func (Chaser) Aim() float32 { return float32(math.Atan2(1, 2)) } // want math

func Launch(w *physics3d.World, id physics3d.BodyID, angle float64, name []byte) {
	up := math.Sin(angle)                            // want math
	up += float64(compress.ShannonEntropyBits(name)) // want math
	w.Body(id).SetVelocity(geom3d.Vec{Y: float32(up)})
}

func Score(block physics.Game[int64]) { block.Set(time.Now().Unix()) } // want clock

// Look only reads a world.
func Look(w *physics3d.World, id physics3d.BodyID) float64 { return math.Sin(w.Body(id).Position().X) }

func spin(w *physics.World, id physics.BodyID, speed float32) { w.Body(id).SetSpin(speed) }

// Stir changes a world through another function.
func Stir(w *physics.World, ids map[physics.BodyID]bool, id physics.BodyID) (took time.Duration) {
	start := time.Now()
	speed := float32(math.Pow(2, 0.3)) // want math
	for id := range ids {              // want map
		spin(w, id, speed)
	}
	if rand.Intn(2) == 0 { // want random
		spin(w, id, 0)
	}
	return time.Since(start)
}

// Loop is a main loop, which may read the clock to decide when to step, but not by how much.
func Loop(w physics.AnyWorld, serve func()) {
	go serve()
	last := time.Now() // want clock
	for time.Since(last) < time.Second {
		_ = w.Step(1.0/60, 4)
	}
	dt := time.Since(last).Seconds() // want clock
	_ = w.Step(float32(dt), 4)
}
