package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics/recording"
)

type dumpResult struct {
	Step    uint64         `json:"step"`
	Seconds float64        `json:"seconds"`
	Hash    string         `json:"hash"`
	Exact   bool           `json:"exact"`
	Objects []objectResult `json:"objects"`
}

type objectResult struct {
	Kind   string                     `json:"kind"`
	Index  int                        `json:"index"`
	Label  string                     `json:"label,omitempty"`
	Fields map[string]json.RawMessage `json:"fields,omitempty"`
}

func setupDump(flags *flag.FlagSet) func(console) error {
	step := declareStep(flags, "step", "show step `N` (default the last)")
	kind := flags.String("kind", "",
		"list only these `kinds` of object, with commas between: "+strings.Join(recording.ObjectKinds(), ", ")+"; a 3D world has its own")
	png := declareOutput(flags, "png", aPicture, "draw the step to this `file`")
	file := declareOutput(flags, "o", aRun,
		"write the step to this `file` as a snapshot; or the run up to it, if the name ends in .tape or .rtr")
	return reading(flags, func(o opened) error {
		o.warnIfCut()
		run := o.runs[0]
		c, err := o.cursorAt(run, step.or(run.Last()))
		if err != nil {
			return err
		}
		defer c.Close()
		kinds, err := kindsIn(*kind, recording.InspectAny(c.AnyWorld()))
		if err != nil {
			return err
		}
		if *file != "" {
			if err := extract(o, c.Step(), *file); err != nil {
				return err
			}
		}
		if *png != "" {
			if err := drawWorld(c.AnyWorld(), sceneOf(run), *png); err != nil {
				return err
			}
		}
		// Whoever asks only for a file does not want every object listed.
		writesFile := *png != "" || *file != ""
		if writesFile && *kind == "" && !o.json {
			kinds = nil
		}
		return printState(o, c, kinds)
	})
}

func kindsIn(list string, view recording.View) ([]string, error) {
	if list == "" {
		return view.Kinds(), nil
	}
	kinds := strings.Split(strings.ReplaceAll(list, " ", ""), ",")
	for _, kind := range kinds {
		if !slices.Contains(view.Kinds(), kind) {
			return nil, fmt.Errorf("there is no kind of object %q: in %v they are %s", kind, view.Engine(), strings.Join(view.Kinds(), ", "))
		}
	}
	return kinds, nil
}

// extract saves a step as the kind of file that the path's extension names.
func extract(o opened, step uint64, path string) error {
	kind := recording.Snapshot
	switch strings.ToLower(filepath.Ext(path)) {
	case ".tape":
		kind = recording.Tape
	case ".rtr":
		kind = recording.Recording
	}
	run, err := o.runs[0].Range(o.runs[0].First(), step)
	if err != nil {
		return err
	}
	return run.Save(o.ctx, path, kind)
}

func printState(o opened, c *recording.Cursor, kinds []string) error {
	run := o.runs[0]
	w := c.AnyWorld()
	view := recording.InspectAny(w)
	r := dumpResult{
		Step:    c.Step(),
		Seconds: run.Seconds(c.Step()),
		Hash:    hexHash(w.Hash()),
		Exact:   c.Exact(),
		Objects: []objectResult{},
	}
	if o.json {
		for _, kind := range kinds {
			for object := range view.Objects(kind) {
				r.Objects = append(r.Objects,
					objectResult{kind, object.Index, run.LabelIn(view, object), fieldValues(view.Fields(object))})
			}
		}
		return printJSON(o.console, r)
	}
	out := bufio.NewWriter(o.out)
	fmt.Fprintf(out, "step %d (%.2f s), %d bodies, hash %s\n", r.Step, r.Seconds, countOf(w, "body"), r.Hash)
	if !r.Exact {
		fmt.Fprintln(out, "this is an approximation: it was simulated from a keyframe of another solver revision")
	}
	for _, kind := range kinds {
		for object := range view.Objects(kind) {
			fmt.Fprint(out, objectName(run, view, object), ":")
			for _, f := range view.Fields(object) {
				if f.Bits != 0 {
					fmt.Fprintf(out, " %s=%s", f.Name, f.Text())
				}
			}
			fmt.Fprintln(out)
		}
	}
	return out.Flush()
}

func objectName(run *recording.Run, view recording.View, o recording.Object) string {
	if label := run.LabelIn(view, o); label != "" {
		return fmt.Sprintf(`%v "%s"`, o, label)
	}
	return o.String()
}

func fieldValues(fields []recording.Field) map[string]json.RawMessage {
	values := map[string]json.RawMessage{}
	for _, f := range fields {
		values[f.Name] = fieldValue(f)
	}
	return values
}

// fieldValue returns a field as JSON, which has no number for an infinity.
func fieldValue(f recording.Field) json.RawMessage {
	if !(math.Abs(f.Float()) <= math.MaxFloat64) {
		return fmt.Appendf(nil, "%q", f.String())
	}
	return json.RawMessage(f.String())
}
