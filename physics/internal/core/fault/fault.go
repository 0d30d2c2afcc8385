// Package fault defines the kinds of error that the engine returns. It imports nothing of
// the engine, so that every package may use it.
package fault

import (
	"cmp"
	"errors"
	"fmt"
)

// The kinds of error. Package physics exports and documents them.
var (
	ErrInvalid  = errors.New("invalid value")
	ErrLimit    = errors.New("value out of range")
	ErrCapacity = errors.New("out of capacity")
	ErrFormat   = errors.New("malformed bytes")
	ErrVersion  = errors.New("bytes of another version")
)

// kindError matches its kind under errors.Is, and does not repeat it in its text.
type kindError struct {
	kind error
	text string
}

func (e *kindError) Error() string { return e.text }
func (e *kindError) Unwrap() error { return e.kind }

// New returns an error of the given kind.
func New(kind error, format string, args ...any) error {
	return &kindError{kind, fmt.Sprintf(format, args...)}
}

// Capacity is an [ErrCapacity] that says how much would have been enough.
type Capacity struct {
	Name       string // of what is too small, such as "Capacity.Bodies"
	Have, Need int
}

func (e *Capacity) Error() string {
	return fmt.Sprintf("%s is %d, and %d is needed", e.Name, e.Have, e.Need)
}

func (e *Capacity) Unwrap() error { return ErrCapacity }

// Malformed turns err into an [ErrFormat] at a place, dropping its own kind: a
// value that a call would refuse is, in stored bytes, damage and not misuse.
func Malformed(place string, err error) error { return New(ErrFormat, "%s: %v", place, err) }

// Worst returns the first error that is an [ErrInvalid], or else the first of any kind. A call
// with several faults reports that one.
func Worst(errs ...error) error {
	for _, err := range errs {
		if errors.Is(err, ErrInvalid) {
			return err
		}
	}
	return cmp.Or(errs...)
}
