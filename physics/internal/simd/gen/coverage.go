package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
	"github.com/retrace/retrace/physics/internal/simd/gen/sample"
)

// checkCoverage fails unless each operation, on each of its types, is in a kernel whose tests would
// show a fault in it. Those are the samples, and the short kernels that work on no batches.
func checkCoverage(sets []lang.Set) error {
	type use struct {
		op      lang.Op
		operand lang.Type
	}
	isCovered := map[use]bool{}
	for _, set := range sets {
		for _, p := range set.Compile() {
			if set.Dir != sample.Set.Dir && p.Shape == lang.BatchShape {
				continue
			}
			for _, v := range p.Values {
				isCovered[use{v.Op, v.Operand}] = true
			}
		}
	}
	var gaps []error
	for _, op := range slices.Sorted(maps.Keys(lang.OperandTypes)) {
		for _, operand := range lang.OperandTypes[op] {
			if !isCovered[use{op, operand}] {
				gaps = append(gaps, fmt.Errorf("no sample kernel uses %s on a %s", op, operand))
			}
		}
	}
	return errors.Join(gaps...)
}
