// Package neon is the back end for arm64. A NEON register has four lanes, so a vector is a pair of
// neighboring registers, and most operations are done once for each half. That gives the processor
// two independent chains to work on. A condition has all the bits of a lane set, or none.
package neon

import (
	"fmt"
	"strings"

	"github.com/retrace/retrace/physics/internal/simd/gen/gofile"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
	"github.com/retrace/retrace/physics/internal/simd/gen/lower"
	"github.com/retrace/retrace/physics/internal/simd/gen/regalloc"
)

const (
	poolName = "constants<>" // the symbol of a file's constants
	wordSize = 8             // of a pointer or an int
	// frameStart is the offset of the first slot from the stack pointer. Go keeps the return address below it.
	frameStart = 16
)

// machine writes one kernel. It is a [lower.Machine].
type machine struct {
	out     *strings.Builder
	pool    *lower.Pool
	program *lang.Program
	body    *lower.Body
}

// File returns the assembly of some kernels.
func File(programs []*lang.Program) []byte {
	out := &strings.Builder{}
	out.WriteString(gofile.Header + "//go:build !purego\n\n#include \"textflag.h\"\n")
	pool := &lower.Pool{}
	for _, p := range programs {
		m := &machine{out: out, pool: pool, program: p}
		m.writeFunction()
	}
	if words := pool.Words(); len(words) > 0 {
		out.WriteString("\n")
		for i, word := range words {
			fmt.Fprintf(out, "DATA %s+%d(SB)/8, $%#016x\n", poolName, wordSize*i, word)
		}
		fmt.Fprintf(out, "GLOBL %s(SB), RODATA|NOPTR, $%d\n", poolName, wordSize*len(words))
	}
	return []byte(out.String())
}

func (m *machine) writeFunction() {
	m.body = lower.NewBody(m, m.program, m.pool)
	m.body.Lower(1)
	m.writeHeader(m.body.Allocate())
	if m.body.HasConstants() {
		m.line("MOVD $%s(SB), %s", poolName, poolRegister)
	}
	switch m.program.Shape {
	case lang.BatchShape:
		m.writeBatchLoop()
	case lang.BlockShape:
		m.writeBlock()
	case lang.NeighborShape:
		m.writeNeighborLoops()
	case lang.ScanShape:
		m.writeScanLoops()
	}
	m.line("RET")
}

// writeHeader opens the function, with a frame of so many slots.
func (m *machine) writeHeader(slots int) {
	name := gofile.VectorName(m.program)
	argumentsSize := m.resultOffset()
	if result := gofile.Result(m.program); result != nil {
		argumentsSize += int(result.Size())
	}
	frame := "NOSPLIT, $0"
	if slots > 0 {
		frame = fmt.Sprint("$", frameStart+slots*regalloc.VectorSize)
	}
	fmt.Fprintf(m.out, "\n// func %s%s\n", name, gofile.Signature(m.program))
	fmt.Fprintf(m.out, "TEXT ·%s(SB), %s-%d\n", name, frame, argumentsSize)
}

// resultOffset returns the size of the parameters, which the result follows.
func (m *machine) resultOffset() (offset int) {
	for _, parameter := range gofile.Parameters(m.program) {
		offset += int(parameter.Type.Size())
	}
	return offset
}

// loadParameter loads a parameter into a register. For a slice, the name ends in _base or _len.
func (m *machine) loadParameter(name string, to general) {
	offset := 0
	for _, parameter := range gofile.Parameters(m.program) {
		switch name {
		case parameter.Name, parameter.Name + "_base":
			m.line("MOVD %s+%d(FP), %s", name, offset, to)
			return
		case parameter.Name + "_len":
			m.line("MOVD %s+%d(FP), %s", name, offset+wordSize, to)
			return
		}
		offset += int(parameter.Type.Size())
	}
	panic(m.program.Name + " has no parameter " + name)
}

// line writes an instruction in the syntax of Go's assembler, where the result comes last.
func (m *machine) line(format string, args ...any) { fmt.Fprintf(m.out, "\t"+format+"\n", args...) }

func (m *machine) label(name string) { fmt.Fprintf(m.out, "\n%s:\n", name) }
