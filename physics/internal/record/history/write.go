package history

import (
	"encoding/json"
	"io"
	"sync"
	"sync/atomic"

	"github.com/retrace/retrace/physics/internal/record/catalog"
	"github.com/retrace/retrace/physics/internal/record/chunk"
)

const (
	// FileKeyframes is how many steps lie between the keyframes of a file.
	FileKeyframes = 480
	// settling is how many steps a keyframe waits before it is written, so that one
	// that a rollback takes back costs nothing.
	settling = 30

	// What a log may gain before it is written, whichever comes first.
	flushSeconds = 0.5
	flushSteps   = 60
	flushPoints  = 4096
	flushBytes   = 1 << 20

	// backlog is how many writes may wait for a slow disk before the game does.
	backlog = 64
)

// batch is some chunks on their way to the file, not yet compressed.
type batch struct {
	data   []byte
	chunks []chunk.Chunk // At is where each ends in data
}

func (b *batch) add(kind chunk.Kind, about uint64, grown []byte) {
	b.data, b.chunks = grown, append(b.chunks, chunk.Chunk{Kind: kind, About: about, At: int64(len(grown))})
}

// Writer follows a log in memory, and writes it to a file. It compresses and writes on a
// goroutine of its own.
type Writer struct {
	line    *Line
	events  encoder
	written Point // the tip when it last wrote
	texts   int64 // the log's textBytes then

	queue   chan *batch
	spare   chan *batch
	waiting sync.WaitGroup
	failure atomic.Pointer[error]
	buf     []byte
}

// NewWriter returns a writer for the log of a line, which always ends at the log's tip.
func NewWriter(line *Line) *Writer {
	return &Writer{line: line, events: encoder{confirmed: None}, queue: make(chan *batch, backlog), spare: make(chan *batch, backlog+2)}
}

// Begin writes the start of the file and the log so far, on the caller's goroutine.
func (w *Writer) Begin(out io.Writer, c *catalog.Catalog) error {
	description, err := json.Marshal(c)
	if err != nil {
		return err
	}
	var b batch
	b.add(chunkCatalog, 0, description)
	w.gather(&b, false)
	return w.write(out, &b, append(w.buf, chunk.Magic...))
}

// Continue starts the goroutine that writes the rest, which [Writer.Close] ends.
func (w *Writer) Continue(out io.Writer) {
	go func() {
		for b := range w.queue {
			if w.Err() == nil {
				if err := w.write(out, b, w.buf[:0]); err != nil {
					w.failure.Store(new(err))
				}
			}
			// After a backlog, a keyframe's room in each of its batches would be too much to keep.
			b.data, b.chunks = b.data[:0], b.chunks[:0]
			if cap(b.data) <= flushBytes || len(w.spare) < 2 {
				w.spare <- b
			}
			w.waiting.Done()
		}
	}()
}

func (w *Writer) write(out io.Writer, b *batch, buf []byte) (err error) {
	start := int64(0)
	for _, c := range b.chunks {
		buf, err = chunk.Append(buf, c.Kind, c.About, b.data[start:c.At])
		if err != nil {
			return err
		}
		start = c.At
	}
	w.buf = buf
	n, err := out.Write(buf)
	if err == nil && n < len(buf) {
		return io.ErrShortWrite
	}
	return err
}

// Err returns the error that ended the writing, if one has.
func (w *Writer) Err() error {
	if err := w.failure.Load(); err != nil {
		return *err
	}
	return nil
}

// Due reports whether the log has gained enough to be written.
func (w *Writer) Due() bool {
	l := w.line
	tip := l.at(l.Tip())
	return tip.Time-w.written.Time >= flushSeconds || tip.Step >= w.written.Step+flushSteps ||
		l.Tip()-w.events.next >= flushPoints || tip.end-w.written.end+l.textBytes-w.texts >= flushBytes ||
		tip.Kind == State || w.written.Time-tip.Time >= flushSeconds
}

// Full reports whether the entries that lead to no point are so many that they should
// be given one.
func (l *Log) Full() bool { return l.Loose() >= flushBytes/2 }

// Send hands what the log has gained to the goroutine.
func (w *Writer) Send() { w.send(false) }

func (w *Writer) send(last bool) {
	var b *batch
	select {
	case b = <-w.spare:
	default:
		b = &batch{}
	}
	w.gather(b, last)
	w.waiting.Add(1)
	w.queue <- b
}

// gather puts the entries and keyframes before the events that lead to them, so that a
// file which is cut anywhere has all that its events name.
func (w *Writer) gather(b *batch, last bool) {
	l := w.line
	tip := *l.at(l.Tip())
	if from := w.written.end; tip.end > from {
		b.add(chunkEntries, uint64(from), append(b.data, l.entries[from-l.dropped:tip.end-l.dropped]...))
	}
	for i := range l.Keyframes {
		k := &l.Keyframes[i]
		p := l.at(k.Point)
		if k.filed || p.Kind != State && !last && p.Step+settling > tip.Step {
			continue
		}
		k.filed = true
		if p.Kind == State || l.Holds(k.Point) && (p.Step%FileKeyframes == 0 || last && p.Step == tip.Step) {
			b.add(chunkKeyframe, uint64(k.Point), append(b.data, k.data...))
		}
	}
	before := w.events.next
	b.add(chunkEvents, uint64(before), w.events.encode(b.data, l.Log))
	if last {
		b.add(chunkEnd, uint64(w.events.next), b.data)
	}
	w.written, w.texts = tip, l.textBytes
}

// Shed lets go of the entries and keyframes that have been sent, for a log that is kept
// only to be written.
func (w *Writer) Shed() {
	w.line.ForgetEntries(w.events.next - 1)
	w.line.DropKeyframes(func(k Keyframe) bool { return k.filed })
}

// Wait returns once all that was sent has been written.
func (w *Writer) Wait() error {
	w.waiting.Wait()
	return w.Err()
}

// Close writes the rest of the log and the end of the file.
func (w *Writer) Close() error {
	w.send(true)
	w.Abandon()
	return w.Err()
}

// Abandon ends the goroutine, and leaves the file cut.
func (w *Writer) Abandon() {
	close(w.queue)
	w.waiting.Wait()
}
