package recording_test

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
	"unicode"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

func TestAFileCutAtAnyByteOpensUpToItsLastWholeChunk(t *testing.T) {
	g := newGame(t).streamed(recording.Options{})
	check(t, g.rec.Flush())
	start := g.file.Len()
	g.play(62, 0.1).run()
	data := g.file.Bytes()
	var last uint64
	for size := range len(data) {
		if size > 64 && size < start-400 && size%97 != 0 {
			continue // all of these are in the description
		}
		if testing.Short() && size > 64 && (len(data)-1-size)%7 != 0 {
			continue
		}
		run, err := open(data[:size])
		if err != nil {
			if size >= start || !errors.Is(err, physics.ErrFormat) || size > 0 && !strings.Contains(err.Error(), "cut short") {
				t.Fatalf("cut to %d bytes: %v", size, err)
			}
			continue
		}
		if info := run.Info(); !info.Truncated || info.Damage != nil || run.Last() < last || run.Last() > last+60 {
			t.Fatalf("cut to %d bytes, it ends at step %d after %d, with %+v", size, run.Last(), last, info)
		}
		if run.Last() != last {
			g.checkSeeks(run)
		}
		last = run.Last()
	}
	if whole := must(open(data)); last != 62 || whole.Info().Truncated {
		t.Errorf("without its last byte it ends at step %d", last)
	}
}

func TestDamageIsReportedByStepAndWhatPrecedesItOpens(t *testing.T) {
	g := newGame(t).streamed(recording.Options{})
	check(t, g.rec.Flush())
	start := g.file.Len()
	g.play(100, 0.1).run()
	ends := map[uint64]bool{}
	for at := 8; at < g.file.Len(); at += 13 {
		data := bytes.Clone(g.file.Bytes())
		data[at] ^= 0x10
		run, err := open(data)
		if err != nil {
			if at >= start || !strings.Contains(err.Error(), "damaged before its first step") {
				t.Fatalf("damaged at byte %d: %v", at, err)
			}
			continue
		}
		if info := run.Info(); !info.Truncated || !errors.Is(info.Damage, physics.ErrFormat) {
			t.Fatalf("damage at byte %d goes unseen", at)
		}
		wantText(t, run.Info().Damage.Error(), fmt.Sprintf("damaged after step %d:", run.Last()))
		if !ends[run.Last()] {
			g.checkSeeks(run)
		}
		ends[run.Last()] = true
	}
	if len(ends) < 4 {
		t.Errorf("it ends only at the steps %v", ends)
	}
}

func TestAChunkThatIsLostOrRepeatedIsDamage(t *testing.T) {
	g := newGame(t).streamed(recording.Options{})
	g.play(100, 0.1).run()
	chunks := splitChunks(g.file.Bytes())
	for i, p := range chunks[3 : len(chunks)-1] {
		before, after := chunks[:i+3:i+3], chunks[i+4:]
		for _, changed := range [][]rawChunk{append(before, after...), append(append(before, p, p), after...)} {
			if run := must(open(joinChunks(changed))); run.Info().Damage == nil && p.kind != "KEYF" {
				t.Errorf("losing or repeating chunk %d, a %s, goes unseen", i+3, p.kind)
			} else {
				check(t, run.Verify(t.Context()))
			}
		}
	}
}

// recordUntilKilled makes the test program record to a file until it is killed.
const recordUntilKilled = "RETRACE_TEST_VICTIM"

func TestMain(m *testing.M) {
	path := os.Getenv(recordUntilKilled)
	if path == "" {
		m.Run()
		return
	}
	g := newGame(&testing.T{})
	g.rec = must(recording.Create(path, g.World, recording.Options{}))
	for orders := bufio.NewScanner(os.Stdin); orders.Scan(); {
		fmt.Println(g.play(199, 0.01).StepCount())
	}
}

func TestAKilledRecorderLeavesAFileAtMostASecondBehind(t *testing.T) {
	path := filepath.Join(t.TempDir(), "killed.rtr")
	child := exec.Command(must(os.Executable()))
	child.Env = append(os.Environ(), recordUntilKilled+"="+path)
	orders := must(child.StdinPipe())
	reports := bufio.NewScanner(must(child.StdoutPipe()))
	check(t, child.Start())
	kill := sync.OnceFunc(func() {
		_ = child.Process.Kill() // it may have ended
		_ = child.Wait()         // it reports the kill
	})
	defer kill()
	reopen := func() *recording.Run { return must(open(must(os.ReadFile(path)))) }

	// While the game waits, nothing more is sent to the disk, so what arrives was sent in play.
	fmt.Fprintln(orders)
	reports.Scan()
	for deadline := time.Now().Add(time.Minute); reopen().Last() < 199-60; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("the game is at step 199, and its file at %d", reopen().Last())
		}
	}
	fmt.Fprint(orders, strings.Repeat("\n", 1000))
	for range 5 {
		reports.Scan()
	}
	kill()
	run := reopen()
	if info := run.Info(); !info.Truncated || info.Damage != nil || run.Last() < 199-60 {
		t.Errorf("it ends at step %d, with %+v", run.Last(), info)
	}
	check(t, run.Verify(t.Context()))
}

