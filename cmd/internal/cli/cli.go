// Package cli is how both programs read their arguments.
package cli

import (
	"errors"
	"flag"
	"strconv"
	"strings"
)

// Parse reads flags and files in any order, and returns the files. After "--" all
// are files.
func Parse(flags *flag.FlagSet, args []string) (files []string, err error) {
	for len(args) > 0 {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		rest := flags.Args()
		count := min(len(rest), 1)
		if used := len(args) - len(rest); used > 0 && args[used-1] == "--" {
			count = len(rest)
		}
		files, args = append(files, rest[:count]...), rest[count:]
	}
	return files, nil
}

// MaxMemory declares the flag that bounds what a file may make a program take.
func MaxMemory(flags *flag.FlagSet, bytes *int64) {
	flags.Func("max-memory", "refuse a file that needs more memory than this `size`, such as 4GB (default 1GB)", func(text string) error {
		digits := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(text), "IB"), "B")
		shift := 0
		for i, unit := range []string{"K", "M", "G"} {
			if number, ok := strings.CutSuffix(digits, unit); ok && shift == 0 {
				digits, shift = number, 10*(i+1)
			}
		}
		n, err := strconv.ParseInt(digits, 10, 62-shift)
		if err != nil || n <= 0 {
			return errors.New("a size is a whole number above 0, of bytes, KB, MB or GB")
		}
		*bytes = n << shift
		return nil
	})
}
