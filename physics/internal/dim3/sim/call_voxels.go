package sim

import (
	"math"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/geometry"
	"github.com/retrace/retrace/physics/internal/dim3/stage"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
)

// The calls that make and edit grids of voxels.
var (
	CreateVoxels = declare[CreateVoxelsArgs](250, "CreateVoxels", engine.Defaulting("density", 1, "sensor"))
	SetVoxel     = declare[SetVoxelArgs](251, "Voxels.Set")
	FillVoxels   = declare[FillVoxelsArgs](252, "Voxels.Fill")
	WriteVoxels  = declare[WriteVoxelsArgs](253, "Voxels.Write", engine.WithTail(nil))
	Carve        = declare[CarveArgs](254, "Carve")
)

// CreateVoxelsArgs are the arguments of [CreateVoxels].
type CreateVoxelsArgs struct {
	ID pool.ID `ref:"shape"`
	OnBody
	Offset      geom3d.Vec  `range:"local" unit:"m"`
	Rotation    geom3d.Quat `range:"finite"`
	CellSize    float32     `range:"radius" unit:"m"`
	Ground      int32       `range:"cell"`
	AnchorBits  uint16
	NoFragments bool
	_           uint8
	state.Surface
	state.ShapeFlags
	_     [5]uint8
	Owner pool.ID `ref:"character"`
}

func (c *CreateVoxelsArgs) settings() voxel.Settings {
	return voxel.Settings{CellSize: c.CellSize, Ground: int16(c.Ground), AnchorBits: c.AnchorBits, NoFragments: c.NoFragments}
}

func (c *CreateVoxelsArgs) check(s *Sim) error {
	settings := c.settings()
	return fault.Worst(
		checkCarrier(s, c.Body, c.Sensor),
		checkOwner(s, c.Owner),
		settings.Check(),
		engine.CheckCreate(s.Shapes.Rows, &s.FreeShapes.Row, c.ID, "Shapes"),
		engine.CheckRoom(s.Grids.Rows, &s.FreeGrids.Row, 1, "Chunks"),
	)
}

func (c *CreateVoxelsArgs) apply(s *Sim) {
	s.shapeCache.Voxels().Add(voxel.Grid{Shape: c.ID.Index, Settings: c.settings()})
	s.addShape(state.Shape{Body: c.Body.Index, Geometry: geometry.OfVoxels(c.Offset, c.Rotation), Surface: c.Surface, ShapeFlags: c.ShapeFlags})
	s.setOwner(c.ID.Index, c.Owner)
	s.updateMass(c.Body.Index)
}

// CellArg is a cell in the arguments of a call.
type CellArg struct {
	X, Y, Z int32 `range:"cell"`
}

func (c CellArg) box() voxel.Box { return voxel.Cell{c.X, c.Y, c.Z}.Box() }

func (c CellArg) inRange() bool { return voxel.Everywhere.Has(voxel.Cell{c.X, c.Y, c.Z}) }

// OnCells is the first arguments of a call on the cells between two corners, which are both included.
type OnCells struct {
	OnShape
	From, To CellArg
}

func (c *OnCells) box() voxel.Box { return c.From.box().Union(c.To.box()) }

// check refuses a shape that is no grid, and an edit that needs too many chunks. It asks for those only if the cells are in range.
func (c *OnCells) check(s *Sim, chunksNeeded func(*voxel.Cells) int) error {
	if err := c.OnShape.check(s); err != nil {
		return err
	}
	cells := s.Queries.Cells(c.Shape.Index)
	switch {
	case cells == nil:
		return fault.New(fault.ErrInvalid, "shape %d is a %s, and has no voxels", c.Shape.Index, state.ShapeKinds.Names[s.Shapes.At(c.Shape.Index).Kind])
	case !c.From.inRange() || !c.To.inRange():
		return nil // The check of each field reports it.
	}
	return engine.CheckRoom(s.Chunks.Rows, &s.FreeChunks.Row, chunksNeeded(cells), "Chunks")
}

// FillVoxelsArgs are the arguments of [FillVoxels].
type FillVoxelsArgs struct {
	OnCells
	Payload uint16
	_       uint16
}

