// Package history is the one form of a recording, in memory and on file. It stores calls and
// states as bytes, and knows nothing of physics.
//
// It has three words of its own:
//
//   - An entry is one thing that the game did: a call, a refused call, an input, a value or a figure.
//   - A point is a place between two entries that a run can be at, such as the end of a step or
//     of a frame. It owns the entries that lead to it from its parent, and may have a hash and a
//     keyframe. Entries that no point owns yet are pending.
//   - A line is the path from a root to one point: a run without the guesses that were taken back.
//
// A [Log] is a tree of points, numbered in the order in which they were made. A point's parent
// is the one numbered before it, unless it is a branch point. A rollback makes one of those, so
// nothing is ever overwritten. Here a game took three steps, restored step 1, and took step 2 again:
//
//	0 State ── 1 Step ─┬─ 2 Step ─── 3 Step
//	                   └─ 4 Rewind ─ 5 Step
//
// Point 4 is the branch point. The [Line] to the tip is 0, 1, 4, 5, and the line to point 3 is the guess.
//
// Calls and keyframes name assets, such as meshes, by digest. The log keeps each once, outside the tree.
//
// On file, the points and the other facts that a reader indexes are called events.
// docs/reference/recording-format.md gives the layout.
package history
