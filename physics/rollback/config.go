package rollback

import (
	"cmp"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/recording"
)

// The limits of a [Config].
const (
	MaxPlayers   = 4
	MaxInputSize = 64 // bytes, without padding
	MaxDelay     = 30 // frames
	MaxWindow    = 60 // frames
)

// NoGuessing is the [Config.Window] of a peer that steps only on inputs it has.
const NoGuessing = -1

// Config describes a session. I is what one player does in one frame: a type made
// of fixed-width numbers, bools, ids, geom values, arrays, structs and lists, of at most
// [MaxInputSize] bytes. Its zero value should do nothing.
//
// A zero field means its default. Peers must agree on the world's state, I,
// Players, CheckEvery, HashSave and Version. The rest is each peer's own choice.
type Config[I any] struct {
	// World is the state before frame 1. From then on, only Step may change it: see
	// [OutsideChangeError].
	World *physics.World
	// AnyWorld takes the place of World for a world of any engine. If both are set, they must be one world.
	// Peers with different engines refuse each other.
	AnyWorld physics.AnyWorld

	// Step applies a frame's inputs and steps the world, as many times as it
	// likes. It may run several times for one frame, so what it does must follow
	// from the frame and the world alone.
	//
	// An error does not stop the session. Advance returns it when the frame is
	// confirmed, and forgets one that came of a wrong guess.
	Step func(*Frame[I]) error

	// Players is how many play, on all peers together. They are numbered from 0.
	// The default is 2.
	Players int
	// Local lists the players at this peer. Without a Transport, the default is all.
	Local []int
	// Transport reaches the other peers. The session does not close it.
	Transport Transport

	// Spectate makes this peer a spectator, or a referee. It has no Local, and calls Advance without inputs. It may
	// arrive at any time, runs only frames that every player has, and compares its hashes with theirs. No player waits for it.
	Spectate bool
	// Rejoin brings the players in Local back into a match that is under way, whether or not the others have dropped
	// them. Advance takes no input until they have their seats again: see [Session.Progress].
	//
	// With either, the state may come from a player, so World may be in any state. It needs the players' capacities.
	Rejoin bool
	// Admit is asked once for each spectator and returning player that this peer meets. One that it
	// turns down gets [ErrRefused]. The default admits all. It is called within Advance, and must not call the session.
	Admit func(Visitor) bool
	// MaxStateSize is the most bytes that a state from a player may have, with what Save returned. The
	// default is 16 MiB more than the world's MaxSnapshotSize.
	MaxStateSize int
	// TransferRate is the most packets of states that this peer sends in a tick, to all visitors together.
	// The default is 8, which is 4.6 Mbit/s at 60 Hz, and the most is 128.
	TransferRate int

	// Delay is how many frames a local input waits before it takes effect. Each
	// makes this peer's rollbacks one frame shorter. The default is none. See [Session.SetDelay].
	// For a spectator, it is how many more frames it may lag before it hurries.
	Delay int
	// Window is the most frames that the session runs on guesses; past that, it
	// waits. Each takes a checkpoint, which holds what changed in that frame. The default is 8.
	// It is also the most frames that a session runs in a tick to catch up, though that is at least 2.
	Window int
	// Guess makes up a missing input from the player's last known one. The default
	// repeats it. Clear here what lasts one frame, such as "jump was pressed".
	Guess func(last I) I
	// EffectLeeway is by how many frames a rollback may move an [Effect], up to [MaxWindow]. It then comes
	// as [Moved], and not as one that is Cancelled and another that is Fresh. An effect is Cancelled
	// that many frames later, when nothing can take its place any more. The default is none.
	EffectLeeway int

	// Save appends to dst the state that the game keeps outside the world, and Load
	// puts it back; the bytes are not Load's to keep. Set both or neither. That
	// state is neither hashed nor recorded, unless HashSave is set.
	Save func(dst []byte) ([]byte, error)
	Load func(saved []byte) error
	// HashSave has what Save returns hashed and recorded, at the start and after every frame. A desync
	// in it is then found as one in the world is, in the part [physics.PartGame]. So Save must give
	// equal bytes for equal states, on every machine.
	//
	// Until it is closed, the session keeps those bytes as the world's GameData. So Capacity.GameBytes
	// must have room for them, and the game must not call SetGameData. Either fault is an error of its frame.
	HashSave bool

	// FailOnRefusal treats a frame in which the world refused a call, such as a setter that
	// was given a NaN, as if Step had returned that error. Set it for [SyncTest].
	FailOnRefusal bool
	// FailOnOutsideChange has Advance return an [OutsideChangeError] even in a session that cannot roll
	// back: one without other peers, or with [NoGuessing]. Set it to find such a change before going online.
	FailOnOutsideChange bool

	// Version names the game's build. A peer with another is refused.
	Version string
	// CheckEvery is how many frames lie between two comparisons of hashes. The
	// default is 30, and the most is 3600.
	CheckEvery int
	// Timeout is how many ticks without a packet make a player [Silent]. The
	// default is 180.
	Timeout int

	// Recorder records World from the present state on. The session adds the inputs,
	// and marks frames as they end and are confirmed; it does not close it. The
	// default is a flight recorder of ten seconds, with call sites. Those cost a few
	// microseconds a call: a game that makes hundreds a frame should give its own.
	Recorder *recording.Recorder
	// Folder is where the recording is saved at a desync. The default is [os.TempDir].
	Folder string
}

