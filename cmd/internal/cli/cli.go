// Package cli is how both programs read their arguments.
package cli

import "flag"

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
