// Package rangemask is the equations of the one kernel of package simd, which checks a snapshot's
// fields against their ranges.
package rangemask

import (
	"github.com/retrace/retrace/physics/internal/simd"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// Set is that kernel.
var Set = lang.Set{
	Dir:     "simd",
	Kernels: []lang.Kernel{lang.Scan[simd.RangeMaskEntry]("PassesInRange", passesInRange)},
}

func passesInRange(p *lang.Program) {
	word := p.Word()
	p.RequireAtMost(word.Mask(p.Load("Mask")), p.Load("Max"))
	p.RequireBytesAtMost(word, p.Load("ByteMax"))
}