// resolve checks a config, and fills in its defaults. Window becomes a plain count, and
// AnyWorld is set whichever way the world was given.
func (c *Config[I]) resolve() error {
	c.Players = cmp.Or(c.Players, 2)
	c.Window = cmp.Or(c.Window, 8)
	c.CheckEvery = cmp.Or(c.CheckEvery, 30)
	c.Timeout = cmp.Or(c.Timeout, 180)
	c.TransferRate = cmp.Or(c.TransferRate, 8)
	if c.Window == NoGuessing {
		c.Window = 0
	}
	if c.World != nil && engine.CoreOf(c.AnyWorld) == nil {
		c.AnyWorld = c.World
	}
	core := engine.CoreOf(c.AnyWorld)
	if core != nil && c.MaxStateSize == 0 {
		const extra = 16 << 20 // for what Save returns, and for geometry that the world does not have yet
		c.MaxStateSize = min(core.MaxSnapshotSize(), maxCount-extra) + extra
	}
	return cmp.Or(
		require(core != nil, "World is nil"),
		require(c.World == nil || engine.CoreOf(c.World) == core, "World and AnyWorld are two worlds"),
		require(c.Step != nil, "Step is nil"),
		require(c.Recorder == nil || engine.CoreOf(c.Recorder) == core, "Recorder is closed, or records another world"),
		require((c.Save == nil) == (c.Load == nil), "only one of Save and Load is set"),
		require(!c.HashSave || c.Save != nil, "HashSave is set, and Save is nil"),
		within("Players", c.Players, 1, MaxPlayers),
		within("Delay", c.Delay, 0, MaxDelay),
		within("Window", c.Window, 0, MaxWindow),
		within("EffectLeeway", c.EffectLeeway, 0, MaxWindow),
		within("CheckEvery", c.CheckEvery, 1, 3600),
		within("Timeout", c.Timeout, 1, maxCount),
		within("MaxStateSize", c.MaxStateSize, 0, maxCount),
		within("TransferRate", c.TransferRate, 1, pieceWindow/2),
	)
}

// localPlayers checks who plays where, and returns the local players.
func (c *Config[I]) localPlayers() (local playerSet, err error) {
	hasPeer := c.Transport != nil && c.Transport.Peers() > 0
	if c.Spectate {
		return 0, cmp.Or(
			require(!c.Rejoin, "both Spectate and Rejoin are set"),
			require(len(c.Local) == 0, "Spectate is set, and Local lists a player"),
			require(hasPeer, "Spectate is set, and Transport is nil or has no peer"),
		)
	}
	c.Local = slices.Clone(c.Local)
	if c.Transport == nil && len(c.Local) == 0 {
		c.Local = []int{0, 1, 2, 3}[:c.Players]
	}
	for _, player := range c.Local {
		if err := within("the local player", player, 0, c.Players-1); err != nil {
			return 0, err
		}
		if local.has(player) {
			return 0, fault.New(physics.ErrInvalid, "Local lists player %d twice", player)
		}
		local |= 1 << player
	}
	allLocal := len(c.Local) == c.Players
	return local, cmp.Or(
		require(local != 0, "Local lists no player"),
		require(!c.Rejoin || hasPeer, "Rejoin is set, and Transport is nil or has no peer"),
		require(!c.Rejoin || !allLocal, "Rejoin is set, and Local leaves no player to rejoin"),
		require(allLocal || c.Transport != nil, "some players are not in Local, and Transport is nil"),
		require(allLocal || hasPeer, "some players are not in Local, and Transport has no peer"),
	)
}

func require(holds bool, otherwise string) error {
	if holds {
		return nil
	}
	return fault.New(physics.ErrInvalid, "%s", otherwise)
}

func within(name string, value, lowest, highest int) error {
	switch {
	case value < lowest:
		return fault.New(physics.ErrInvalid, "%s %d is below %d", name, value, lowest)
	case value > highest:
		return fault.New(physics.ErrLimit, "%s %d is above the limit of %d", name, value, highest)
	}
	return nil
}
