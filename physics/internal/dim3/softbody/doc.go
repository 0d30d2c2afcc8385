// Package softbody moves a world's awake soft bodies through one step. It reads the shapes, changes the bodies'
// velocities in the rigid solver's scratch, and writes only soft bodies, particles and anchors to the state.
//
// The method is extended position-based dynamics (XPBD), with one iteration to each of many short substeps. Several
// of those make one substep of the rigid solver, which runs them between its warm start and its own solve. So a
// soft body feels what holds the body that it pushes, and that body's contacts and joints feel the push at once.
//
//	as the step begins   copy the particles, and work out gravity, wind and water   load.go, forces.go
//	                     find the way to each particle from what holds it           tethers.go
//	                     find what each particle and face may touch                 search.go, touchsearch.go
//	each soft substep    move by the velocities; solve tethers, edges, hinges,
//	                     tetrahedra and pressure                                    substep.go, pressure.go
//	                     collide with soft bodies and dynamic bodies                touches.go, probes.go
//	                     solve the anchors                                          anchors.go
//	                     collide with all other shapes, which so win                probes.go
//	                     turn what the constraints have moved into velocity
//	                     search again if a particle or a body has left its course
//	as the step ends     write the particles back                                   load.go
//
// Positions are float32, from an origin that each soft body has for the step. The first and the last two parts of a
// substep touch one soft body alone, so workers share the soft bodies, or the loops of one that is large (loop.go).
// The rest runs in slot order, and so does every sum of floats.
package softbody
