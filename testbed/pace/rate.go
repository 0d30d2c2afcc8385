package pace

import "fmt"

// Rate is a length of step, and a way to draw the time between steps.
type Rate uint8

// The rates, in the order that Next cycles them.
const (
	Blended60 Rate = iota
	Snapped30
	Blended30
	RateCount
)

var rates = [RateCount]struct {
	flag, name string
	dt         float32
}{
	Blended60: {"60", "60 Hz", 1.0 / 60},
	Snapped30: {"30", "30 Hz snapped", 1.0 / 30},
	Blended30: {"30-blend", "30 Hz blended", 1.0 / 30},
}

// ParseRate reads "60", "30" or "30-blend".
func ParseRate(text string) (Rate, error) {
	for r := range RateCount {
		if rates[r].flag == text {
			return r, nil
		}
	}
	return 0, fmt.Errorf("there is no rate %q: use 60, 30 or 30-blend", text)
}

// Dt returns the length of a step in seconds.
func (r Rate) Dt() float32 { return rates[r].dt }

// Blended reports whether frames between two steps show a blend of both.
func (r Rate) Blended() bool { return r != Snapped30 }

// Next returns the rate after r, going round.
func (r Rate) Next() Rate { return (r + 1) % RateCount }

// String reads like "30 Hz blended".
func (r Rate) String() string { return rates[r].name }
