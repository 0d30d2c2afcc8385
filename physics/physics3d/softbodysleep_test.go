package physics3d_test

import (
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

func TestClothSleepsOnVoxelsAndFallsWhenTheyAreDugAway(t *testing.T) {
	w := softWorld(t, gravity)
	cells := w.Voxels(must(w.CreateVoxels(must(w.CreateBody(physics3d.BodyDef{})), physics3d.VoxelsDef{CellSize: 0.25}, physics3d.ShapeDef{})))
	w.check(cells.Fill(cell(-8, -2, -8), cell(7, -1, 7), 1))
	_, cloth := w.soft(sheet(1, 6), physics3d.SoftBodyDef{Position: geom3d.Pos{Y: 0.8}, Velocity: geom3d.Vec{Y: -100}})
	w.settle(2)
	near(t, "its underside", cloth.Bounds().Min.Y, 0, 0.002)
	w.check(cells.Fill(cell(-4, -1, -4), cell(3, -1, 3), 0))
	w.settle(2)
	near(t, "its underside, in the pit", cloth.Bounds().Min.Y, -0.25, 0.002)
}

func TestASoftBodyWakesWhenWhatActsOnItChanges(t *testing.T) {
	var floor physics3d.BodyID
	floorShape := func(w testWorld) physics3d.Shape { return w.Shape(slices.Collect(w.Body(floor).Shapes())[0]) }
	for name, change := range map[string]func(testWorld){
		"the floor goes":      func(w testWorld) { w.Body(floor).Destroy() },
		"the floor sinks":     func(w testWorld) { w.Body(floor).SetPose(geom3d.Pos{Y: -1.05}, geom3d.Quat{}) },
		"its filter changes":  func(w testWorld) { floorShape(w).SetFilter(physics3d.Filter{Mask: 2}) },
		"it becomes a sensor": func(w testWorld) { floorShape(w).SetSensor(true) },
		"it begins to convey": func(w testWorld) { floorShape(w).SetConveyorVelocity(xAxis) },
		"gravity turns":       func(w testWorld) { w.SetGravity(yAxis) },
		"the wind rises":      func(w testWorld) { w.SetWind(physics3d.Wind{Velocity: yAxis.Scale(9), Drag: 9}) },
		"a blast goes off": func(w testWorld) {
			w.Explode(physics3d.ExplosionDef{Position: geom3d.Pos{Y: -1}, Radius: 3, Impulse: 3})
		},
		"a ball rolls into it": func(w testWorld) {
			w.Body(w.weighing(9, dynamicAt(-1.2, 0.5, 0), geom3d.Sphere{Radius: 0.5})).SetVelocity(xAxis.Scale(4))
		},
		"water floods it": func(w testWorld) {
			must(w.CreateVolume(physics3d.VolumeDef{Bounds: geom3d.Bounds{}.Grow(5), Density: physics.Some(3)}))
		},
	} {
		w := softWorld(t, gravity)
		floor = w.floor(physics3d.ShapeDef{})
		_, jelly := w.soft(jellyCube, physics3d.SoftBodyDef{Position: geom3d.Pos{Y: 0.52}})
		w.settle(2)
		hash, center := w.HashParts().Particles, jelly.Center()
		w.crate(9, 2, 0)
		w.run(5)
		if w.HashParts().Particles != hash {
			t.Errorf("%s: it changed in its sleep", name)
		}
		change(w)
		w.run(20)
		if moved := jelly.Center().Sub(center).Len(); !jelly.Awake() || moved < 0.03 {
			t.Errorf("%s, and the jelly moves by %v m", name, moved)
		}
	}
}

func TestABodySleepsOnClothAndFallsWhenThatGoes(t *testing.T) {
	for name, letGo := range map[string]func(physics3d.SoftBody){
		"destroyed": physics3d.SoftBody.Destroy,
		"filtered":  func(cloth physics3d.SoftBody) { cloth.SetFilter(physics3d.Filter{Mask: 2}) },
		"moved away a particle at a time": func(cloth physics3d.SoftBody) {
			for i, position := range cloth.Positions(nil) {
				cloth.Particle(i).SetPosition(position.Add(xAxis.Scale(9)))
			}
		},
		"unpinned": func(cloth physics3d.SoftBody) {
			for _, pin := range rimOf(9) {
				cloth.Particle(pin).SetPinned(false)
			}
		},
	} {
		w := softWorld(t, gravity)
		_, cloth := w.soft(sheet(2, 9), physics3d.SoftBodyDef{Pins: rimOf(9)})
		crate := w.Body(w.weighing(2, dynamicAt(0, 0.4, 0), geom3d.Box(0.3, 0.3, 0.3)))
		w.settle(6)
		near(t, "the crate's height", crate.Position().Y, 0.25, 0.08)
		letGo(cloth)
		w.run(40)
		if height := crate.Position().Y; height > -1.5 {
			t.Errorf("the cloth is %s, and the crate is at %v", name, height)
		}
	}
}
