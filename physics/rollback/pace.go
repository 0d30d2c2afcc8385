package rollback

// oneFrame is one frame in the fixed-point unit of a pace's averages.
const oneFrame = 64

// clock is what is known of another session's ticks.
type clock struct {
	tick      int // its latest
	cameAt    int // our tick when that came
	roundTrip int
}

// hearClock takes in the clock of a header at one of our ticks, and reports whether it is the latest so far.
func (c *clock) hearClock(h *header, tick int) bool {
	if int(h.Tick) <= c.tick {
		return false
	}
	c.tick = int(h.Tick)
	c.cameAt = tick
	if h.Echo != 0 {
		trip := min(max(tick-int(h.Echo), 0), streamLength)
		if c.roundTrip == 0 {
			c.roundTrip = trip * oneFrame // an average that started from 0 would take long to get there
		}
		smooth(&c.roundTrip, trip)
	}
	return true
}

// echo returns the [header]'s Echo at one of our ticks.
func (c *clock) echo(tick int) int {
	if c.tick == 0 {
		return 0
	}
	return min(c.tick+tick-c.cameAt, maxCount)
}

// pace is how another peer's clock stands to ours. A peer that runs ahead would do
// all the guessing, so it rests for a tick now and then.
type pace struct {
	clock
	inputBoundAt int // our tick when it last set flagInputBound
	// lead is how far our inputs are past its as they arrive, and theirLead the same
	// seen from there. Both include the trip, which their difference cancels.
	lead, theirLead int
	// rested is how much of our recent rests the average lead has yet to show.
	rested int
	// drift grows while we stay ahead in spite of resting, as with a peer whose clock is
	// slower. It brings the rests forward, until they keep the two level. Its unit is
	// 1/driftTicks of the others'.
	drift int
}

// keepPace takes in the clock of a peer's header, unless a later one has come.
func (n *network) keepPace(p *peer, h *header) {
	if !p.hearClock(h, n.tick) {
		return
	}
	ourLastInput, theirLastInput := n.lastLocalInput(), int(h.Have[h.Local.first()])
	// The records of a lead-in are there all at once, and say nothing of a clock.
	if n.isLeadingIn(n.local.first(), ourLastInput) || n.isLeadingIn(h.Local.first(), theirLastInput) {
		return
	}
	p.theirLead = int(h.Lead)
	if h.is(flagInputBound) {
		p.inputBoundAt = n.tick
	}
	smooth(&p.lead, ourLastInput-theirLastInput)
	smooth(&p.rested, 0)
	p.followDrift()
}

// driftTicks is how long it takes a lead of one frame to add a frame to the drift.
const driftTicks = 32

func (p *pace) followDrift() {
	const (
		level    = oneFrame / 2 // no rest can bring two clocks nearer than this
		maxDrift = 6 * oneFrame * driftTicks
	)
	// One stutter is no drift, so a large lead counts for no more than a small one.
	excess := min(max(p.ahead()-level, -oneFrame), oneFrame)
	p.drift = min(max(p.drift+excess, 0), maxDrift)
}

// smooth moves an average an eighth of the way to a sample, which is in whole frames. It rounds
// away from zero, so that the average does reach a steady sample.
func smooth(average *int, sample int) {
	gap := min(max(sample, -streamLength), streamLength)*oneFrame - *average
	*average += gap/8 + min(max(gap%8, -1), 1)
}

// ahead returns how far our clock is ahead of the peer's.
func (p *pace) ahead() int { return (p.lead - p.theirLead) / 2 }

// restDue returns how much resting is due. Unlike [pace.ahead], which takes a round trip to
// show a rest, it shows one at once, so rests may follow closely without overshooting.
func (p *pace) restDue() int {
	// Two peers cannot both be ahead, so this keeps them from resting for each other.
	if p.ahead() <= 0 {
		return 0
	}
	return p.lead - p.rested - p.roundTrip/2 + p.drift/driftTicks
}

// shouldRest reports whether to take no frame in this tick, to let a peer catch up. The
// more rest is due, the closer the rests, up to every other tick.
func (n *network) shouldRest() bool {
	const widestGap = 8 // ticks between rests, when one frame is due
	sinceRest := n.tick - n.restedAt
	for p := range n.playingPeers {
		due := p.restDue()
		// A peer that is short of inputs would gain nothing by a rest.
		inputBound := n.tick-p.inputBoundAt <= widestGap+p.roundTrip/oneFrame
		if due < oneFrame || inputBound {
			continue
		}
		gap := max(2, widestGap*oneFrame*oneFrame/(due*due))
		if sinceRest >= gap {
			return true
		}
	}
	return false
}

// rest counts a tick that takes no frame for the sake of a slower peer.
func (n *network) rest() {
	n.stats.Rests++
	n.restedAt = n.tick
	for p := range n.playingPeers {
		p.rested += oneFrame
	}
}
