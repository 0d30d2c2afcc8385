// Package collide is the geometry of convex shapes: contact manifolds, distances, ray and shape
// casts, times of impact, mass and submerged area. It reads the shapes that it is given and returns
// answers. It keeps no state, and allocates only to report an error.
//
// Every shape is a [Convex]: a core of one to eight vertices, inflated by a radius. A core of one
// vertex makes a circle, two make a capsule or a segment, and more make a polygon. The algorithms
// work on the cores and subtract the radii afterward, so one routine serves several kinds of shape.
//
// Nothing here knows world coordinates, except [Convex.AABB]. A question about two shapes is asked
// in the frame of the first, with the second at a [Transform]. That keeps float32 precise however
// far from the origin the bodies are.
//
// A separation is the distance between two surfaces, and is negative where they overlap. A fraction
// runs from 0 at the start of a motion to 1 at its end.
package collide
