package bench

import (
	"cmp"
	"fmt"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit3d"
)

const (
	clothSide  = 100 // particles
	clothSteps = 180
)

// drape returns a world in which a cloth of 5 m falls in gusts over a ball and a table, and onto the ground.
func drape(workers int) (*physics3d.World, physics3d.SoftBody, error) {
	w, err := physics3d.NewWorld(physics3d.WorldDef{
		Gravity: geom3d.Vec{Y: -10}, Workers: workers, NoSleep: true,
		Capacity: physics3d.Capacity{Bodies: 4, Particles: clothSide * clothSide},
	})
	if err != nil {
		return nil, physics3d.SoftBody{}, err
	}
	w.SetWind(physics3d.Wind{Velocity: geom3d.Vec{X: 1}, Drag: 1, Gust: 0.5, GustHertz: 0.5})
	b := kit3d.Builder{World: w}
	b.Ground(20)
	b.Static(kit3d.Pos(-1, 0.7, 0), 0, geom3d.Sphere{Radius: 0.7})
	b.Static(kit3d.Pos(1, 0.5, 0), 0, geom3d.Box(0.5, 0.5, 0.8))
	mesh := b.SoftMesh(geom3d.NewCloth(kit3d.Vec(-2.5, 1.6, -2.5), kit3d.Vec(5, 0, 0), kit3d.Vec(0, 0, 5), clothSide, clothSide))
	cloth := b.SoftBody(mesh, physics3d.SoftBodyDef{Mass: physics.Some(6), Shear: 20, Bending: 1e-4})
	return w, w.SoftBody(cloth), b.Err
}

// checkDrape verifies that the cloth lies on the ball and the ground, and that its rows have kept their lengths.
func checkDrape(cloth physics3d.SoftBody) error {
	var length float32
	positions := cloth.Positions(nil)
	for i := 1; i < len(positions); i++ {
		if i%clothSide != 0 {
			length += positions[i].Sub(positions[i-1]).Len() / clothSide
		}
	}
	if bounds := cloth.Bounds(); math.Abs(bounds.Min.Y) > 0.005 || math.Abs(bounds.Max.Y-1.44) > 0.03 || length < 4.9 || length > 5.1 {
		return fmt.Errorf("%w: the cloth is from %.3f to %.3f m high, and its rows are %.3f m long", ErrWrongEnd, bounds.Min.Y, bounds.Max.Y, length)
	}
	return nil
}

// timeDrape times the first three seconds of a drape.
func timeDrape(workers int) (Result, error) {
	w, cloth, err := drape(workers)
	if err != nil {
		return Result{}, err
	}
	defer w.Close()
	took, err := stepTime(w, 1, clothSteps)
	note := fmt.Sprintf("a step of %d particles", clothSide*clothSide)
	return Result{Scene: "cloth 3D", Steps: clothSteps, Ms: took, Hash: hex(w.Hash()), Note: note}, cmp.Or(err, checkDrape(cloth))
}

// measureCloth times a drape against the large pyramid.
func measureCloth(o Options) ([]Result, error) { return besidePyramid3D(o, timeDrape) }
