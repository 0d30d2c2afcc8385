// Package cli is how both programs read their arguments.
package cli

import (
	"flag"
	"fmt"
	"strings"
)

// Parse reads flags and files in any order, and returns the files. After "--" all
// are files.
func Parse(flags *flag.FlagSet, args []string) (files []string, err error) {
	if err := checkValues(flags, args); err != nil {
		return nil, err
	}
	for len(args) > 0 {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		rest := flags.Args()
		// Package flag has stopped at a file, or after "--".
		count := min(len(rest), 1)
		if used := len(args) - len(rest); used > 0 && args[used-1] == "--" {
			count = len(rest)
		}
		files = append(files, rest[:count]...)
		args = rest[count:]
	}
	return files, nil
}

// checkValues refuses a flag whose value was left out, for which package flag would take
// the next flag as the value.
func checkValues(flags *flag.FlagSet, args []string) error {
	for i := 0; i+1 < len(args) && args[i] != "--"; i++ {
		name, hasValue := flagName(args[i])
		if f := flags.Lookup(name); f == nil || hasValue || isSwitch(f) {
			continue
		}
		i++
		if next, _ := flagName(args[i]); flags.Lookup(next) != nil || next == "h" || next == "help" {
			return fmt.Errorf("-%s needs a value, and is followed by the flag %s", name, args[i])
		}
	}
	return nil
}

// flagName returns the name in an argument such as "-o" or "--o=file", or "" if it is no flag.
func flagName(arg string) (name string, hasValue bool) {
	if !strings.HasPrefix(arg, "-") {
		return "", false
	}
	name, _, hasValue = strings.Cut(strings.TrimLeft(arg, "-"), "=")
	return name, hasValue
}

func isSwitch(f *flag.Flag) bool {
	value, ok := f.Value.(interface{ IsBoolFlag() bool })
	return ok && value.IsBoolFlag()
}
