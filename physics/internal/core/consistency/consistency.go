// Package consistency is the part of an engine's audit that knows no dimension: which error is reported, the rules of
// the constraint graph, and the rule that a character has one body and one solid shape. It works on indices alone,
// touches no state, and allocates only in its constructors and to report an error.
package consistency

import (
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics/internal/core/fault"
)

// ErrNeverIssued is for an id that its table cannot have given out.
var ErrNeverIssued = errors.New("it names an object that never was")

// IsUnit reports whether a stored rotation or normal is of unit length, given the square of its length.
func IsUnit(square float32) bool { return square > 0.999 && square < 1.001 }

// FirstError keeps the first error of a series of checks, with the table and the row that it is about.
type FirstError struct{ Err error }

// Table takes the result of a check of a whole table.
func (f *FirstError) Table(name string, err error) {
	if f.Err == nil && err != nil {
		f.Err = fault.Malformed(name, err)
	}
}

// Row takes the result of a check of one row.
func (f *FirstError) Row(name string, row int32, err error) {
	if f.Err == nil && err != nil {
		f.Err = fault.Malformed(fmt.Sprintf("%s[%d]", name, row), err)
	}
}

// Rows checks each row of a table, unless a check has failed already.
func (f *FirstError) Rows(name string, count int, check func(row int32) error) {
	for i := int32(0); int(i) < count && f.Err == nil; i++ {
		if err := check(i); err != nil {
			f.Row(name, i, err)
		}
	}
}
