// Package avx2 is the back end for amd64. A vector is one of the sixteen YMM registers, and a
// condition is the sign bit of each lane. It writes its instructions through avo, which takes their
// operands in the order of Go's assembler: the result comes last.
package avx2

import (
	"bytes"
	"reflect"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"

	"github.com/retrace/retrace/physics/internal/simd/gen/gofile"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
	"github.com/retrace/retrace/physics/internal/simd/gen/lower"
)

// poolName is the symbol of a file's constants.
const poolName = "constants"

// machine writes one kernel. It is a [lower.Machine].
type machine struct {
	asm     *build.Context
	pool    *lower.Pool
	program *lang.Program
	body    *lower.Body // the one that is being lowered
	slots   int         // how many the frame needs
	labels  int         // how many have been numbered
}

// File returns the assembly of some kernels.
func File(programs []*lang.Program) ([]byte, error) {
	asm := build.NewContext()
	pool := &lower.Pool{}
	for _, p := range programs {
		m := &machine{asm: asm, pool: pool, program: p}
		m.writeFunction()
	}
	if words := pool.Words(); len(words) > 0 {
		asm.StaticGlobal(poolName)
		asm.DataAttributes(attr.RODATA | attr.NOPTR)
		for _, word := range words {
			asm.AppendDatum(operand.U64(word))
		}
	}
	return assemble(asm)
}

func (m *machine) writeFunction() {
	m.asm.Function(gofile.VectorName(m.program))
	m.asm.SignatureExpr("func" + gofile.SpellSignature(m.program, builtinType))
	switch m.program.Shape {
	case lang.BatchShape:
		m.writeBatchLoops()
	case lang.BlockShape:
		m.writeBlock()
	case lang.NeighborShape:
		m.writeNeighborLoops()
	case lang.ScanShape:
		m.writeScanLoops()
	}
	m.asm.VZEROUPPER()
	m.asm.RET()
}

// builtinType spells a type of the same layout as t, without the packages that avo does not know.
func builtinType(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return "*byte"
	case reflect.Slice:
		return "[]byte"
	default:
		return t.String()
	}
}

// assemble returns the text of a file.
func assemble(asm *build.Context) ([]byte, error) {
	file, err := asm.Result()
	if err != nil {
		return nil, err
	}
	if err := pass.Compile.Execute(file); err != nil {
		return nil, err
	}
	text, err := printer.NewGoAsm(printer.Config{Name: "gen"}).Print(file)
	// The build constraint goes after the comment that opens the file.
	return bytes.Replace(text, []byte("\n\n"), []byte("\n\n//go:build !purego\n\n"), 1), err
}
