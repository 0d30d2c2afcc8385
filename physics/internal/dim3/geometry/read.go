package geometry

import (
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/fpmode"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
	"github.com/retrace/retrace/physics/internal/dim3/softmesh"
)

// Read returns the hull, mesh, height field or soft mesh that wrote some untrusted bytes. It keeps no part of them.
//
// It accepts only canonical bytes, so the asset's own are equal to them. Others get ErrFormat. If reading
// could allocate more than maxMemory, what it needs only meanwhile included, it returns ErrCapacity first.
// Five times the asset's Memory, and 256 KiB more, is always enough.
func Read(canonical []byte, maxMemory int64) (asset.Asset, error) {
	mode, err := fpmode.Enter()
	if err != nil {
		return nil, err
	}
	defer mode.Leave()

	const magicSize = 4
	switch magic := string(canonical[:min(len(canonical), magicSize)]); magic {
	case hull.Magic:
		return readAs("hull", hull.MemoryToRead, hull.Read, canonical, maxMemory)
	case mesh.Magic:
		return readAs("mesh", mesh.MemoryToRead, mesh.Read, canonical, maxMemory)
	case mesh.HeightFieldMagic:
		return readAs("height field", mesh.MemoryToReadHeightField, mesh.ReadHeightField, canonical, maxMemory)
	case softmesh.Magic:
		return readAs("soft mesh", softmesh.MemoryToRead, softmesh.Read, canonical, maxMemory)
	default:
		return nil, fault.New(fault.ErrFormat, "bytes that begin with %q are no hull, mesh or height field", magic)
	}
}

func readAs[A asset.Asset](
	name string, memoryToRead func([]byte) (int64, error), read func([]byte) (A, error), canonical []byte, maxMemory int64,
) (asset.Asset, error) {
	need, err := memoryToRead(canonical)
	if err != nil {
		return nil, fault.Malformed(name, err)
	}
	if need > maxMemory {
		return nil, fault.New(fault.ErrCapacity, "reading the %s needs %d bytes (%d MiB), and the memory limit leaves %d",
			name, need, need>>20+1, maxMemory)
	}
	data, err := read(canonical)
	if err != nil {
		return nil, fault.Malformed(name, err)
	}
	return data, nil
}