// writeQueue is a writer that hands over each write.
type writeQueue chan []byte

func (c writeQueue) Write(data []byte) (int, error) {
	c <- append([]byte(nil), data...)
	return len(data), nil
}

func TestFramesThatTakeNoStepAreWrittenToo(t *testing.T) {
	g := newGame(t)
	out := make(writeQueue, 100)
	g.rec = must(recording.Stream(out, g.World, recording.Options{}))
	for n := range uint64(60) {
		spin(float32(n))(g)
		g.rec.Frame(n)
	}
	check(t, g.rec.Close())
	// The last write is that of Close, which a game that is killed does not make.
	var file []byte
	for len(out) > 1 {
		file = append(file, <-out...)
	}
	if calls := must(must(open(file)).Calls(1)); len(calls) < 30 {
		t.Errorf("after a second of frames, the file has the calls of %d", len(calls))
	}
}

// smallDisk holds so many bytes.
type smallDisk struct {
	bytes.Buffer
	room int
}

func (d *smallDisk) Write(data []byte) (int, error) {
	n, _ := d.Buffer.Write(data[:min(len(data), d.room-d.Len())])
	if n < len(data) {
		return n, syscall.ENOSPC
	}
	return n, nil
}

func TestAFullDiskIsAnErrorOfTheRecorderAndNotOfStep(t *testing.T) {
	g := newGame(t)
	if _, err := recording.Stream(&smallDisk{room: 100}, g.World, recording.Options{}); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("starting on a full disk gives %v", err)
	}
	full := &smallDisk{room: 20_000}
	g.rec = must(recording.Stream(full, g.World, recording.Options{}))
	g.play(5000, 0.01)
	for _, err := range []error{g.rec.Flush(), g.rec.Err(), g.rec.Close(), g.rec.Close()} {
		if !errors.Is(err, syscall.ENOSPC) {
			t.Errorf("the recorder reports %v", err)
		}
	}
	run := must(open(full.Bytes()))
	g.checkSeeks(run)
	if !run.Info().Truncated || run.Last() == 0 {
		t.Errorf("what was written ends at step %d", run.Last())
	}
}

// stallingDisk is a disk that stalls while its lock is held.
type stallingDisk struct{ sync.Mutex }

func (g *stallingDisk) Write(data []byte) (int, error) {
	g.Lock()
	defer g.Unlock()
	return len(data), nil
}

func TestAStalledDiskDoesNotStallTheGame(t *testing.T) {
	g := newGame(t)
	stalled := &stallingDisk{}
	g.rec = must(recording.Stream(stalled, g.World, recording.Options{}))
	stalled.Lock()
	g.play(20*60, 0.01)
	stalled.Unlock()
	check(t, g.rec.Close())
}

func TestSavingOverAFileIsAtomic(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "run.rtr")
	check(t, os.WriteFile(path, []byte("precious"), 0o600))
	g := newGame(t).streamed(recording.Options{})
	g.play(600, 0.01).run()

	ctx, cancel := context.WithCancel(t.Context())
	saving := false
	run := must(recording.Open(ctx, bytes.NewReader(g.file.Bytes()), int64(g.file.Len()), recording.ReadOptions{Progress: func(done, total int64) {
		if saving && 2*done > total {
			cancel()
		}
	}}))
	saving = true
	err := run.Save(ctx, path, recording.Recording)
	if !errors.Is(err, context.Canceled) || string(must(os.ReadFile(path))) != "precious" {
		t.Errorf("a save that is canceled half way gives %v, or changes the file", err)
	}
	check(t, run.Save(t.Context(), path, recording.Recording))
	saved := must(recording.OpenFile(t.Context(), path, recording.ReadOptions{}))
	g.checkSeeks(saved)
	check(t, saved.Close())

	for _, bad := range []string{dir, filepath.Join(dir, "no", "folder"), ""} {
		if _, err := recording.Create(bad, g.World, recording.Options{}); err == nil || run.Save(t.Context(), bad, recording.Tape) == nil {
			t.Errorf("%q can be written to", bad)
		}
	}
	if files := must(os.ReadDir(dir)); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestARangeIsSavedAsARecordingATapeOrASnapshot(t *testing.T) {
	for name, start := range recorders {
		t.Run(name, func(t *testing.T) {
			g := start(newGame(t), recording.Options{})
			g.rec.Label(g.ball, "player")
			saved := g.play(200, 0.01).snapshot()
			check(t, g.play(5, 1).Restore(saved))
			g.play(800, 0.01).rec.Note("the end")
			part := must(g.play(50, 0).run().Range(100, 1000))
			for kind, first := range map[recording.Kind]uint64{recording.Recording: 100, recording.Tape: 100, recording.Snapshot: 1000} {
				run := must(open(written(part, kind)))
				if run.Info().Kind != kind || run.First() != first || run.Last() != 1000 || !compare(run, part).Same {
					t.Fatalf("the %s has steps %d to %d", kind, run.First(), run.Last())
				}
				if kind != recording.Snapshot {
					g.checkSeeks(run)
				}
			}
			run := must(open(written(part, recording.Recording)))
			wantText(t, callTexts(run, 500), `"player"`)
			if run.Marks(1000)&recording.MarkNote == 0 || run.Marks(200)&recording.MarkRollback == 0 || run.Marks(960)&recording.MarkKeyframe == 0 {
				t.Error("a note, a rollback or a keyframe is lost")
			}
			other := newGame(t)
			check(t, other.ReplayJournal(written(part, recording.Tape)))
			if other.Hash() != g.hashes[1000] {
				t.Error("its tape does not replay into a world")
			}
		})
	}
}

