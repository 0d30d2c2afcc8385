package physics_test

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

var update = flag.Bool("update", false, "rewrite the golden runs")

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
func declaredEntries() goldenEntries {
	now := goldenEntries{"format": strconv.Itoa(sim.Format), "revision": strconv.Itoa(sim.Revision)}
	tables := []string{layoutDigest(state.Model.Capacity)}
	for _, table := range state.Model.Tables {
		now["layout of table "+table.Name] = layoutDigest(table.Layout)
		tables = append(tables, table.Name)
	}
	now["layout of the header"] = fmt.Sprintf("%016x", xxh3.HashString(fmt.Sprint(tables)))
	for kind := range sim.Calls.All() {
		now[fmt.Sprintf("layout of call %03d", kind.Op)] = layoutDigest(kind.Layout)
	}
	return now
}

// resultsOf plays a stored tape, and returns digests of its hashes and its last bytes.
func resultsOf(file string) (string, error) {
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
	opened, start, err := spec.OpenTape(data)
	if err != nil {
		return "", err
	}
	w, err := physics.NewWorldFromSnapshot(start, physics.Options{})
	if err != nil {
		return "", err
	}
	var hashes []byte
	var played []tape.Record
	for _, record := range opened.Records() {
		if err := sim.Of(w).Play(record); err != nil {
			return "", err
		}
		played = append(played, record)
		if record.Op == engine.Step.Op {
			hashes = binary.LittleEndian.AppendUint64(hashes, w.Hash())
		}
	}
	end := make([]byte, w.SnapshotSize())
	_, err = w.Snapshot(end)
	rejoined := tape.Join(&spec.TapeStamp, played)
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
			return fmt.Errorf("the %s has changed: raise Format in physics/internal/dim2/sim, and run make golden", key)
		}
	}
	for _, key := range keys {
		if name, isRun := strings.CutPrefix(key, "run "); isRun && !raised("format") && !raised("revision") {
			if got, err := results(name); got != golden[key] {
				return errors.Join(err, fmt.Errorf("%s gives other bits: raise Revision in physics/internal/dim2/sim, and run make golden", key))
			}
		}
	}
	return nil
}

func goldenTape(name string) string { return filepath.Join(goldenDir, name+".tape.gz") }

func rewriteGolden(t *testing.T, now goldenEntries) {
	if err := errors.Join(os.RemoveAll(goldenDir), os.MkdirAll(goldenDir, 0o755)); err != nil {
		t.Fatal(err)
	}
	for _, s := range engineScripts() {
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		w := s.start(t)
		w.check(errorOf(packer.Write(s.play(w, s.steps).Tape)))
		w.check(packer.Close())
		w.check(os.WriteFile(goldenTape(s.name), packed.Bytes(), 0o644))
		results, err := resultsOf(goldenTape(s.name))
		w.check(err)
		now["run "+s.name] = results
	}
	var text []byte
	for _, key := range slices.Sorted(maps.Keys(now)) {
		text = fmt.Appendf(text, "%s: %s\n", key, now[key])
	}
	if err := os.WriteFile(goldenFile, text, 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestGolden(t *testing.T) {
	text, err := os.ReadFile(goldenFile)
	firstWrite := *update && errors.Is(err, fs.ErrNotExist)
	if err != nil && !firstWrite {
		t.Fatal(err)
	}
	golden := goldenEntries{}
	now := declaredEntries()
	for line := range strings.Lines(string(text)) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		golden[key] = value
	}
	if err := unversionedChange(golden, now, func(name string) (string, error) { return resultsOf(goldenTape(name)) }); err != nil {
		t.Fatal(err)
	}
	if *update {
		rewriteGolden(t, now)
		return
	}
	for key := range now {
		if golden[key] != now[key] {
			t.Fatalf("the %s is %q, and %q in %s: run make golden", key, now[key], golden[key], goldenFile)
		}
	}
}

func TestAChangeOfLayoutOrResultsNeedsARaisedNumber(t *testing.T) {
	golden := goldenEntries{"format": "3", "revision": "5", "layout of a": "x", "run b": "y"}
	for _, c := range []struct{ format, revision, layout, results, refusal string }{
		{"3", "5", "x", "y", "<nil>"},
		{"3", "5", "other", "y", "raise Format"},
		{"3", "6", "other", "y", "raise Format"},
		{"4", "5", "other", "other", "<nil>"},
		{"3", "5", "x", "other", "raise Revision"},
		{"3", "4", "x", "other", "raise Revision"},
		{"3", "6", "x", "other", "<nil>"},
	} {
		now := goldenEntries{"format": c.format, "revision": c.revision, "layout of a": c.layout, "layout of a new call": "z"}
		err := unversionedChange(golden, now, func(string) (string, error) { return c.results, nil })
		if !strings.Contains(fmt.Sprint(err), c.refusal) {
			t.Errorf("%+v gives %v", c, err)
		}
	}
}

func TestBytesAreStampedWithTheEnginesVersion(t *testing.T) {
	stamped := fmt.Sprint(snapshot.Major, ".", snapshot.Minor)
	withoutPatch := physics.Version[:strings.LastIndex(physics.Version, ".")]
	if stamped != withoutPatch {
		t.Errorf("version %s stamps its bytes as %s", physics.Version, stamped)
	}
}
