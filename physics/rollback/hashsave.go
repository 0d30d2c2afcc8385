package rollback

import (
	"bytes"
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fault"
)

// With Config.HashSave, a timeline copies what Save returns into the world's game data at the end
// of each frame. It is then state like any other: hashes, recordings and the debugger need
// nothing of their own for it.

var errGameDataInUse = fault.New(physics.ErrInvalid,
	"HashSave keeps what Save returns in the world's game data, so the game cannot use SetGameData too: have Save append those bytes")

// borrowGameData stores the state that the game starts from. It overwrites no bytes of the game's own.
func (t *timeline[I]) borrowGameData() error {
	if err := t.callSave(); err != nil {
		return err
	}
	// A world that was restored from the middle of a session has that session's bytes.
	if data := t.gameData(); len(data) > 0 && !bytes.Equal(data, t.saved) {
		return errGameDataInUse
	}
	return t.storeSaved()
}

// returnGameData leaves the game data empty, for the next session.
func (t *timeline[I]) returnGameData() {
	_ = t.AnyWorld.SetGameData(nil) // there is always room for no bytes
}

func (t *timeline[I]) gameData() []byte { return t.core.Simulation.GameBlock().GameData.Rows }

// callSave puts the game's present state in t.saved.
func (t *timeline[I]) callSave() (err error) {
	t.saved, err = t.Save(t.saved[:0])
	if err != nil {
		return fmt.Errorf("the game's Save, before frame %d: %w", t.frame+1, err)
	}
	return nil
}

// storeSaved copies t.saved into the world.
func (t *timeline[I]) storeSaved() error {
	if bytes.Equal(t.gameData(), t.saved) {
		return nil
	}
	if err := t.AnyWorld.SetGameData(t.saved); err != nil {
		return fmt.Errorf("HashSave: what Save returned does not fit the world: %w", err)
	}
	return nil
}

// hashSave ends a frame whose Step has run. Only an error of Save stops the session. Any
// other is the frame's, as a Step that runs out of room is.
func (t *timeline[I]) hashSave(s *frameSlot) error {
	if t.faults.setGameData && s.err == nil {
		s.err = errGameDataInUse
	}
	if err := t.callSave(); err != nil {
		return err
	}
	if err := t.storeSaved(); s.err == nil {
		s.err = err
	}
	return nil
}
