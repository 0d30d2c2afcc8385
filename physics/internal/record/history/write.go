package history

import (
	"encoding/json"
	"io"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/retrace/retrace/physics/internal/record/catalog"
	"github.com/retrace/retrace/physics/internal/record/chunk"
)

const (
	// FileKeyframeInterval is how many steps lie between the keyframes of a file.
	FileKeyframeInterval = 480
	// keyframeDelay is how many steps a keyframe waits before it is written, so that one
	// that a rollback takes back costs nothing.
	keyframeDelay = 30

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
	// assets has the bytes of the chunks of that kind, in order. They can be large, and so are not copied into data.
	assets []assetSource
}

// add ends a chunk. Grown is b.data with the chunk's bytes appended.
func (b *batch) add(kind chunk.Kind, about uint64, grown []byte) {
	b.data = grown
	b.chunks = append(b.chunks, chunk.Chunk{Kind: kind, About: about, At: int64(len(grown))})
}

// Writer follows a log in memory, and writes it to a file. It compresses and writes on a
// goroutine of its own.
type Writer struct {
	line    *Line
	encoder encoder
	// The log's tip and its textBytes, when the last batch was filled.
	sentTip       Point
	sentTextBytes int64
	sentAssets    uint64

	queue     chan *batch
	spare     chan *batch
	unwritten sync.WaitGroup
	failure   atomic.Pointer[error]
	buf       []byte // of compressed chunks
}

// NewWriter returns a writer for the log of a line, which always ends at the log's tip.
func NewWriter(line *Line) *Writer {
	return &Writer{
		line:    line,
		encoder: encoder{confirmed: None},
		queue:   make(chan *batch, backlog),
		spare:   make(chan *batch, backlog+2), // one more is being filled, and one written
	}
}

// Begin writes the start of the file and the log so far, on the caller's goroutine.
func (w *Writer) Begin(out io.Writer, c *catalog.Catalog) error {
	description, err := json.Marshal(c)
	if err != nil {
		return err
	}
	var b batch
	b.add(chunkCatalog, 0, description)
	w.fillBatch(&b, false)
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
			b.data = b.data[:0]
			b.chunks = b.chunks[:0]
			b.assets = slices.Delete(b.assets, 0, len(b.assets))
			// A batch that has held a keyframe is large. After a backlog, only two such are kept.
			if cap(b.data) <= flushBytes || len(w.spare) < 2 {
				w.spare <- b
			}
			w.unwritten.Done()
		}
	}()
}

// write compresses a batch, and writes it after what buf holds.
func (w *Writer) write(out io.Writer, b *batch, buf []byte) (err error) {
	start := int64(0)
	assets := b.assets
	for _, c := range b.chunks {
		if c.Kind == chunkAsset {
			buf, err = writeAsset(out, buf, c.About, assets[0])
			assets = assets[1:]
		} else {
			buf, err = chunk.Append(buf, c.Kind, c.About, b.data[start:c.At])
		}
		if err != nil {
			return err
		}
		start = c.At
	}
	w.buf = buf
	return writeAll(out, buf)
}

// writeAsset adds an asset's chunk to those in buf, and returns what is not yet written. It writes a
// buffer that has grown large and lets go of it, so that a writer holds one large asset at a time.
func writeAsset(out io.Writer, buf []byte, number uint64, source assetSource) ([]byte, error) {
	canonical, err := source.bytes()
	if err != nil {
		return nil, err
	}
	buf, err = chunk.Append(buf, chunkAsset, number, canonical)
	if err != nil || len(buf) < flushBytes {
		return buf, err
	}
	return nil, writeAll(out, buf)
}

func writeAll(out io.Writer, buf []byte) error {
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
	seconds := math.Abs(tip.Time - w.sentTip.Time) // a rollback counts too
	points := l.Tip() - w.encoder.next
	bytes := tip.entriesEnd - w.sentTip.entriesEnd + l.textBytes - w.sentTextBytes + l.unsentAssetBytes
	return tip.Kind == State || seconds >= flushSeconds || tip.Step >= w.sentTip.Step+flushSteps ||
		points >= flushPoints || bytes >= flushBytes
}

// Send hands what the log has gained to the goroutine.
func (w *Writer) Send() { w.send(false) }

func (w *Writer) send(last bool) {
	var b *batch
	select {
	case b = <-w.spare:
	default:
		b = &batch{}
	}
	w.fillBatch(b, last)
	w.unwritten.Add(1)
	w.queue <- b
}

// fillBatch puts the assets, entries and keyframes before the events that lead to them, so that a
// file which is cut anywhere has all that its events name.
func (w *Writer) fillBatch(b *batch, last bool) {
	l := w.line
	tip := *l.at(l.Tip())
	w.addAssets(b)
	if from := w.sentTip.entriesEnd; tip.entriesEnd > from {
		entries := l.entries[from-l.entriesStart : tip.entriesEnd-l.entriesStart]
		b.add(chunkEntries, uint64(from), append(b.data, entries...))
	}
	w.addKeyframes(b, tip.Step, last)
	pointsBefore := w.encoder.next
	b.add(chunkEvents, uint64(pointsBefore), w.encoder.encode(b.data, l.Log))
	if last {
		b.add(chunkEnd, uint64(w.encoder.next), b.data)
	}
	w.sentTip = tip
	w.sentTextBytes = l.textBytes
}

// addAssets adds the assets that the file lacks. Their digests follow among the events.
func (w *Writer) addAssets(b *batch) {
	for _, kept := range w.line.unsentAssets() {
		kept.sent = true
		b.add(chunkAsset, w.sentAssets, b.data)
		b.assets = append(b.assets, kept.assetSource)
		w.encoder.unnamed = append(w.encoder.unnamed, kept.digest)
		w.sentAssets++
	}
	w.line.unsentAssetBytes = 0
}

// addKeyframes adds the keyframes that a file needs: those of states, and on the line, one in
// every [FileKeyframeInterval] steps and that of the last step.
func (w *Writer) addKeyframes(b *batch, tipStep uint64, last bool) {
	l := w.line
	for i := range l.Keyframes {
		k := &l.Keyframes[i]
		p := l.at(k.Point)
		mayBeTakenBack := p.Kind != State && !last && p.Step+keyframeDelay > tipStep
		if k.sent || mayBeTakenBack {
			continue
		}
		k.sent = true
		wantedStep := p.Step%FileKeyframeInterval == 0 || last && p.Step == tipStep
		if p.Kind == State || wantedStep && l.Contains(k.Point) {
			b.add(chunkKeyframe, uint64(k.Point), append(b.data, k.bytes()...))
		}
	}
}

// DiscardSent lets go of the entries, keyframes and assets that have been sent, for a log that is kept
// only to be written.
func (w *Writer) DiscardSent() {
	w.line.forgetEntries(w.encoder.next - 1)
	w.line.DropKeyframes(func(k Keyframe) bool { return k.sent })
	w.line.discardSentAssets()
}

// Wait returns once all that was sent has been written.
func (w *Writer) Wait() error {
	w.unwritten.Wait()
	return w.Err()
}

// Close writes the rest of the log and the end of the file.
func (w *Writer) Close() error {
	w.send(true)
	w.abandon()
	return w.Err()
}

// abandon ends the goroutine, and leaves the file cut.
func (w *Writer) abandon() {
	close(w.queue)
	w.unwritten.Wait()
}
