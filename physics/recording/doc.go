// Package recording keeps a run of a world, so that any step of it can be looked at
// again, and finds where two runs that should have matched parted.
//
// A game records with [Create], or keeps its last seconds in memory with [Record]:
//
//	rec, err := recording.Create("match.rtr", w, recording.Options{CallSites: true})
//	if err != nil { … }
//	defer rec.Close()
//
// [OpenFile] gives a [Run], a [Cursor] plays it, [Inspect] reads any state by field name,
// and [Compare] names the step, object, field and line of code at which two runs differ.
// A recording opens in every later release.
//
// Step N is the state after the Nth Step. The calls and inputs that come just before that
// Step belong to it. Notes, labels, values and drawing belong to the step that the world
// is at when they are made. Where a world was restored and went over some steps again, a
// run has the last version of each.
//
// The package reaches a world only through what all engines share, so the functions whose
// names end in Any take any [physics.AnyWorld]. The others are the same for a [physics.World].
package recording
