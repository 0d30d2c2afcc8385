package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"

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
		r, err := verify(o.ctx, o.runs[0])
		if err != nil {
			return fmt.Errorf("%s: %w", o.files[0], err)
		}
		if o.json {
			return verdict(r.OK, printJSON(o.console, r))
		}
		printVerification(o.out, o.runs[0], r)
		return verdict(r.OK, nil)
	})
}

// verify replays a run. A mismatch or damage is a result, and not an error.
func verify(ctx context.Context, run *recording.Run) (verifyResult, error) {
	info := run.Info()
	r := verifyResult{Steps: run.Last() - run.First(), Truncated: info.Truncated}
	err := run.Verify(ctx)
	mismatch, mismatched := errors.AsType[*recording.Mismatch](err)
	switch {
	case mismatched:
		r.Problem = mismatch.Error()
		r.Step = &mismatch.Step
		r.Parts = partNames(mismatch.Parts)
		r.Steps = max(mismatch.Step-run.First(), 1) - 1
	case err != nil:
		return r, err
	case info.Damage != nil:
		r.Problem = info.Damage.Error()
	}
	r.OK = r.Problem == ""
	return r, nil
}

func printVerification(out io.Writer, run *recording.Run, r verifyResult) {
	info := run.Info()
	switch {
	case r.Step != nil:
		fmt.Fprintf(out, "failed: %s\nit was recorded on %s, with %s kernels\n", r.Problem, info.Target, info.Kernel)
	case !r.OK:
		fmt.Fprintf(out, "failed: %s\nthe %d steps before that agree with their hashes\n", r.Problem, r.Steps)
	case info.Kind != recording.Recording:
		fmt.Fprintf(out, "ok: the %s is sound, and plays %d steps; it stores no hashes to check\n", info.Kind, r.Steps)
	default:
		fmt.Fprintf(out, "ok: %d steps agree with the hashes recorded on %s\n", r.Steps, info.Target)
		if r.Truncated {
			fmt.Fprintln(out, ending(run))
		}
	}
}
