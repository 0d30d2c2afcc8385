package main

import (
	"errors"
	"flag"
	"fmt"
	"io"

	"github.com/retrace/retrace/physics/recording"
)

// findResult is a stretch of steps over which a condition holds, and what made it hold at the first.
type findResult struct {
	Step    uint64        `json:"step"`
	Last    uint64        `json:"last"`
	Seconds float64       `json:"seconds"`
	Text    string        `json:"text"`
	Object  *objectResult `json:"object"`
	Call    *callResult   `json:"call"`
}

const conditionUsage = "the `condition`, in quotes. Its forms, which and, or and not can join, are:\n" +
	`  body 17 velocity.y < -5      "player 2" speed > 20      game Score >= 3
  value health < 10            input 1 Held = Jump        ball touches body 3
  joint 4 exists               note goal                  refused call
  call SetVelocity on ball at player.go:88`

func setupFind(flags *flag.FlagSet) func(console) error {
	when := flags.String("when", "", conditionUsage)
	from := declareStep(flags, "from", "start at step `N` (default the first)")
	to := declareStep(flags, "to", "end at step `N` (default the last)")
	first := flags.Bool("first", false, "stop at the first step that it holds at")
	search := reading(flags, func(o opened) error {
		o.warnIfCut()
		run := o.runs[0]
		start, end, err := stepsWithin(run, from, to)
		if err != nil {
			return err
		}
		condition, err := recording.ParseCondition(*when, run)
		if err == nil {
			err = condition.CheckNames(run)
		}
		if err != nil {
			return fmt.Errorf("-when: %w", err)
		}
		if condition.NeedsWorld() && !run.Info().Native {
			fmt.Fprintf(o.progress, "%s: it is of another solver revision, so the steps between its keyframes are an approximation\n", o.files[0])
		}
		list := stretchList{opened: o, results: []findResult{}}
		for match, err := range (recording.Search{Run: run, Condition: condition, Progress: o.meter.tell}).All(o.ctx, start, end) {
			if err != nil {
				list.printPending()
				return err
			}
			list.add(match)
			if *first {
				break
			}
		}
		return list.end(start, min(end, run.Last()))
	})
	return func(c console) error {
		if *when == "" {
			return errors.New("say what to find with -when, such as -when 'body 3 speed > 20'")
		}
		return search(c)
	}
}

// stretchList joins matches into stretches. As text, it prints each once it has ended.
type stretchList struct {
	opened
	results []findResult
	printed int
}

func (l *stretchList) add(match recording.Match) {
	if last := len(l.results) - 1; last >= 0 && !match.Begins {
		l.results[last].Last = match.Step
		return
	}
	l.printPending()
	result := findResult{Step: match.Step, Last: match.Step, Seconds: l.runs[0].Seconds(match.Step), Text: match.Text}
	if l.json {
		result.Call = callResultOf(match.Call)
	}
	if o := match.Object; o != (recording.Object{}) {
		result.Object = &objectResult{Kind: o.Kind, Index: o.Index}
	}
	l.results = append(l.results, result)
}

func (l *stretchList) printPending() {
	for ; !l.json && l.printed < len(l.results); l.printed++ {
		l.results[l.printed].print(l.out)
	}
}

func (r findResult) print(out io.Writer) {
	steps := fmt.Sprintf("step %d", r.Step)
	if r.Last > r.Step {
		steps = fmt.Sprintf("steps %d to %d", r.Step, r.Last)
	}
	fmt.Fprintf(out, "%-22s %8.2f s   %s\n", steps, r.Seconds, r.Text)
}

// end prints what is left, given the steps that were searched. To find nothing is a check that fails.
func (l *stretchList) end(first, last uint64) error {
	found := len(l.results) > 0
	if l.json {
		return verdict(found, printJSON(l.console, l.results))
	}
	l.printPending()
	if !found {
		fmt.Fprintf(l.out, "it holds at no step from %d to %d\n", min(first, last), last)
	}
	return verdict(found, nil)
}
