package physics_test

import (
	"encoding/binary"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/snapshot"
)

var update = flag.Bool("update", false, "rewrite the golden hashes")

const goldenFile = "testdata/golden.txt"

// TestGolden holds every target and kernel to the same hash at each step, and to
// the same bytes of snapshot and tape.
func TestGolden(t *testing.T) {
	var got strings.Builder
	fmt.Fprintf(&got, "format %d, solver revision %d\n", snapshot.Format, snapshot.Revision)
	line := func(name string, l lab, steps int, step func()) {
		var hashes []byte
		tape := l.taped(func() {
			for range steps {
				step()
				hashes = binary.LittleEndian.AppendUint64(hashes, l.Hash())
			}
		})
		end := l.snapshot()
		fmt.Fprintf(&got, "%s: steps %016x, snapshot %016x, tape %016x\n", name, xxh3.Hash(hashes), xxh3.Hash(end), xxh3.Hash(tape))
		if l.check(l.ReplayJournal(tape)); string(l.snapshot()) != string(end) {
			t.Errorf("%s: the tape replays to another state", name)
		}
	}
	for seed := range uint64(6) {
		w := walkOf(t, seed)
		line(fmt.Sprint("walk ", seed), w.lab, 300, w.frame)
	}
	l := newLab(t, physics.WorldDef{Gravity: gravity, Workers: 2, Capacity: physics.Capacity{Bodies: 2500}})
	crowd(l)
	line("crowd", l, 12, func() { l.run(1) })

	if *update {
		l.check(os.WriteFile(goldenFile, []byte(got.String()), 0o644))
	}
	want, err := os.ReadFile(goldenFile)
	if err != nil || got.String() != strings.ReplaceAll(string(want), "\r", "") {
		t.Errorf("%v\ngot:\n%swant:\n%sIf results or layouts were meant to change, raise the revision or format, and run make golden.", err, &got, want)
	}
}
