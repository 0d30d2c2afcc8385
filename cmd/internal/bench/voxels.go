package bench

import (
	"fmt"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit3d"
)

// The fort is a square of walls, in cells of 0.25 m. On each stand turrets, whose legs one blast can cut.
const (
	fortSide, wallHeight, wallThickness = 512, 48, 10
	turretSpacing                       = 128
	legHeight, turretSide, turretHeight = 16, 16, 32
	turretCells                         = turretSide * turretSide * turretHeight
	fortCellSize                        = 0.25
)

// fort is a world of a million voxels, and where its turrets are.
type fort struct {
	*physics3d.World
	cells physics3d.Voxels
	feet  []geom3d.Cell // the middle of each leg's foot
}

func newFort(workers int) (*fort, error) {
	w, err := physics3d.NewWorld(physics3d.WorldDef{
		Gravity: geom3d.Vec{Y: -10}, Workers: workers, Capacity: physics3d.Capacity{Bodies: 2048, Chunks: 3000},
	})
	if err != nil {
		return nil, err
	}
	b := kit3d.Builder{World: w}
	b.Ground(400)
	shape := b.Voxels(physics3d.BodyDef{}, physics3d.VoxelsDef{CellSize: fortCellSize}, physics3d.ShapeDef{Density: physics.Some(2000)})
	f := &fort{World: w, cells: w.Voxels(shape)}
	// Each course is of blocks of four payloads, so no chunk is all of one.
	for y := 0; y < wallHeight; y += 2 {
		for along := 0; along < fortSide; along += 4 {
			payload := uint16(1 + (along/4+y/2)%4)
			for _, across := range []int{0, fortSide - wallThickness} {
				b.Check(f.cells.Fill(kit3d.Cell(along, y, across), kit3d.Cell(along+3, y+1, across+wallThickness-1), payload))
				b.Check(f.cells.Fill(kit3d.Cell(across, y, along), kit3d.Cell(across+wallThickness-1, y+1, along+3), payload))
			}
		}
	}
	for along := turretSpacing / 2; along < fortSide; along += turretSpacing {
		for _, across := range []int{wallThickness / 2, fortSide - wallThickness/2} {
			f.feet = append(f.feet, kit3d.Cell(along, wallHeight, across), kit3d.Cell(across, wallHeight, along))
		}
	}
	const half = turretSide / 2
	for _, foot := range f.feet {
		b.Check(f.cells.Fill(foot.Add(kit3d.Cell(-3, 0, -3)), foot.Add(kit3d.Cell(2, legHeight-1, 2)), 5))
		b.Check(f.cells.Fill(foot.Add(kit3d.Cell(-half, legHeight, -half)), foot.Add(kit3d.Cell(half-1, legHeight+turretHeight-1, half-1)), 6))
	}
	b.Check(step(w))
	return f, b.Err
}

// blast returns the milliseconds of a blast at the foot of a turret and of the step after it, and how many fragments it made.
func (f *fort) blast(foot geom3d.Cell) (took float64, fragments int, err error) {
	start := time.Now()
	f.Carve(physics3d.CarveDef{Position: f.cells.CellCenter(foot), Radius: 2, Rubble: 0.75, Impulse: 5000})
	err = step(f.World)
	took = ms(time.Since(start))
	largest := 0
	for fragment := range f.FragmentEvents() {
		fragments++
		largest = max(largest, fragment.Cells)
		f.Body(fragment.Body).Destroy() // so that each blast is timed alone
	}
	if err == nil && (largest < turretCells || largest > 2*turretCells) {
		err = fmt.Errorf("%w: the largest fragment has %d cells, and a turret has %d", ErrWrongEnd, largest, turretCells)
	}
	return took, fragments, err
}

// shellFort returns the mean of a blast under each turret.
func shellFort(workers int) (Result, error) {
	f, err := newFort(workers)
	if err != nil {
		return Result{}, err
	}
	defer f.Close()
	cells, total, fragments := f.cells.Count(), 0.0, 0
	for _, foot := range f.feet {
		took, made, err := f.blast(foot)
		if err != nil {
			return Result{}, err
		}
		total += took
		fragments += made
	}
	note := fmt.Sprintf("a blast of radius 2 m that fells a turret and makes %d fragments, in a fort of %d voxels, with the step after it",
		fragments/len(f.feet), cells)
	return Result{Scene: "voxels 3D", Steps: 1, Ms: total / float64(len(f.feet)), Hash: hex(f.Hash()), Note: note}, nil
}

// measureVoxels times a blast in a fort against a step of the large pyramid.
func measureVoxels(o Options) ([]Result, error) { return besidePyramid3D(o, shellFort) }