func TestAFileOfNoUseIsNamedWithItsCause(t *testing.T) {
	dir := t.TempDir()
	g := newGame(t).streamed(recording.Options{})
	tape := string(written(g.play(300, 0.01).run(), recording.Tape))
	file := g.file.String()
	causes := map[string]string{dir: "a folder", filepath.Join(dir, "none"): ""}
	for content, cause := range map[string]string{
		"":                 "empty",
		"\x1f\x8b...":      "gzip",
		"PK\x03\x04":       "zip archive",
		"hello":            "not a Retrace",
		tape[:len(tape)-8]: "cut short",
		strings.ReplaceAll(tape+"\n", "\n", "\r\n"): "text-mode",
		strings.ReplaceAll(file, "\n", "\r\n"):      "text-mode",
		strings.ReplaceAll(file, "\r\n", "\n"):      "text-mode",
		strings.ToValidUTF8(file, "\ufffd"):         "text-mode",
	} {
		path := filepath.Join(dir, fmt.Sprint(len(causes)))
		check(t, os.WriteFile(path, []byte(content), 0o600))
		causes[path] = cause
	}
	for path, cause := range causes {
		_, err := recording.OpenFile(t.Context(), path, recording.ReadOptions{})
		if err == nil || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error()[len(path):], cause) {
			t.Errorf("the error is %v, want %q", err, cause)
		}
	}
}

func TestTextFromAFileHasNoControlCharacters(t *testing.T) {
	const marker, hostile = "QQQQQQQQ", "\x1b[2J\n\u009b\xff"
	g := newGame(t).streamed(recording.Options{Facts: map[string]string{marker: marker}, CallSites: true})
	g.rec.Label(g.ball, marker)
	g.rec.Note(marker)
	g.rec.Value(marker, 1)
	g.rec.Draw(recording.Figure{Text: marker})
	g.play(1, 1).run()
	chunks := splitChunks(g.file.Bytes())
	for i, p := range chunks {
		chunks[i].data = []byte(strings.NewReplacer(marker, hostile, "_test.go", hostile, "ApplyImpulse", `\u001b`, physics.Version, `\u0007`).Replace(string(p.data)))
	}
	run := must(open(joinChunks(chunks)))
	var all strings.Builder
	for _, note := range run.Notes() {
		all.WriteString(note)
	}
	call := must(run.Calls(1))[0]
	fmt.Fprint(&all, run.Info(), call, call.Sites, must(run.Values(0)), must(run.Figures(0)))
	if text := all.String(); strings.ContainsFunc(text, unicode.IsControl) || strings.Count(text, `\x1b[2J\n`) != 8 {
		t.Errorf("the text is %q", text)
	}
}

func TestOpeningReadsAFileInSmallPiecesAndSimulatesNothing(t *testing.T) {
	g := newGame(t).streamed(recording.Options{})
	g.play(3000, 0.001).run()
	chunks := splitChunks(g.file.Bytes())
	for i, p := range chunks {
		if p.kind == "CALL" {
			chunks[i].data = bytes.Repeat([]byte{0xff}, len(p.data))
		}
	}
	data := joinChunks(chunks)
	in := &largestRead{ReaderAt: bytes.NewReader(data)}
	run := must(recording.Open(t.Context(), in, int64(len(data)), recording.ReadOptions{}))
	if c := compare(run, g.run()); !c.Same || c.Last != 3000 || in.size > len(data)/10 {
		t.Errorf("it read %d of %d bytes at once, and gives %v", in.size, len(data), c)
	}
	if err := run.Verify(t.Context()); !errors.Is(err, physics.ErrFormat) {
		t.Errorf("playing calls that are rubbish gives %v", err)
	}
}

type largestRead struct {
	io.ReaderAt
	size int
}

func (r *largestRead) ReadAt(buf []byte, at int64) (int, error) {
	r.size = max(r.size, len(buf))
	return r.ReaderAt.ReadAt(buf, at)
}