func (c *FillVoxelsArgs) check(s *Sim) error {
	return c.OnCells.check(s, func(cells *voxel.Cells) int {
		if c.Payload == 0 {
			return 0
		}
		return cells.ChunksToFill(c.box())
	})
}

func (c *FillVoxelsArgs) apply(s *Sim) {
	cells := s.Queries.Cells(c.Shape.Index)
	if c.Payload == 0 {
		s.followCells(cells, cells.Clear(c.box()))
	} else {
		s.followCells(cells, cells.Fill(c.box(), c.Payload))
	}
	s.removeIfSpent(cells)
}

// SetVoxelArgs are the arguments of [SetVoxel].
type SetVoxelArgs struct {
	OnShape
	Cell    CellArg
	Payload uint16
	_       uint16
}

func (c *SetVoxelArgs) asFill() FillVoxelsArgs {
	return FillVoxelsArgs{OnCells: OnCells{OnShape: c.OnShape, From: c.Cell, To: c.Cell}, Payload: c.Payload}
}

func (c *SetVoxelArgs) check(s *Sim) error {
	fill := c.asFill()
	return fill.check(s)
}

func (c *SetVoxelArgs) apply(s *Sim) {
	fill := c.asFill()
	fill.apply(s)
}

// WriteVoxelsArgs are the arguments of [WriteVoxels]. Its tail is the bytes of a [voxel.Image].
type WriteVoxelsArgs struct{ OnCells }

func (c *WriteVoxelsArgs) check(s *Sim) error {
	image := voxel.Image{Box: c.box(), Bytes: s.Tail()}
	if c.From.inRange() && c.To.inRange() && int64(len(image.Bytes)) != 2*image.Box.Count() {
		return fault.New(fault.ErrInvalid, "the box has %d cells, and there are %d payloads", image.Box.Count(), len(image.Bytes)/2)
	}
	return c.OnCells.check(s, func(cells *voxel.Cells) int { return cells.ChunksToWrite(&image) })
}

func (c *WriteVoxelsArgs) apply(s *Sim) {
	cells := s.Queries.Cells(c.Shape.Index)
	s.followCells(cells, cells.Write(&voxel.Image{Box: c.box(), Bytes: s.Tail()}))
	s.removeIfSpent(cells)
}

// CarveArgs are the arguments of [Carve].
type CarveArgs struct {
	Position  geom3d.Pos `range:"finite" unit:"m"`
	Mask      uint64     `default:"all"`
	Radius    float32    `range:"radius" unit:"m"`
	Rubble    float32    `range:"radius" unit:"m"`
	Impulse   float32    `range:"impulse" unit:"N·s/m²"`
	LumpCells int32      `range:"lump" default:"4"`
	SpareBits uint16
	_         [6]uint8
}

func (*CarveArgs) check(*Sim) error { return nil }

func (c *CarveArgs) apply(s *Sim) {
	reach := c.Radius + c.Rubble
	struck := &s.fragmenter.struck
	struck.Clear()
	bounds := geom3d.Bounds{Min: c.Position, Max: c.Position}.Grow(float64(reach))
	s.Queries.EachNear(bounds, &state.Surface{Category: math.MaxUint64, Mask: c.Mask}, func(shape int32) {
		if row := s.Shapes.At(shape); row.Kind == state.Voxels && !row.Sensor {
			struck.Add(shape)
		}
	})
	for shape := range struck.All() {
		c.carveGrid(s, shape)
	}
	s.splitGrids()
	if c.Impulse != 0 {
		s.explode(&stage.Explosion{Position: c.Position, Mask: c.Mask, Radius: reach, Falloff: reach, Impulse: c.Impulse})
	}
}

func (c *CarveArgs) carveGrid(s *Sim, shape int32) {
	cells := s.Queries.Cells(shape)
	size := float64(cells.Size)
	ball := voxel.Ball{Center: s.Queries.InCells(shape, c.Position), Radius: float64(c.Radius) / size}
	s.followCells(cells, cells.Carve(&ball, c.SpareBits))
	if c.Rubble > 0 && !cells.Row().NoFragments {
		ball.Radius += float64(c.Rubble) / size
		s.breakOffLumps(cells, &ball, c.LumpCells, c.SpareBits)
	}
	s.removeIfSpent(cells)
}
