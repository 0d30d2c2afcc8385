// Package plain is the back end that writes kernels in Go. They do one lane after another.
package plain

import (
	"github.com/retrace/retrace/physics/internal/simd/gen/gofile"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// File returns the source of a set's kernels.
func File(set lang.Set, programs []*lang.Program) ([]byte, error) {
	f := &gofile.File{Set: set, Programs: programs}
	if set.Env != nil {
		writeSet(f)
	}
	for _, p := range programs {
		f.Line("\nfunc %s%s {", gofile.PlainName(p), gofile.Signature(p))
		w := &writer{File: f, program: p, text: map[*lang.Value]string{}}
		switch p.Shape {
		case lang.BatchShape:
			w.writeBatchLoops()
		case lang.BlockShape:
			w.writeBlock()
		case lang.NeighborShape:
			w.writeNeighborLoops()
		case lang.ScanShape:
			w.writeScanLoops()
		}
		f.Line("}")
	}
	return f.Source()
}

// writeSet declares the table of the batch kernels, and its types.
func writeSet(f *gofile.File) {
	f.Line("// Func runs a kernel over the batches from lo up to hi.")
	f.Line("type Func func(e *%v, lo, hi int)\n", f.Set.Env)
	f.Line("// Set is one implementation of the batch kernels.")
	f.Line("type Set struct {")
	for _, p := range f.Programs {
		if p.Shape == lang.BatchShape {
			f.Line("%s Func", p.Name)
		}
	}
	f.Line("}\n")
	f.Line("// Plain is the kernels in Go. They do one lane after another, so the lanes of a")
	f.Line("// batch may share a row.")
	f.WriteTable("Plain", gofile.PlainName)
}
