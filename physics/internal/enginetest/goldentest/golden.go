// Package goldentest holds an engine to what it has published: the results of its golden runs on every
// machine, and the layouts of its records in the docs and at compile time.
package goldentest

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/tape"
)

// Engine is an engine under these tests. They run in the folder of its public package.
type Engine struct {
	Spec            *engine.Spec
	State, Capacity reflect.Type // the structs that its model is read from
	// Scripts are its golden runs.
	Scripts []Script
	// Update has the tests rewrite their files.
	Update bool
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// The golden runs are stored tapes, so what they give depends on the engine alone, and
// not on the tests that once wrote them.
const (
	goldenDir  = "testdata/golden"
	goldenFile = goldenDir + "/hashes.txt"
)

// goldenEntries holds the lines of the golden file, each of which is "key: value".
type goldenEntries map[string]string

func layoutDigest(l *schema.Layout) string {
	var text []byte
	for _, f := range l.Fields {
		text = fmt.Appendln(text, f.Name, f.Kind, f.Offset)
	}
	return fmt.Sprintf("%d bytes, %016x", l.Size, xxh3.Hash(text))
}

// declaredEntries returns the engine's numbers and layouts.
func (e *Engine) declaredEntries() goldenEntries {
	now := goldenEntries{"format": fmt.Sprint(e.Spec.Version.Format), "revision": fmt.Sprint(e.Spec.Version.Revision)}
	tables := []string{layoutDigest(e.Spec.Model.Capacity)}
	for _, table := range e.Spec.Model.Tables {
		now["layout of table "+table.Name] = layoutDigest(table.Layout)
		tables = append(tables, table.Name)
	}
	now["layout of the header"] = fmt.Sprintf("%016x", xxh3.HashString(fmt.Sprint(tables)))
	for kind := range e.Spec.Calls.All() {
		now[fmt.Sprintf("layout of call %03d", kind.Op)] = layoutDigest(kind.Layout)
	}
	return now
}

// resultsOf plays a stored tape, and returns digests of its hashes and its last bytes.
func (e *Engine) resultsOf(file string) (string, error) {
	packed, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(unpacker)
	if err != nil {
		return "", err
	}
	opened, start, err := e.Spec.OpenTape(data)
	if err != nil {
		return "", err
	}
	world, err := e.Spec.OpenSnapshot(start, 1, 0)
	if err != nil {
		return "", err
	}
	w := world.(physics.AnyWorld)
	var hashes []byte
	var played []tape.Record
	for _, record := range opened.Records() {
		if err := engine.CoreOf(w).Play(record); err != nil {
			return "", err
		}
		played = append(played, record)
		if record.Op == engine.Step.Op {
			hashes = binary.LittleEndian.AppendUint64(hashes, w.Hash())
		}
	}
	end := make([]byte, w.SnapshotSize())
	_, err = w.Snapshot(end)
	rejoined := tape.Join(&e.Spec.TapeStamp, played)
	return fmt.Sprintf("steps %016x, snapshot %016x, tape %016x", xxh3.Hash(hashes), xxh3.Hash(end), xxh3.Hash(rejoined)), err
}

// unversionedChange returns the first difference from the golden file that is not covered by a
// raised Format (for a layout) or Revision (for results).
func unversionedChange(golden, now goldenEntries, results func(run string) (string, error)) error {
	raised := func(number string) bool {
		was, _ := strconv.Atoi(golden[number])
		is, _ := strconv.Atoi(now[number])
		return is > was
	}
	keys := slices.Sorted(maps.Keys(golden))
	for _, key := range keys {
		if strings.HasPrefix(key, "layout") && golden[key] != now[key] && !raised("format") {
			return fmt.Errorf("the %s has changed: raise Format in the engine's package sim, and run make golden", key)
		}
	}
	for _, key := range keys {
		if name, isRun := strings.CutPrefix(key, "run "); isRun && !raised("format") && !raised("revision") {
			if got, err := results(name); got != golden[key] {
				return errors.Join(err, fmt.Errorf("%s gives other bits: raise Revision in the engine's package sim, and run make golden", key))
			}
		}
	}
	return nil
}

func goldenTape(name string) string { return filepath.Join(goldenDir, name+".tape.gz") }

func (e *Engine) rewriteGolden(t *testing.T, now goldenEntries) {
	if err := errors.Join(os.RemoveAll(goldenDir), os.MkdirAll(goldenDir, 0o755)); err != nil {
		t.Fatal(err)
	}
	for _, s := range e.Scripts {
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		w := s.Start(t)
		_, err := packer.Write(s.play(t, w, s.Steps).Tape)
		check(t, errors.Join(err, packer.Close()))
		check(t, os.WriteFile(goldenTape(s.Name), packed.Bytes(), 0o644))
		results, err := e.resultsOf(goldenTape(s.Name))
		check(t, err)
		now["run "+s.Name] = results
	}
	var text []byte
	for _, key := range slices.Sorted(maps.Keys(now)) {
		text = fmt.Appendf(text, "%s: %s\n", key, now[key])
	}
	if err := os.WriteFile(goldenFile, text, 0o644); err != nil {
		t.Fatal(err)
	}
}

// CheckGolden holds the engine to its golden runs and layouts, or rewrites those if its numbers allow that.
func (e *Engine) CheckGolden(t *testing.T) {
	text, err := os.ReadFile(goldenFile)
	firstWrite := e.Update && errors.Is(err, fs.ErrNotExist)
	if err != nil && !firstWrite {
		t.Fatal(err)
	}
	golden := goldenEntries{}
	now := e.declaredEntries()
	for line := range strings.Lines(string(text)) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		golden[key] = value
	}
	if err := unversionedChange(golden, now, func(name string) (string, error) { return e.resultsOf(goldenTape(name)) }); err != nil {
		t.Fatal(err)
	}
	if e.Update {
		e.rewriteGolden(t, now)
		return
	}
	for key := range now {
		if golden[key] != now[key] {
			t.Fatalf("the %s is %q, and %q in %s: run make golden", key, now[key], golden[key], goldenFile)
		}
	}
}
