// Package benchmarks has the large 2D scenes by which the speed of a step is measured.
package benchmarks
