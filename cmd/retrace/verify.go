package main

import (
	"errors"
	"flag"
	"fmt"

	"github.com/retrace/retrace/physics/recording"
)

type verifyResult struct {
	OK        bool     `json:"ok"`
	Steps     uint64   `json:"steps"` // that agree
	Truncated bool     `json:"truncated"`
	Problem   string   `json:"problem,omitempty"`
	Step      *uint64  `json:"step,omitempty"`
	Parts     []string `json:"parts,omitempty"`
}

func setupVerify(flags *flag.FlagSet) func(console) error {
	return reading(flags, func(o opened) error {
		run := o.runs[0]
		info := run.Info()
		r := verifyResult{Steps: run.Last() - run.First(), Truncated: info.Truncated}
		err := run.Verify(o.ctx)
		if m, ok := errors.AsType[*recording.Mismatch](err); ok {
			r.Problem, r.Step, r.Parts, r.Steps = m.Error(), &m.Step, partNames(m.Parts), max(m.Step-run.First(), 1)-1
		} else if err != nil {
			return fmt.Errorf("%s: %w", o.files[0], err)
		} else if info.Damage != nil {
			r.Problem = info.Damage.Error()
		}
		r.OK = r.Problem == ""
		err = nil
		switch {
		case o.json:
			err = printJSON(o.console, r)
		case r.Step != nil:
			fmt.Fprintf(o.out, "failed: %s\nit was recorded on %s, with %s kernels\n", r.Problem, info.Target, info.Kernel)
		case !r.OK:
			fmt.Fprintf(o.out, "failed: %s\nthe %d steps before that agree with their hashes\n", r.Problem, r.Steps)
		case info.Kind != recording.Recording:
			fmt.Fprintf(o.out, "ok: the %s is sound, and plays %d steps; it stores no hashes to check\n", info.Kind, r.Steps)
		default:
			fmt.Fprintf(o.out, "ok: %d steps agree with the hashes recorded on %s\n", r.Steps, info.Target)
			if r.Truncated {
				fmt.Fprintln(o.out, ending(run))
			}
		}
		return verdict(r.OK, err)
	})
}

// verdict is how a check ends once its result has been printed, or has failed to be.
func verdict(passed bool, printing error) error {
	if printing == nil && !passed {
		return errReported
	}
	return printing
}
