package main

import (
	"flag"
	"fmt"

	"github.com/retrace/retrace/scenes"
)

func setupScenes(*flag.FlagSet) func(console) error {
	return func(c console) error {
		type entry struct {
			Name       string `json:"name"`
			Dimensions int    `json:"dimensions"`
			About      string `json:"about"`
		}
		var list []entry
		for _, s := range scenes.All() {
			list = append(list, entry{s.Name, s.Form.Dimensions(), s.About})
		}
		if c.json {
			return printJSON(c, list)
		}
		for _, s := range list {
			fmt.Fprintf(c.out, "%-17s%dD  %s\n", s.Name, s.Dimensions, s.About)
		}
		return nil
	}
}
