package rollback

import (
	"encoding/binary"
	"math/rand/v2"
)

// Anyone can send a packet in another's name, and a session may answer with a whole state. So an address that the game
// did not give is sent at most three times the bytes that came from it, until it has repeated a random token that was sent
// there. QUIC has the same rule. The two transports see to that themselves, and their sessions never see those packets.

const (
	amplification = 3
	maxCredit     = 4 * MaxPacketSize
	tokenSize     = 8
)

// verification is whether an address is known to want what is sent to it.
type verification struct {
	verified bool
	token    uint64
	credit   int // bytes
}

func newVerification(trusted bool) verification {
	return verification{verified: trusted, token: rand.Uint64()}
}

func (v *verification) earn(size int) { v.credit = min(v.credit+amplification*size, maxCredit) }

// spend reports whether some bytes may be sent.
func (v *verification) spend(size int) bool {
	if !v.verified && size > v.credit {
		return false
	}
	v.credit = max(v.credit-size, 0)
	return true
}

func appendToken(packet []byte, k kind, token uint64) []byte {
	return withChecksum(binary.LittleEndian.AppendUint64(appendPrefix(packet, k), token))
}

// challenge appends to dst the packet that asks an entry's address for its token, if that is due.
func (p *addressEntry) challenge(dst []byte) []byte {
	if p.verified || !p.spend(bodyAt+tokenSize) {
		return nil
	}
	return appendToken(dst, kindChallenge, p.token)
}

// hearToken takes in a challenge or a response, and appends to dst the answer to it, if there is one.
func (book *addressBook) hearToken(dst []byte, from address, k kind, body []byte) []byte {
	if len(body) != tokenSize {
		return nil
	}
	token := binary.LittleEndian.Uint64(body)
	if k == kindChallenge {
		if book.byAddress(from) < 0 {
			return nil
		}
		return appendToken(dst, kindResponse, token)
	}
	// A machine with several addresses may answer from another than it was asked at.
	for i := range book.entries {
		if p := &book.entries[i]; p.current.known() && p.token == token {
			p.verified = true
		}
	}
	return nil
}
