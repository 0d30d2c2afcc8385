// Package rollback runs one game on several machines that exchange nothing but their
// players' inputs. Each machine, a peer, guesses the inputs that have not arrived.
// When a real one differs, it restores the world and steps again to the present.
//
// A game gives one function, [Config.Step], which applies a frame's inputs and
// steps the world. It then calls [Session.Advance] in place of stepping:
//
//	udp, err := rollback.ListenUDP(":7000", "127.0.0.1:7001")
//	session, err := rollback.New(rollback.Config[Input]{
//		World: world, Step: step, Local: []int{0}, Transport: udp,
//	})
//
//	// Sixty times a second:
//	_, err = session.Advance(readPad())
//
// Peers compare hashes as they go. If those ever differ, each saves a recording
// and returns a [DesyncError], and "retrace diff" on two of the files names the
// step, the object and the line of game code.
//
// With [Config.Spectate] a peer watches, or referees, from any time on. With [Config.Rejoin] a player
// comes back after a crash or a drop. Players who reach only the host are relayed through it.
//
// Before going online, run [SyncTest] from a test, and play over a [Link].
//
// # Time
//
// A frame is one run of Config.Step; the first is frame 1. A tick is one call of
// Advance, which may take no frame, or repeat several. A session reads no clock
// and starts no goroutine to keep time: it counts ticks, which all peers must make
// at about the same rate. Nothing here is safe for use by several goroutines at once.
package rollback
