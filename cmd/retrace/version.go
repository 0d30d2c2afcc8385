package main

import (
	"flag"
	"fmt"

	"github.com/retrace/retrace/physics"
)

func setupVersion(*flag.FlagSet) func(console) error {
	return func(c console) error {
		if c.json {
			return printJSON(c, map[string]string{"version": physics.Version})
		}
		fmt.Fprintln(c.out, "retrace", physics.Version)
		return nil
	}
}
