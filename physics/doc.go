// Package physics is a 2D rigid-body engine for games that roll back, replay or
// rewind. The same calls in the same order give the same bits on every machine,
// with any number of workers.
//
// Make a [World], fill it with bodies, shapes and joints, and call [World.Step]
// with a fixed time step. A [CheckpointRing] keeps earlier states to go back to, and
// [World.Snapshot] writes one as bytes. [World.Hash] tells whether two worlds
// agree. A journal records the calls themselves: see [World.StartJournal].
//
// Units are meters, kilograms, seconds and radians. Every def works as a literal:
// a zero field means its default.
//
// # Ids
//
// An id stays valid across a restore, and one whose object is gone never names
// another. The exception is an id that was issued after the step that a restore
// goes back to: it may be issued again, for whatever is created in its place. So
// keep ids in the game block ([GameOf]), where a restore takes them back too.
//
// # Errors
//
// A refused call changes nothing. If it has no error to return, the error is in
// [World.LastMisuse]. Getters on a stale id return zero.
//
// # Goroutines
//
// Getters, queries, hashes and snapshots write nothing in the world, so any number
// of goroutines may use them while none changes it.
package physics
