// Package sample is kernels that only its tests run. In an engine's kernels, later operations can
// hide what an earlier one did, such as which of two zeros it chose. These store each result as it
// is, so that the tests can hold every back end to the meaning of each operation of the language.
//
// The equations are in simd/gen/sample.
package sample

import "github.com/retrace/retrace/physics/internal/simd"

// Versions returns the versions of the kernels that this machine can run, by name.
func Versions() map[string]*Set {
	versions := map[string]*Set{"plain": &Plain}
	if simd.Vector {
		versions[simd.Name()] = &vector
	}
	return versions
}
