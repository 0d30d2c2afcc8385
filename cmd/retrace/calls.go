package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"flag"
	"fmt"

	"github.com/retrace/retrace/physics/recording"
)

type callResult struct {
	Step    uint64                     `json:"step"`
	Name    string                     `json:"name"`
	Text    string                     `json:"text"`
	Written string                     `json:"written"`
	Site    string                     `json:"site"`
	Sites   []string                   `json:"sites,omitempty"`
	Refused string                     `json:"refused,omitempty"`
	Args    map[string]json.RawMessage `json:"args"`
	Objects []objectResult             `json:"objects,omitempty"`
}

func callResultOf(call *recording.Call) *callResult {
	if call == nil {
		return nil
	}
	r := &callResult{
		Step: call.Step, Name: call.Name, Text: call.StoredText(), Written: call.String(),
		Site: call.Site(), Sites: call.Sites, Refused: call.Refused, Args: fieldValues(call.Args()),
	}
	for _, o := range call.Objects() {
		r.Objects = append(r.Objects, objectResult{Kind: o.Kind, Index: o.Index})
	}
	return r
}

func setupCalls(flags *flag.FlagSet) func(console) error {
	from := declareStep(flags, "from", "start with the calls of step `N` (default the first)")
	to := declareStep(flags, "to", "end with the calls of step `N` (default the last)")
	return reading(flags, func(o opened) error {
		o.warnIfCut()
		run := o.runs[0]
		first, last, err := stepsWithin(run, from, to)
		if err != nil {
			return err
		}
		list := callList{out: bufio.NewWriter(o.out), json: o.json, inputs: map[int]string{}}
		for step := first; step <= last; step++ {
			if err := errors.Join(o.ctx.Err(), list.add(run, step)); err != nil {
				return errors.Join(err, list.end())
			}
		}
		return list.end()
	})
}

// stepsWithin returns the steps of a run that the flags -from and -to leave. The step after its last has
// the calls that no Step followed.
func stepsWithin(run *recording.Run, from, to *stepFlag) (first, last uint64, err error) {
	first = max(from.or(0), run.First())
	last = min(to.or(run.Last()+1), run.Last()+1)
	switch {
	case from.given && to.given && from.step > to.step:
		return 0, 0, fmt.Errorf("-from %d comes after -to %d", from.step, to.step)
	case first > last:
		return 0, 0, fmt.Errorf("the run has only steps %d to %d", run.First(), run.Last())
	}
	return first, last, nil
}

// callList prints calls as they are read, since those of a long run do not fit in memory.
type callList struct {
	out     *bufio.Writer
	json    bool
	started bool           // the JSON array has been opened
	inputs  map[int]string // the last that was shown of each player
}

func (l *callList) add(run *recording.Run, step uint64) error {
	calls, err := run.Calls(step)
	if err != nil {
		return err
	}
	if l.json {
		return l.addJSON(calls)
	}
	return l.addText(run, step, calls)
}

func (l *callList) addJSON(calls []recording.Call) error {
	for _, call := range calls {
		item, err := json.Marshal(callResultOf(&call))
		if err != nil {
			return err
		}
		separator := ","
		if !l.started {
			separator = "["
			l.started = true
		}
		fmt.Fprintf(l.out, "%s\n  %s", separator, item)
	}
	return nil
}

// addText prints the inputs that have changed in a step, and then its calls.
func (l *callList) addText(run *recording.Run, step uint64, calls []recording.Call) error {
	inputs, err := run.Inputs(step)
	for _, in := range inputs {
		if text := in.String(); text != l.inputs[in.Player] {
			l.inputs[in.Player] = text
			fmt.Fprintf(l.out, "%6d  input of %s\n", step, text)
		}
	}
	for _, call := range calls {
		if call.Site() == "" {
			fmt.Fprintf(l.out, "%6d  %v\n", step, call)
		} else {
			fmt.Fprintf(l.out, "%6d  %-56v   %s\n", step, call, call.Site())
		}
	}
	return err
}

func (l *callList) end() error {
	if l.json && l.started {
		fmt.Fprintln(l.out, "\n]")
	} else if l.json {
		fmt.Fprintln(l.out, "[]")
	}
	return l.out.Flush()
}
