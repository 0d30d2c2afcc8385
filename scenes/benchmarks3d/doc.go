// Package benchmarks3d has the scenes that do the same work as those of Box3D's benchmark.
package benchmarks3d
