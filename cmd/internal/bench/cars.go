package bench

import (
	"cmp"
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit3d"
)

const (
	carsPerSide = 10
	carSteps    = 300
	carLot      = 30 // m on a side, in which one car goes round
)

// carField returns a square of cars that each drive in circles, on rolling ground of 1 m cells.
func carField(side int) *kit.Scene {
	height := func(x, z float32) float32 { return float32(0.3*geom.Sin(0.3*x)) + float32(0.3*geom.Sin(0.23*z)) }
	build := func(b *kit3d.Builder) {
		columns := side*carLot + 1
		heights := make([]float32, columns*columns)
		for i := range heights {
			heights[i] = height(float32(i%columns), float32(i/columns))
		}
		ground, err := geom3d.NewHeightField(heights, columns, 1)
		b.Check(err)
		b.Static(geom3d.Pos{}, 0, ground)

		var wheels []physics3d.WheelSettings
		for i := range 4 {
			wheels = append(wheels, physics3d.WheelSettings{Position: kit3d.Vec(float32(1-i/2*2)*1.3, -0.3, float32(1-i%2*2)*0.8)})
		}
		for i := range side * side {
			x, z := float32(i%side*carLot+carLot/2), float32(i/side*carLot+carLot/4)
			body := b.Body(physics3d.BodyDef{Type: physics3d.Dynamic, Position: kit3d.Pos(x, height(x, z)+0.8, z)},
				physics3d.ShapeDef{Density: physics.Some(300)}, geom3d.Box(2, 0.25, 1))
			id, err := b.World.CreateVehicle(physics3d.VehicleDef{Body: body, Wheels: wheels, TopSpeed: 8})
			b.Check(err)
			b.World.Vehicle(id).SetInput(physics3d.VehicleInput{Throttle: 1, Steer: 1})
		}
	}
	return &kit.Scene{Name: "cars3d", Form: &kit3d.Form{
		Def:   physics3d.WorldDef{Gravity: geom3d.Vec{Y: -10}, Capacity: physics3d.Capacity{Bodies: side*side + 1, Vehicles: side * side}},
		Build: build,
	}}
}

// checkCars returns an error unless every car is still driving.
func checkCars(w *physics3d.World) error {
	for id := range w.Vehicles() {
		if car := w.Vehicle(id); !car.Grounded() || car.Speed() < 5 {
			return fmt.Errorf("%w: car %d goes at %.1f m/s, and is on the ground: %v", ErrWrongEnd, id.Index(), car.Speed(), car.Grounded())
		}
	}
	return nil
}

// timeCars times some steps of a square of cars, after some that are skipped.
func timeCars(side, workers, skipped, steps int) (Result, error) {
	play, err := startPlay(carField(side), workers, skipped)
	if err != nil {
		return Result{}, err
	}
	w := play.World.(*physics3d.World)
	defer w.Close()
	took, err := stepTime(w, 1, steps)
	note := fmt.Sprintf("a step of %d cars on a height field", side*side)
	return Result{Scene: "cars 3D", Steps: steps, Ms: took, Hash: hex(w.Hash()), Note: note}, cmp.Or(err, checkCars(w))
}

// measureCars times a field of cars against the large pyramid.
func measureCars(o Options) ([]Result, error) {
	return besidePyramid3D(o, func(workers int) (Result, error) { return timeCars(carsPerSide, workers, 120, carSteps) })
}
