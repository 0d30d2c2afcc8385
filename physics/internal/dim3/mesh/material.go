package mesh

import (
	"fmt"
	"slices"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/point"
)

// Material is what some triangles are made of.
type Material struct{ Friction, Restitution float32 }

// MaxMaterials is the most materials that a surface has.
const MaxMaterials = 256

// materialSize is the number of bytes in which a material is stored.
const materialSize = 8

// checkMaterials checks a table of materials, and the numbers that some parts of a surface have in it.
// The noun is what a part is called.
func checkMaterials(table []Material, numbers []uint8, parts int, noun string) error {
	if len(numbers) != 0 && len(numbers) != parts {
		return fault.New(fault.ErrInvalid, "there are %d %ss, and materials for %d", parts, noun, len(numbers))
	}
	for i, number := range numbers {
		if len(table) > 0 && int(number) >= len(table) {
			return fault.New(fault.ErrInvalid, "%s %d has material %d, and there are only %d", noun, i, number, len(table))
		}
	}
	var overLimit error
	if len(table) > MaxMaterials {
		overLimit = fault.New(fault.ErrLimit, "%d materials are above the limit of %d", len(table), MaxMaterials)
	}
	for i, m := range table {
		switch {
		case !point.IsFinite(m.Friction) || m.Friction < 0:
			return fault.New(fault.ErrInvalid, "material %d: friction %v is outside 0 to %v", i, m.Friction, limit.Coefficient)
		case !point.IsFinite(m.Restitution) || m.Restitution < 0 || m.Restitution > 1:
			return fault.New(fault.ErrInvalid, "material %d: restitution %v is outside 0 to 1", i, m.Restitution)
		case m.Friction > limit.Coefficient && overLimit == nil:
			overLimit = fault.New(fault.ErrLimit, "material %d: friction %v is above the limit of %v", i, m.Friction, limit.Coefficient)
		}
	}
	return overLimit
}

// isAllZero reports whether a list of materials or holes says nothing, and so is left out of canonical bytes.
func isAllZero(list []byte) bool {
	return !slices.ContainsFunc(list, func(b byte) bool { return b != 0 })
}

func appendMaterials(b []byte, table []Material) []byte {
	for _, m := range table {
		b = point.AppendFloat(b, m.Friction)
		b = point.AppendFloat(b, m.Restitution)
	}
	return b
}

// decodeMaterials returns nil for an empty table.
func decodeMaterials(stored []byte) []Material {
	table := slices.Grow([]Material(nil), len(stored)/materialSize)
	for i := range len(stored) / materialSize {
		table = append(table, Material{Friction: point.FloatAt(stored, 2*i), Restitution: point.FloatAt(stored, 2*i+1)})
	}
	return table
}

// checkStoredMaterials is [checkMaterials] for untrusted bytes, which must also be canonical.
func checkStoredMaterials(stored, numbers []byte, noun string) error {
	table := decodeMaterials(stored)
	for i, m := range table {
		if point.IsNegativeZero(m.Friction) || point.IsNegativeZero(m.Restitution) {
			return fmt.Errorf("material %d has a negative zero", i)
		}
	}
	if len(numbers) > 0 && isAllZero(numbers) {
		return fmt.Errorf("the material of each %s is stored, though all are 0", noun)
	}
	return checkMaterials(table, numbers, len(numbers), noun)
}

// materialOf returns the material of a triangle or a cell, from a list that may have been left out.
func materialOf(numbers []uint8, part int) uint8 {
	if len(numbers) == 0 {
		return 0
	}
	return numbers[part]
}
