package physics3d

// JournalBaseSize returns the size of a tape that starts now and holds no calls.
// A step adds 16 bytes to it, an impulse 32, and a restore a whole snapshot.
func (w *World) JournalBaseSize() int { return w.sim.JournalBaseSize() }

// StartJournal starts writing a tape to buf: a snapshot, and then every call that
// changes the world, steps and restores included. The world keeps buf until
// [World.StopJournal]. It fails if a journal is running, or if buf is smaller than
// [World.JournalBaseSize].
func (w *World) StartJournal(buf []byte) error { return w.sim.StartJournal(buf) }

// StopJournal completes the tape and returns its size. If the buffer ran out, the
// world has carried on unharmed, the buffer holds no tape, and the error is a
// [physics.ErrCapacity] with the size that was needed.
func (w *World) StopJournal() (int, error) { return w.sim.StopJournal() }

// ReplayJournal puts the world in the state that a tape starts from, and makes its
// calls. The tape must be from a world with the same capacities. It need not be
// trusted: it is tried on a scratch world first, and on [physics.ErrFormat] or
// [physics.ErrVersion] this one is untouched. The scratch world takes as much memory as this one.
// Calls in quick succession share it, and the garbage collector frees it afterwards.
func (w *World) ReplayJournal(tape []byte) error { return w.sim.ReplayJournal(tape) }
