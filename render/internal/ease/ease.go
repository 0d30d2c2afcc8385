// Package ease hides the corrections of a rollback session, for either engine. It knows no world
// and no dimension: the packages render and draw3d give it samples of their bodies.
//
// A rollback replaces the frame on the screen with another run of that frame. The difference
// between a body's two poses is its correction. The body is drawn at its true pose plus an offset,
// which starts as the correction and shrinks to nothing. True motion is not filtered, so it has no lag.
package ease

// The defaults of [Settings].
const (
	DefaultDuration    = 0.15 // s
	DefaultMaxDistance = 3    // m
)

// slack is how far a body may move in one step beyond what its speed explains, in meters. It may be
// struck and stopped within the step, or pushed out of an overlap, and show neither in its speed.
const slack = 0.5

// Reach returns how far a body may move in a step of dt seconds, given its speeds at both ends.
// One that has moved farther was teleported.
func Reach(speedBefore, speedAfter, dt float32) float32 {
	return float32((speedBefore+speedAfter)*dt) + slack
}

// AppendAt appends a value at an index past the end, with zeros before it. It fills a list by slot.
func AppendAt[T any](list []T, index int, value T) []T {
	for len(list) < index {
		list = append(list, *new(T))
	}
	return append(list, value)
}

// Sample is one body between two frames. The zero value is a slot with no body that moves.
type Sample[S, O any] interface {
	comparable
	// SameBody reports whether two samples have one id.
	SameBody(other S) bool
	// Speed returns how fast the body moves, in m/s.
	Speed() float32
	// Distance returns how far apart two samples are, in meters.
	Distance(other S) float32
	// Minus returns the offset that takes another sample's pose to this one's.
	Minus(other S) O
	// Plus returns the sample at a pose that is offset.
	Plus(offset O) S
}

// Offset is a shift and a turn.
type Offset[O any] interface {
	// Scale returns a share of the offset.
	Scale(share float32) O
}

// Settings is a game's choice of how to ease. A value that is not above 0 means its default.
type Settings struct {
	Duration    float32 // s
	MaxDistance float32 // m
}

func positiveOr(value, otherwise float32) float32 {
	if value > 0 {
		return value
	}
	return otherwise
}

// Corrections follows a world's bodies through every run of every frame. The zero value is ready.
// Its methods take the samples of the world as it is, by slot, and do not keep the slice.
type Corrections[S Sample[S, O], O Offset[O]] struct {
	tracks []track[S, O] // by slot

	frame         int     // the last that has begun
	dt            float32 // its length
	shownFrame    int     // the one on the screen
	firstRepeated int     // while a rollback has not caught up with the screen; else 0

	ticks     int  // that have ended
	tookFrame bool // in the last of them
}

// track is what is known of one slot.
type track[S, O any] struct {
	latest sighting[S] // in the last frame that was run
	shown  sighting[S] // in the frame on the screen

	// The offset is whole at the start of the tick numbered born, and gone after the duration.
	// That is 0 while there is no offset.
	offset   O
	born     int
	duration float32 // s
}

// sighting is a body after a run of some frame, and its last jump on the way there.
type sighting[S any] struct {
	sample S
	jump   jump[S]
}

// jump is a teleport of a body, or its first appearance.
type jump[S any] struct {
	frame   int // 0 if there is none
	landing S   // at the end of that frame
}

// BeginFrame is told of each run of a frame, before it changes the world.
func (c *Corrections[S, O]) BeginFrame(samples []S, frame int, dt float32, settings Settings) {
	if frame <= c.frame {
		c.rewind(samples, frame)
	} else {
		c.follow(samples)
	}
	if frame > c.shownFrame {
		c.correct(settings)
	}
	c.frame = frame
	c.dt = dt
}

// EndTick is told that the world is as it will be drawn.
func (c *Corrections[S, O]) EndTick(samples []S, settings Settings) {
	c.follow(samples)
	c.correct(settings) // if the tick rolled back, and took no new frame
	c.ticks++
	c.tookFrame = c.frame > c.shownFrame
	c.shownFrame = c.frame
	for i := range c.tracks {
		t := &c.tracks[i]
		t.shown = t.latest
		if c.share(t, 0) == 0 {
			t.duration = 0
		}
	}
}

// Forget drops all that is known, and keeps the memory.
func (c *Corrections[S, O]) Forget() { *c = Corrections[S, O]{tracks: c.tracks[:0]} }

