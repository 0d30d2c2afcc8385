package recording

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/bridge"
	"github.com/retrace/retrace/physics/internal/fault"
	"github.com/retrace/retrace/physics/internal/sim"
	"github.com/retrace/retrace/physics/internal/snapshot"
	"github.com/retrace/retrace/physics/internal/tape"
)

// Open returns the run in a tape, or a run of one step from a snapshot. It tells
// them apart by content. A tape is played through once, so this takes as long as
// simulating it.
func Open(data []byte, options Options) (*Run, error) {
	if err := recognise(data); err != nil {
		return nil, err
	}
	start, calls := data, tape.Tape{}
	if bytes.HasPrefix(data, []byte(tape.Magic)) {
		var err error
		if calls, start, err = sim.OpenTape(data); err != nil {
			return nil, err
		}
	}
	w, err := options.open(start)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	run := Record(w, options)
	defer run.Close()
	if err := bridge.Sim(w).PlayTape(calls); err != nil {
		return nil, err
	}
	return run, nil
}

// recognise says what is wrong with bytes that start as neither kind.
func recognise(head []byte) error {
	starts := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	cause := "it is neither a Retrace tape nor a snapshot"
	switch {
	case starts(tape.Magic), starts(snapshot.Magic):
		return nil
	case len(head) == 0:
		cause = "it is empty"
	case starts("\x1f\x8b"):
		cause = "it is a gzip archive: unpack it first"
	case starts("PK\x03\x04"):
		cause = "it is a zip archive: unpack it first"
	}
	return fault.New(physics.ErrFormat, "%s", cause)
}

// OpenFile is [Open] for a file. Its errors name the file.
func OpenFile(path string, options Options) (*Run, error) {
	data, err := read(path)
	if err != nil {
		if inner, ok := errors.AsType[*os.PathError](err); ok {
			err = inner.Err
		}
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	run, err := Open(data, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return run, nil
}

// read returns a file's bytes, unless its first few show that it is of no use.
func read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, errors.New("it is a folder")
	}
	var data bytes.Buffer
	if _, err := data.ReadFrom(io.LimitReader(file, int64(len(tape.Magic)))); err != nil {
		return nil, err
	}
	if err := recognise(data.Bytes()); err != nil {
		return nil, err
	}
	_, err = data.ReadFrom(file)
	return data.Bytes(), err
}

// Tape returns the run as a tape, which [Open] and [physics.World.ReplayJournal] read.
func (r *Run) Tape() []byte {
	return tape.Join(append([]tape.Record{{Op: sim.Restore.Op, Body: r.keyframes.frames[0].data}}, r.calls...))
}

// SaveTape writes the run's tape to a file. If it fails, a file that was there is
// left as it was.
func (r *Run) SaveTape(path string) error {
	file, err := os.CreateTemp(filepath.Dir(path), ".saving-*")
	if err == nil {
		_, err = file.Write(r.Tape())
		if err = errors.Join(err, file.Sync(), file.Close(), os.Chmod(file.Name(), 0o644)); err == nil {
			err = os.Rename(file.Name(), path)
		}
		if err != nil {
			_ = os.Remove(file.Name()) // the first error is the one to report
		}
	}
	if err != nil {
		return fmt.Errorf("saving %s: %w", path, err)
	}
	return nil
}
