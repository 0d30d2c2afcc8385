package bench

import (
	"fmt"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/benchmarks3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit3d"
)

const meshBodies = 100

// meshLevel is the wavy ground of trees50_3d at some size, in cells of two triangles.
type meshLevel struct{ columns, rows int }

var (
	smallMesh = meshLevel{25, 40}
	largeMesh = meshLevel{500, 1000}
)

func (l meshLevel) triangles() int { return 2 * l.columns * l.rows }

// build drops bodies of four kinds on a part near the middle of the mesh. That part has the shape of
// the whole of smallMesh, so they meet the same ground at any size.
func (l meshLevel) build(b *kit3d.Builder) {
	const columnsInWave, rowsInWave = 20, 40
	b.Static(geom3d.Pos{}, 0, benchmarks3d.WavyGround(b, l.columns, l.rows))
	firstColumn := l.columns / 2 / columnsInWave * columnsInWave
	firstRow := l.rows / 2 / rowsInWave * rowsInWave
	corner := kit3d.Pos(float32(2*firstColumn-l.columns)/4, 0, float32(2*firstRow-l.rows)/4)
	shapes := []geom3d.Shape{
		geom3d.Box(0.3, 0.3, 0.3), geom3d.Sphere{Radius: 0.3}, geom3d.Capsule{B: geom3d.Vec{Z: 0.5}, Radius: 0.25}, b.Cylinder(0.3, 0.3, 8),
	}
	for i := range meshBodies {
		b.Dynamic(corner.Add(kit3d.Vec(float32(16+7*(i%10))/8, 1, float32(6+3*(i/10))/2)), 0, shapes[i%len(shapes)])
	}
}

// rollBack times a rollback a second after the drop, when the bodies have landed and the round ones are rolling.
func (l meshLevel) rollBack(o Options, rounds int) (took float64, hash uint64, err error) {
	scene := kit.Scene{Name: "mesh3d", Form: &kit3d.Form{
		Def:   physics3d.WorldDef{Gravity: geom3d.Vec{Y: -10}, Capacity: physics3d.Capacity{Bodies: 128}, NoSleep: true},
		Build: l.build,
	}}
	play, err := startPlay(&scene, o.Workers, 60)
	if err != nil {
		return 0, 0, err
	}
	w := play.World.(*physics3d.World)
	defer w.Close()
	c, err := rollBack(w, newCheckpointRing, o.Runs, rounds)
	if err != nil {
		return 0, 0, err
	}
	if lowest, _, highest := heights3D(w); lowest < -0.3 || highest > 0.9 {
		return 0, 0, fmt.Errorf("%w: the bodies are from %.2f to %.2f m high, and not all on the ground", ErrWrongEnd, lowest, highest)
	}
	return ms(c.rollback()), w.Hash(), nil
}

// measureMesh times a rollback on a large mesh, against the same on a small one.
func measureMesh(o Options) ([]Result, error) {
	const rounds = 100
	small, _, err := smallMesh.rollBack(o, rounds)
	if err != nil {
		return nil, err
	}
	large, hash, err := largeMesh.rollBack(o, rounds)
	if err != nil {
		return nil, err
	}
	return []Result{{
		Scene: "mesh 3D", Steps: rollbackDepth, Ms: large, Ratio: new(large / small), Hash: hex(hash),
		Note: fmt.Sprintf("a rollback of %d bodies on %d triangles: %.2f× the same on %d, %.3f ms",
			meshBodies, largeMesh.triangles(), large/small, smallMesh.triangles(), small),
	}}, nil
}