// withSamples visits every track with its slot's sample. It first adds the tracks that are missing.
func (c *Corrections[S, O]) withSamples(samples []S, visit func(*track[S, O], S)) {
	for len(c.tracks) < len(samples) {
		c.tracks = append(c.tracks, track[S, O]{})
	}
	for i := range c.tracks {
		var sample S
		if i < len(samples) {
			sample = samples[i]
		}
		visit(&c.tracks[i], sample)
	}
}

// rewind notes that the world has gone back to before a frame.
func (c *Corrections[S, O]) rewind(samples []S, frame int) {
	c.firstRepeated = frame
	c.withSamples(samples, func(t *track[S, O], now S) {
		t.latest.sample = now
		if t.latest.jump.frame >= frame {
			t.latest.jump = jump[S]{}
		}
	})
}

// follow notes where the last frame has left the bodies, and which of them it made jump.
func (c *Corrections[S, O]) follow(samples []S) {
	c.withSamples(samples, func(t *track[S, O], now S) {
		before := t.latest.sample
		t.latest.sample = now
		if now == before || now.SameBody(before) && now.Distance(before) <= Reach(before.Speed(), now.Speed(), c.dt) {
			return
		}
		t.latest.jump = jump[S]{c.frame, now}
		// A repeated jump may have been shown already, which only the end of the rollback can tell.
		if c.firstRepeated == 0 {
			t.duration = 0
		}
	})
}

// correct ends a rollback, if there is one. It gives each body the offset that keeps it where it is on the screen.
func (c *Corrections[S, O]) correct(settings Settings) {
	if c.firstRepeated == 0 {
		return
	}
	for i := range c.tracks {
		t := &c.tracks[i]
		truth := t.latest.sample
		drawn := t.shown.sample
		if drawn == truth {
			continue
		}
		if share := c.share(t, 1); share > 0 {
			drawn = drawn.Plus(t.offset.Scale(share))
		}
		t.duration = 0
		near := drawn.Distance(truth) <= positiveOr(settings.MaxDistance, DefaultMaxDistance)
		if near && drawn.SameBody(truth) && c.jumpedAlike(t) {
			t.offset = drawn.Minus(truth)
			t.born = c.ticks + 1
			t.duration = positiveOr(settings.Duration, DefaultDuration)
		}
	}
	c.firstRepeated = 0
}

// jumpedAlike reports whether the frames that were taken back and their repeats agree on a body's
// jumps: in neither did it jump, or in both it landed at one place. That also tells apart two bodies
// which were created in those frames, and so may have one id.
func (c *Corrections[S, O]) jumpedAlike(t *track[S, O]) bool {
	guess, truth := &t.shown.jump, &t.latest.jump
	inGuess := guess.frame >= c.firstRepeated
	inTruth := truth.frame >= c.firstRepeated
	if inGuess && inTruth {
		return guess.landing.Distance(truth.landing) <= slack
	}
	return inGuess == inTruth
}

// share returns how much of an offset is left, part of the way through the last tick. It falls fastest
// at first, so that an offset shrinks even while each tick's correction starts it again.
func (c *Corrections[S, O]) share(t *track[S, O], alpha float32) float32 {
	elapsed := (float32(c.ticks-t.born) + alpha) * c.dt
	if t.duration > 0 && elapsed < t.duration {
		left := 1 - elapsed/t.duration
		return left * left
	}
	return 0
}

// StepAlpha returns how far to blend through the last frame, part of the way through the last tick.
// If that tick took no frame, the picture holds still at 1.
func (c *Corrections[S, O]) StepAlpha(alpha float32) float32 {
	if c.tookFrame {
		return alpha
	}
	return 1
}

// At returns the moment that is part of the way through the last tick.
func (c *Corrections[S, O]) At(alpha float32) Moment[S, O] {
	return Moment[S, O]{c, min(max(alpha, 0), 1)}
}

// Moment is the offsets at one time. The zero value has none.
type Moment[S Sample[S, O], O Offset[O]] struct {
	corrections *Corrections[S, O]
	alpha       float32
}

// Offset returns the body in a slot and what is left of its offset, if any is.
func (m Moment[S, O]) Offset(slot int) (body S, left O, ok bool) {
	c := m.corrections
	if c == nil || uint(slot) >= uint(len(c.tracks)) {
		return body, left, false
	}
	t := &c.tracks[slot]
	share := c.share(t, m.alpha)
	if share == 0 {
		return body, left, false
	}
	return t.shown.sample, t.offset.Scale(share), true
}
