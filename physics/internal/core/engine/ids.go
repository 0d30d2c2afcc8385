package engine

import (
	"fmt"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/pool"
)

// CheckLive refuses an id that names nothing. Kind is what it should name, such as "body".
func CheckLive[T pool.Record](rows []T, id pool.ID, kind string) error {
	switch {
	case id == pool.ID{}:
		return fault.New(fault.ErrInvalid, "the %s id is not set", kind)
	case pool.Find(rows, id) == nil:
		return fault.New(fault.ErrInvalid, "%s %d (generation %d) does not exist", kind, id.Index, id.Generation)
	}
	return nil
}

// CheckEnds refuses a joint's two bodies unless both exist, and says which end is wrong.
func CheckEnds[T pool.Record](bodies []T, a, b pool.ID) error {
	if err := CheckLive(bodies, b, "body"); err != nil {
		return fmt.Errorf("end B: %w", err) // It is first because a joint to the world has only B, which it stores twice.
	}
	if err := CheckLive(bodies, a, "body"); err != nil {
		return fmt.Errorf("end A: %w", err)
	}
	return nil
}

// CheckRoom refuses more objects than a table has slots for. Capacity names its size, such as "Bodies".
func CheckRoom[T pool.Record](rows []T, free *pool.FreeList, more int, capacity string) error {
	if need := pool.Count(rows, free) + more; need > cap(rows) {
		return &fault.Capacity{Name: "Capacity." + capacity, Have: cap(rows), Need: need}
	}
	return nil
}

// CheckCreate refuses a create that does not fit, or that was recorded under another id
// than it would get.
func CheckCreate[T pool.Record](rows []T, free *pool.FreeList, id pool.ID, capacity string) error {
	if next := pool.Next(rows, free); id != next {
		return fault.New(fault.ErrFormat, "it was recorded as creating %v, and would create %v", id, next)
	}
	return CheckRoom(rows, free, 1, capacity)
}
