package simd_test

import (
	"testing"

	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/simd"
)

func TestAScreenPassesOnlyWhatTheFullCheckDoes(t *testing.T) {
	for _, table := range state.Model.Tables {
		l := table.Layout
		rows := make([]byte, 2*schema.RangeMaskRows*l.Size)
		if l.Size > 1 && simd.BytesInRange(rows, l.RangeMask) != len(rows) {
			t.Errorf("%s: zeros do not pass", table.Name)
		}
		for at := len(rows) / 2; at < len(rows) && l.Size > 1; at++ {
			for value := range 256 {
				rows[at], rows[at-1] = byte(value), byte(0xff*(value&1))
				passed := simd.BytesInRange(rows, l.RangeMask)
				if passed > at && l.Check(rows[at/l.Size*l.Size:]) != nil || passed != len(rows)/2*simd.PlainScreenPasses(rows, l.RangeMask, 2) {
					t.Fatalf("%s: with byte %d at %#x, %d bytes pass", table.Name, at, value, passed)
				}
			}
			rows[at], rows[at-1] = 0, 0
		}
	}
}
