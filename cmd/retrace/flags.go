package main

import (
	"errors"
	"flag"
	"fmt"
	"strconv"
)

// countFlag declares a whole number that has a lower bound.
func countFlag(flags *flag.FlagSet, name string, value, least int, usage string) *int {
	flags.Func(name, fmt.Sprintf("%s (default %d)", usage, value), func(text string) (err error) {
		value, err = strconv.Atoi(text)
		if err != nil || value < least {
			return fmt.Errorf("it takes a whole number, %d or more", least)
		}
		return nil
	})
	return &value
}

// stepFlag is a step that may be left out.
type stepFlag struct {
	step  uint64
	given bool
}

func declareStep(flags *flag.FlagSet, name, usage string) *stepFlag {
	f := &stepFlag{}
	flags.Func(name, usage, func(text string) (err error) {
		f.step, err = strconv.ParseUint(text, 10, 64)
		if err != nil {
			return errors.New("it takes a step, which is a whole number, 0 or more")
		}
		f.given = true
		return nil
	})
	return f
}

// or returns the flag's step, or another if it was left out.
func (f *stepFlag) or(step uint64) uint64 {
	if f.given {
		return f.step
	}
	return step
}
