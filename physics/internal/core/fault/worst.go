package fault

import (
	"cmp"
	"errors"
)

// Worst returns the first error that is an [ErrInvalid], or else the first of any kind.
func Worst(errs ...error) error {
	for _, err := range errs {
		if errors.Is(err, ErrInvalid) {
			return err
		}
	}
	return cmp.Or(errs...)
}
