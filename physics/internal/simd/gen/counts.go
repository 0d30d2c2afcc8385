package main

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/retrace/retrace/physics/internal/simd/gen/avx2"
	"github.com/retrace/retrace/physics/internal/simd/gen/gofile"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
	"github.com/retrace/retrace/physics/internal/simd/gen/neon"
)

// These match an instruction that writes a whole vector, or half of one, to the frame.
var (
	avx2Spill = regexp.MustCompile(`VMOVUPS +Y\d+, \d*\(DI\)`)
	neonSpill = regexp.MustCompile(`(FSTPQ|FMOVQ) \(?F.*\(RSP\)`)
)

// printCounts prints a table of how many instructions each kernel takes for eight lanes.
func printCounts(out io.Writer, sets []lang.Set) error {
	fmt.Fprintln(out, "| Kernel | AVX2 | of which spills | NEON | of which spills |\n|---|--:|--:|--:|--:|")
	for _, set := range sets {
		programs := set.Compile()
		avx2File, err := avx2.File(programs)
		if err != nil {
			return err
		}
		neonFile := neon.File(programs)
		for _, p := range programs {
			fmt.Fprintf(out, "| `%s` | %s | %s |\n", p.Name, count(avx2File, p, avx2Spill), count(neonFile, p, neonSpill))
		}
	}
	return nil
}

// count returns two cells of that table. Both back ends give the label loop1 to the innermost loop
// that takes eight lanes at a time. A kernel without a loop is counted whole.
func count(file []byte, p *lang.Program, spill *regexp.Regexp) string {
	_, code, _ := strings.Cut(string(file), "TEXT ·"+gofile.VectorName(p)+"(")
	code, _, _ = strings.Cut(code, "\tRET\n")
	if _, loop, hasLoop := strings.Cut(code, "loop1:"); hasLoop {
		code, _, _ = strings.Cut(loop, " loop1\n")
	}
	return fmt.Sprintf("%d | %d", strings.Count(code, "\n\t"), len(spill.FindAllString(code, -1)))
}
