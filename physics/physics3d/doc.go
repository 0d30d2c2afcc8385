// Package physics3d is a 3D rigid-body engine whose runs repeat bit for bit on every machine, and which can
// go back to any earlier state.
//
// It is the twin of package physics, which is 2D. Where that has the idea, this has the same name, default, event
// and refusal. The errors, the limits, [physics.Optional], [physics.HashParts] and [physics.CheckpointRing] are
// those of package physics. Packages recording and rollback take a [World] as a [physics.AnyWorld].
//
// Space is right-handed, and y is up. Units are meters, kilograms, seconds and radians. Package geom3d has the
// vectors and the shapes.
//
// A call that returns nothing refuses a bad argument by changing nothing, and [World.LastMisuse] then says why.
// Any number of goroutines may read a world while none changes it.
//
// A query finds the shapes that would collide with a shape of its filter, except that its default category is all
// bits. It finds nothing if an argument is not finite, if its shape is a pointer or is not valid and convex, if
// its rotation has a length of 2 or more, or if it is a cast that is longer than [physics.MaxReach] on an axis.
package physics3d
