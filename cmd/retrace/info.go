package main

import (
	"flag"
	"fmt"
	"maps"
	"slices"

	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
)

type infoResult struct {
	Kind       recording.Kind    `json:"kind"`
	Dimensions int               `json:"dimensions"`
	Steps      uint64            `json:"steps"`
	First      uint64            `json:"first"`
	Last       uint64            `json:"last"`
	Seconds    float64           `json:"seconds"`
	Hash       string            `json:"hash"`
	Truncated  bool              `json:"truncated"`
	Damage     string            `json:"damage,omitempty"`
	Engine     string            `json:"engine,omitempty"`
	Target     string            `json:"target,omitempty"`
	Kernel     string            `json:"kernel,omitempty"`
	Format     int               `json:"format"`
	Revision   int               `json:"revision"`
	Native     bool              `json:"native"`
	Keyframes  int               `json:"keyframes"`
	Rollbacks  int               `json:"rollbacks"`
	Branches   int               `json:"branches"` // among the rollbacks
	Restarts   int               `json:"restarts"`
	Confirmed  *uint64           `json:"confirmed"`
	Facts      map[string]string `json:"facts"`
	Notes      []noteResult      `json:"notes"`
}

type noteResult struct {
	Step uint64 `json:"step"`
	Text string `json:"text"`
}

func setupInfo(flags *flag.FlagSet) func(console) error {
	return reading(flags, func(o opened) error {
		r := describe(o.runs[0])
		if o.json {
			return printJSON(o.console, r)
		}
		line := func(name, format string, args ...any) {
			fmt.Fprintf(o.out, "%-10s %s\n", name, fmt.Sprintf(format, args...))
		}
		line("kind", "%s", r.Kind)
		line("world", "%dD", r.Dimensions)
		line("steps", "%d to %d (%.2f s)", r.First, r.Last, r.Seconds)
		if r.Truncated {
			line("problem", "%s", ending(o.runs[0]))
		}
		line("last hash", "%s", r.Hash)
		if r.Kind == recording.Recording {
			line("written by", "Retrace %s on %s, %s kernels; format %d, solver revision %d", r.Engine, r.Target,
				r.Kernel, r.Format, r.Revision)
			line("keyframes", "%d", r.Keyframes)
		}
		if !r.Native {
			line("replay", "this release does not repeat its bits: steps between keyframes are an approximation")
		}
		line("rollbacks", "%d", r.Rollbacks-r.Branches)
		if r.Branches > 0 {
			line("branches", "%d", r.Branches)
		}
		if r.Restarts > 0 {
			line("restarts", "%d, each by a restore to a step outside the run; the steps are those since the last", r.Restarts)
		}
		if r.Confirmed != nil {
			line("confirmed", "up to step %d", *r.Confirmed)
		}
		for _, key := range slices.Sorted(maps.Keys(r.Facts)) {
			line("fact", "%s: %s", key, r.Facts[key])
		}
		for _, note := range r.Notes {
			line("note", "step %d: %s", note.Step, note.Text)
		}
		return nil
	})
}

func describe(run *recording.Run) infoResult {
	info := run.Info()
	parts, _ := run.HashParts(run.Last())
	r := infoResult{
		Kind: info.Kind, Dimensions: dimensionsOf(run), Steps: run.Last() - run.First(), First: run.First(), Last: run.Last(),
		Seconds: run.Seconds(run.Last()) - run.Seconds(run.First()), Hash: hexHash(parts.Sum()), Truncated: info.Truncated,
		Format:   info.Format,
		Revision: info.Revision,
		Native:   info.Native,
		Restarts: info.Restarts,
		Facts:    info.Facts,
		Notes:    []noteResult{},
	}
	if info.Kind == recording.Recording {
		r.Engine = info.Engine
		r.Target = info.Target
		r.Kernel = info.Kernel
		r.Keyframes = len(slices.Collect(run.Keyframes()))
	}
	if info.Damage != nil {
		r.Damage = info.Damage.Error()
	}
	if step, ok := run.Confirmed(); ok {
		r.Confirmed = &step
	}
	for back := range run.Rollbacks() {
		r.Rollbacks++
		if back.Branch {
			r.Branches++
		}
	}
	for step, text := range run.Notes() {
		r.Notes = append(r.Notes, noteResult{step, text})
	}
	return r
}

func dimensionsOf(run *recording.Run) int {
	if run.Engine() == physics3d.Engine() {
		return 3
	}
	return 2
}
