package simd_test

import (
	"testing"

	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/simd"
)

func TestARangeMaskPassesOnlyWhatTheFullCheckDoes(t *testing.T) {
	for _, table := range state.Model.Tables {
		layout := table.Layout
		if layout.Size == 1 { // a table of plain bytes has no ranges
			continue
		}
		passSize := schema.RangeMaskRows * layout.Size
		rows := make([]byte, 2*passSize)
		if simd.BytesInRange(rows, layout.RangeMask) != len(rows) {
			t.Errorf("%s: zeros do not pass", table.Name)
		}
		for at := passSize; at < len(rows); at++ {
			for value := range 256 {
				// The byte below is all zeros or all ones, which reaches the infinities and NaNs.
				rows[at] = byte(value)
				rows[at-1] = byte(0xff * (value & 1))
				passed := simd.BytesInRange(rows, layout.RangeMask)
				row := rows[at/layout.Size*layout.Size:]
				if passed > at && layout.Check(row) != nil {
					t.Fatalf("%s: byte %d passes at %#x, and the full check refuses it", table.Name, at, value)
				}
				if scalar := passSize * simd.ScalarPassesInRange(rows, layout.RangeMask, 2); passed != scalar {
					t.Fatalf("%s: with byte %d at %#x, %d bytes pass, and %d in the scalar version", table.Name, at, value, passed, scalar)
				}
			}
			clear(rows[at-1 : at+1])
		}
	}
}
