// Package collide is the geometry of 3D shapes: contact manifolds, distances, ray and shape casts,
// times of impact and mass. It reads the shapes that it is given and returns answers. It keeps no
// state and allocates nothing, so any number of goroutines may call it.
//
// A convex [Shape] is a core that is inflated by a radius. The core of a sphere is a point and that of
// a capsule is a segment: those two are round. Boxes and hulls are polytopes, and have no radius.
// Meshes and height fields are surfaces, whose triangles collide on their fronts. A grid of voxels stands
// for the boxes that its solid cells make.
//
// Nothing here knows world coordinates, except [Shape.AABB]. A question about two shapes is asked in
// the frame of the first one's center of mass, with the second at a [Transform]. That keeps float32
// precise however far from the origin the bodies are. Inside the package each shape also has its own
// frame, which is that of its hull or surface, or has the middle of its core as the origin.
//
// A separation is the distance between two surfaces, and is negative where they overlap. A fraction
// runs from 0 at the start of a motion to 1 at its end.
package collide
