// Package geom3d holds the vectors, rotations and shapes of the 3D engine. Package geom has the
// trigonometry and the other functions of one number.
//
// Space is right-handed, and y is up. Lengths are meters and angles are radians, counter-clockwise
// when the axis points at the viewer. Places in the world are [Pos], in float64. Everything
// relative to a body is [Vec], in float32.
//
// Go may fuse a*b + c into one instruction that rounds differently. The functions here round every
// product first, so a game that computes with them stays deterministic.
package geom3d
