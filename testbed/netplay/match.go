// Package netplay is the testbed's two peers: the ball game of either engine in two
// rollback sessions over a simulated link, and the panel that shows them. It needs
// no window, and is not part of the public API.
package netplay

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/scenes/fault"
	"github.com/retrace/retrace/scenes/kit"
)

// match is one game between two peers. The user is player 0, and a bot player 1.
type match struct {
	link  rollback.Link
	peers [2]*peer
}

func newMatch(scene *kit.Scene, inputDelay int) (*match, error) {
	m := new(match)
	for player := range m.peers {
		var err error
		m.peers[player], err = newPeer(scene, player, m.link.Transport(player), inputDelay)
		if err != nil {
			m.close()
			return nil, err
		}
	}
	return m, nil
}

func (m *match) close() {
	for _, p := range m.peers {
		if p != nil {
			p.close()
		}
	}
}

// tick advances the link and both peers.
func (m *match) tick(held kit.Buttons) error {
	m.link.Tick()
	return errors.Join(m.peers[0].tick(held), m.peers[1].tick(m.peers[1].match.Bot(1)))
}

// plant makes a body's velocity at the second peer differ by one ulp, in its next step.
func (m *match) plant() {
	p := m.peers[1]
	p.fault = fault.Fault{Kind: "bodies", Step: p.world.StepCount() + 1}
}

func (m *match) planted() bool { return m.peers[1].fault.Step != 0 }

// desync returns what stopped the match, once both peers know of it.
func (m *match) desync() *rollback.DesyncError {
	if m.peers[1].desync == nil {
		return nil
	}
	return m.peers[0].desync
}

// recordings returns what each peer's flight recorder holds, as files.
func (m *match) recordings() (files [2][]byte, err error) {
	for i, p := range m.peers {
		var file bytes.Buffer
		if err := p.session.Recorder().Run().Write(context.Background(), &file, recording.Recording); err != nil {
			return files, fmt.Errorf("the recording of peer %c: %w", 'A'+i, err)
		}
		files[i] = file.Bytes()
	}
	return files, nil
}

// discard removes the file that a session saved at a desync: the testbed has the run in
// memory, and saves it where the user says.
func discard(e *rollback.DesyncError) {
	if e.Path != "" {
		_ = os.Remove(e.Path) // At worst it stays among the temporary files.
	}
}
