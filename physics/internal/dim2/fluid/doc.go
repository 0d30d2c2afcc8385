// Package fluid moves a world's particles through one step, against each other and against its shapes,
// and drags the bodies that are in its volumes of water. It reads the shapes, changes the bodies'
// velocities in the rigid solver's scratch, and writes only particles to the state.
//
// The particles follow a weakly compressible scheme in the style of smoothed-particle hydrodynamics
// (SPH): each has a pressure that grows with how crowded it is, and pushes its neighbors away. They take
// the same substeps as the bodies.
//
// Searching is dear, so up to four substeps share one search. Those make an interval:
//
//	as it begins    sort the particles by position                   sort.go
//	                find each one's neighbors                        neighbors.go
//	                find the shapes that it may touch                shapesearch.go
//	each substep    work out pressures, and the forces between them  pressure.go, correction.go, behaviors.go
//	                collide with shapes, and push dynamic bodies     contacts.go, coupling.go
//	                move
//	as it ends      cut short any path that has entered a shape      continuous.go
//	                write the particles back to the state
//
// The work is done on a sorted copy of the particles. A particle's slot is its row in the state, and its
// place is its index in that copy. The order follows from the state alone. Each particle sums the forces
// on itself, so workers write to nothing shared, and their number cannot change a result.
package fluid
