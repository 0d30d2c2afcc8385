package rollback

// oneFrame is the unit of the averages in a pace.
const oneFrame = 64

// pace is how another peer's clock stands to ours. A peer that runs ahead would do
// all the guessing, so it rests for a tick now and then.
type pace struct {
	tick      int // its latest
	cameAt    int // our tick when that came
	pinnedAt  int // our tick when it last said that it could go no faster
	roundTrip int
	// lead is how far our inputs are past its as they arrive, and theirLead the same
	// seen from there. Both include the trip, which their difference cancels.
	lead, theirLead int
}

func (p *pace) hear(h *header, tick, head int) {
	if int(h.Tick) <= p.tick {
		return
	}
	p.tick, p.cameAt, p.theirLead = int(h.Tick), tick, int(h.Lead)
	if h.Flags&flagPinned != 0 {
		p.pinnedAt = tick
	}
	smooth(&p.lead, head-int(h.Have[h.Local.first()]))
	if h.Echo != 0 {
		smooth(&p.roundTrip, max(tick-int(h.Echo), 0))
	}
}

// smooth moves an average an eighth of the way to a sample, in whole frames.
func smooth(average *int, sample int) {
	gap := min(max(sample, -streamLength), streamLength)*oneFrame - *average
	*average += gap/8 + min(max(gap%8, -1), 1)
}

func (p *pace) echo(tick int) int {
	if p.tick == 0 {
		return 0
	}
	return min(p.tick+tick-p.cameAt, maxCount)
}

// ahead returns how far our clock is ahead of the peer's.
func (p *pace) ahead() int { return (p.lead - p.theirLead) / 2 }

// shouldRest reports whether to take no frame in this tick, to let a peer catch up.
// Rests are far enough apart for each to show in both averages before the next. A
// peer that is short of inputs would gain nothing by one.
func (n *network) shouldRest() bool {
	for p := range n.playingPeers {
		if p.ahead() >= oneFrame && n.tick-max(n.restedAt, p.pinnedAt) > 8+p.roundTrip/oneFrame {
			return true
		}
	}
	return false
}
