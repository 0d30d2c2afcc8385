package recording

import (
	"slices"
)

// A recording stores more of a call than the game wrote: a setter carries all the settings
// of its object, and a def has its defaults filled in. This file takes those out again.

// WrittenArgs is [Call.Args] without the settings that a setter carries along and does not
// set. Those of SetMotorSpeed are the joint and the speed.
func (c Call) WrittenArgs() []Field {
	args := c.Args()
	if !c.isSetter() {
		return args
	}
	arguments := splitArguments(args)
	var written []Field
	if _, isID := c.referenceIn(arguments[0]); isID {
		written = slices.Clone(arguments[0])
	}
	for _, name := range c.kind.Setter().Arguments {
		for _, argument := range arguments {
			if argumentName(argument) == name {
				written = append(written, argument...)
			}
		}
	}
	// The game may set the opposite of what is stored: enabled, say, for disabled.
	for i, f := range written {
		if declared := c.kind.Args.Field(f.Name); declared != nil && declared.Inverse != "" {
			written[i].Name = declared.Inverse
			written[i].Bits ^= 1
		}
	}
	return written
}

func (c *Call) isSetter() bool { return c.kind != nil && c.kind.Setter().Arguments != nil }

// isDefault reports whether an argument has the value that it gets when a def leaves it out.
func (c *Call) isDefault(argument []Field) bool {
	declared := c.kind.Args.Field(argument[0].Name)
	if declared == nil || declared.Default == 0 {
		return allZero(argument)
	}
	if unless := c.kind.Args.Field(declared.DefaultUnless); unless != nil && unless.Stored(c.body) != 0 {
		return allZero(argument)
	}
	return argument[0].Bits == declared.Default
}
