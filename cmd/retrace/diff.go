package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

type diffResult struct {
	Same     bool              `json:"same"`
	First    uint64            `json:"first"`
	Last     uint64            `json:"last"`
	Notes    []string          `json:"notes"`
	Damage   map[string]string `json:"damage,omitempty"` // by run: "A" or "B"
	Step     *uint64           `json:"step"`
	Frame    *uint64           `json:"frame,omitempty"`
	Parts    []string          `json:"parts"`
	Cause    recording.Cause   `json:"cause"`
	Reason   string            `json:"reason,omitempty"`
	Advice   string            `json:"advice,omitempty"`
	Call     *callResult       `json:"call"` // B's, or A's if B has none
	CallA    *callResult       `json:"callA"`
	CallB    *callResult       `json:"callB"`
	InputA   string            `json:"inputA,omitempty"`
	InputB   string            `json:"inputB,omitempty"`
	Objects  []objectDiff      `json:"objects"`
	Spread   map[string]uint64 `json:"spread,omitempty"`
	Apart    uint64            `json:"apart,omitempty"`
	Rejoined uint64            `json:"rejoined,omitempty"`
}

type objectDiff struct {
	Kind   string      `json:"kind"`
	Index  int         `json:"index"`
	Label  string      `json:"label,omitempty"`
	Only   string      `json:"only,omitempty"`
	Fields []fieldDiff `json:"fields"`
}

type fieldDiff struct {
	Name  string          `json:"name"`
	Unit  string          `json:"unit,omitempty"`
	A     json.RawMessage `json:"a"`
	B     json.RawMessage `json:"b"`
	BitsA string          `json:"bitsA"`
	BitsB string          `json:"bitsB"`
	Ulps  uint64          `json:"ulps"`
}

func setupDiff(flags *flag.FlagSet) func(console) error {
	png := declareOutput(flags, "png", aPicture, "draw B over A at the first difference, or else at the last step, to this `file`")
	return reading(flags, func(o opened) error {
		stop := o.meter.tick()
		found, err := recording.Compare(o.ctx, o.runs[0], o.runs[1])
		stop()
		if err != nil {
			return err
		}
		err = printComparison(o.console, found)
		if err == nil && *png != "" {
			err = drawComparison(o, found, *png)
		}
		return verdict(found.Same, err)
	})
}

func printComparison(c console, found *recording.Comparison) error {
	if c.json {
		return printJSON(c, diffResultOf(found))
	}
	_, err := fmt.Fprint(c.out, found)
	return err
}

func diffResultOf(c *recording.Comparison) diffResult {
	r := diffResult{
		Same: c.Same, First: c.First, Last: c.Last, Notes: append([]string{}, c.Notes...), Parts: partNames(c.Parts),
		Cause: c.Cause, Reason: c.Reason, Advice: c.Advice, CallA: callResultOf(c.CallA), CallB: callResultOf(c.CallB),
		Objects: []objectDiff{}, Spread: map[string]uint64{}, Apart: c.Apart, Rejoined: c.Rejoined, Damage: map[string]string{},
	}
	r.Call = cmp.Or(r.CallB, r.CallA)
	if !c.Same {
		r.Step = &c.Step
	}
	for i, side := range []string{"A", "B"} {
		if c.Damage[i] != nil {
			r.Damage[side] = c.Damage[i].Error()
		}
	}
	if c.Framed {
		r.Frame = &c.Frame
	}
	if c.InputA != nil {
		r.InputA, r.InputB = c.InputA.StoredText(), c.InputB.StoredText()
	}
	for _, s := range c.Spread {
		r.Spread[s.Part.String()] = s.Step
	}
	for _, o := range c.Objects {
		fields := []fieldDiff{}
		for _, f := range o.Fields {
			fields = append(fields, fieldDiff{f.A.Name, f.A.Unit, fieldValue(f.A), fieldValue(f.B), f.A.Hex(), f.B.Hex(), f.Ulps()})
		}
		r.Objects = append(r.Objects, objectDiff{o.Kind, o.Index, o.Label, o.Only, fields})
	}
	return r
}

func partNames(set physics.PartSet) []string {
	names := []string{}
	for p := range physics.PartCount {
		if set.Has(p) {
			names = append(names, p.String())
		}
	}
	return names
}
