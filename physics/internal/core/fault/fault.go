// Package fault defines the kinds of error that the engine returns.
package fault

import (
	"errors"
	"fmt"
)

// The kinds. Package physics exports and documents them.
var (
	ErrInvalid  = errors.New("invalid value")
	ErrLimit    = errors.New("value out of range")
	ErrCapacity = errors.New("out of capacity")
	ErrFormat   = errors.New("malformed bytes")
	ErrVersion  = errors.New("bytes of another version")
)

// kinded matches its kind under errors.Is, and does not repeat it in its text.
type kinded struct {
	kind error
	text string
}

func (e *kinded) Error() string { return e.text }
func (e *kinded) Unwrap() error { return e.kind }

// New returns an error of the given kind.
func New(kind error, format string, args ...any) error {
	return &kinded{kind, fmt.Sprintf(format, args...)}
}

// Capacity is an [ErrCapacity] that says how much would have been enough.
type Capacity struct {
	Name       string
	Have, Need int
}

func (e *Capacity) Error() string {
	return fmt.Sprintf("%s is %d, and %d is needed", e.Name, e.Have, e.Need)
}

func (e *Capacity) Unwrap() error { return ErrCapacity }

// Malformed turns err into an [ErrFormat] at a place, dropping its own kind: a
// value that a call would refuse is, in stored bytes, damage and not misuse.
func Malformed(place string, err error) error { return New(ErrFormat, "%s: %v", place, err) }
