package match

import (
	"errors"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/webrtc"
	"github.com/retrace/retrace/webrtc/signaling"
)

// The module webrtc imports nothing of the engine, so here is where the two are held together.
func TestARoomCarriesWhatASessionNeeds(t *testing.T) {
	if webrtc.MaxPacketSize != rollback.MaxPacketSize || webrtc.MaxPlayers != rollback.MaxPlayers {
		t.Error("the limits of a room are not those of a session")
	}
}

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// signalingServer starts one on loopback, and returns its URL.
func signalingServer(t *testing.T) string {
	rooms, err := signaling.New(signaling.Config{})
	check(t, err)
	server := httptest.NewServer(rooms)
	t.Cleanup(server.Close)
	t.Cleanup(rooms.Close)
	return "ws://" + server.Listener.Addr().String()
}

func enter(t *testing.T, code string, o webrtc.Options) *Match {
	t.Helper()
	m, err := Enter(t.Context(), code, o)
	check(t, err)
	t.Cleanup(func() { check(t, m.Close()) })
	return m
}

// playUntil has bots play, at twice the usual rate, until something happens. Its limit only ends a
// test that would hang.
func playUntil(t *testing.T, what string, happened func() bool, peers ...*Match) {
	t.Helper()
	for start := time.Now(); !happened(); time.Sleep(time.Second / 120) {
		for _, m := range peers {
			check(t, m.Advance(m.Bot()))
			if time.Since(start) > 2*time.Minute {
				t.Fatalf("%s never came; seat %d is at frame %d: %s", what, m.Room.Seat(), m.Session.Frame(), m.Waiting())
			}
		}
	}
}

// playAgreedFrames plays until every peer has found the others' hashes equal to its own for some
// more frames, with all of them taking part.
func playAgreedFrames(t *testing.T, frames int, peers ...*Match) {
	t.Helper()
	goal := peers[0].Session.Frame() + frames
	for _, m := range peers {
		playUntil(t, "the agreement", func() bool { return m.Session.Stats().Agreed >= goal }, peers...)
		for _, other := range peers {
			if seat := other.Room.Seat(); !other.Room.Spectating() && m.Session.Player(seat).Status == rollback.Dropped {
				t.Fatalf("seat %d has dropped seat %d", m.Room.Seat(), seat)
			}
		}
	}
}
