// Command fusing is a game with a product that arm64 fuses. "fusing record FILE" plays a match of two peers,
// and "fusing replay FILE" runs that file through the same Step.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/physics/rollback"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func newGame() rollback.Config[float32] {
	w := must(physics3d.NewWorld(physics3d.WorldDef{Capacity: physics3d.Capacity{Bodies: 4}}))
	id := must(w.CreateBody(physics3d.BodyDef{Type: physics3d.Dynamic}))
	must(w.CreateShape(id, geom3d.Sphere{Radius: 1}, physics3d.ShapeDef{}))
	return rollback.Config[float32]{AnyWorld: w, Step: func(f *rollback.Frame[float32]) error {
		ball := w.Body(id)
		ball.ApplyForce(geom3d.Vec{Y: f.Inputs[1]})
		if f.Number >= 30 {
			ball.SetVelocity(geom3d.Vec{X: ball.Velocity().X*0.93 + f.Inputs[0]}) // the product
		}
		return w.Step(1.0/60, 4)
	}}
}

func record(path string) error {
	link := &rollback.Link{Delay: 3}
	var peers [2]*rollback.Session[float32]
	var recorder *recording.Recorder
	for i := range peers {
		config := newGame()
		config.Local = []int{i}
		config.Transport = link.Transport(i)
		if i == 0 {
			recorder = must(recording.CreateAny(path, config.AnyWorld, recording.Options{CallSites: true}))
			config.Recorder = recorder
		}
		peers[i] = must(rollback.New(config))
	}
	for tick := range 120 {
		link.Tick()
		for _, peer := range peers {
			must(peer.Advance(float32(tick%7) / 3))
		}
	}
	return recorder.Close()
}

func replay(path string) error {
	run := must(recording.OpenFile(context.Background(), path, recording.ReadOptions{Engines: []physics.Engine{physics3d.Engine()}}))
	return errors.Join(rollback.Replay(newGame(), run), run.Close())
}

func main() {
	do := map[string]func(string) error{"record": record, "replay": replay}[os.Args[1]]
	fmt.Println(do(os.Args[2]))
}
