// Package vehicle is the physics of vehicles: steering, suspension, tires, brakes and the drivetrain.
//
// A vehicle is one body. Its wheels have no bodies, and only their spins have inertia. Each step goes like this:
//
//  1. [Fleet.Add] gives each awake vehicle a [Rig].
//  2. [Rig.Aim] shifts gears and steers. Its caller then casts each wheel, and gives what it finds to [Rig.Land].
//  3. The solver calls the fleet's passes beside those of contacts and joints, so that all meet in each substep.
//
// The package writes to the rows of vehicles and wheels that it is handed, and to the solver's velocities.
// It computes in float64, in which nothing that the ranges allow can overflow.
//
// A wheel's spin is counted as the speed of its tread, and its inertia as the mass that would move with that.
// So brakes, differentials and tires all deal in the same linear impulses.
package vehicle
