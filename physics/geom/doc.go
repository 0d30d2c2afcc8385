// Package geom holds the vectors, rotations and shapes of the engine, and
// trigonometry that gives the same bits on every machine.
//
// Lengths are meters and angles are radians, counter-clockwise when y is up.
// Places in the world are [Pos], in float64. Everything relative to a body is
// [Vec], in float32.
//
// Go may fuse a*b + c into one instruction that rounds differently. The
// functions here round every product first, so a game that computes with them
// stays deterministic.
package geom
