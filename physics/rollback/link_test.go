package rollback

import (
	"encoding/binary"
	"slices"
	"testing"
)

// arrival is a packet that was sent at one tick and came at another.
type arrival struct{ sent, came int }

func sendOnePerTick(link *Link, count int) (arrivals []arrival) {
	from := link.Transport(0)
	to := link.Transport(1)
	buf := make([]byte, MaxPacketSize)
	for tick := range count + 20 {
		if tick < count {
			from.Send(0, binary.LittleEndian.AppendUint16(nil, uint16(tick)))
		}
		for _, size := to.Receive(buf); size > 0; _, size = to.Receive(buf) {
			arrivals = append(arrivals, arrival{int(binary.LittleEndian.Uint16(buf)), tick})
		}
		link.Tick()
	}
	return arrivals
}

func TestALinkIsAsBadAsItIsAskedToBe(t *testing.T) {
	for _, c := range []struct {
		link                       Link
		arrivals, soonest, longest int
		inOrder                    bool
	}{
		{Link{}, 10_000, 0, 0, true},
		{Link{Delay: 2, Jitter: 3}, 10_000, 2, 5, false},
		{Link{Loss: 0.2}, 8_000, 0, 0, true},
		{Link{Duplicate: 0.1}, 11_000, 0, 0, true},
		{Link{Delay: 1, Reorder: 0.1}, 10_000, 1, 5, false},
	} {
		got := sendOnePerTick(&c.link, 10_000)
		soonest := 99
		longest := 0
		for _, a := range got {
			soonest = min(soonest, a.came-a.sent)
			longest = max(longest, a.came-a.sent)
		}
		inOrder := slices.IsSortedFunc(got, func(a, b arrival) int { return a.sent - b.sent })
		if off := len(got) - c.arrivals; max(off, -off) > 150 || soonest != c.soonest || longest != c.longest || inOrder != c.inOrder {
			t.Errorf("%d arrivals after %d to %d ticks, in order: %v; want %d after %d to %d", len(got), soonest, longest, inOrder, c.arrivals, c.soonest, c.longest)
		}
	}
}

func TestALinkRepeatsForOneSeed(t *testing.T) {
	run := func(seed uint64) []arrival { return sendOnePerTick(&Link{Seed: seed, Jitter: 4, Loss: 0.2}, 100) }
	if first, again, other := run(1), run(1), run(2); !slices.Equal(first, again) || slices.Equal(first, other) {
		t.Errorf("seed 1: %v\nagain: %v\nseed 2: %v", first, again, other)
	}
}
