package physics_test

import (
	"errors"
	"runtime"
	"strconv"
	"testing"

	"github.com/retrace/retrace/physics"
)

func TestAWorldTooLargeForTheMachineIsRefusedBeforeAllocating(t *testing.T) {
	contacts := physics.MaxCapacity + 1
	if strconv.IntSize == 32 {
		contacts = 30_000_000 // their snapshot alone is over 2 GiB
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Contacts: contacts}})
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, physics.ErrCapacity) || allocated > 1<<20 {
		t.Errorf("the error is %v, after allocating %d bytes", err, allocated)
	}
}
