package history

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sort"
	"sync"

	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/record/catalog"
	"github.com/retrace/retrace/physics/internal/record/chunk"
)

// The kinds of chunk.
var (
	chunkCatalog  = chunk.Kind([]byte("DESC"))
	chunkEntries  = chunk.Kind([]byte("CALL")) // about: the bytes of entries before it
	chunkKeyframe = chunk.Kind([]byte("KEYF")) // about: its point
	chunkAsset    = chunk.Kind([]byte("GEOM")) // about: the assets before it
	chunkEvents   = chunk.Kind([]byte("LINE")) // about: the points before it
	chunkEnd      = chunk.Kind([]byte("DONE")) // about: the points in the file
)

// file is where a log's entries, keyframes and assets stay until they are needed.
type file struct {
	chunk.File
	keyframes   map[ID]chunk.Chunk
	entryChunks []chunk.Chunk
	entryBytes  int64 // of them all

	unnamedAssets []chunk.Chunk // while it is indexed: those whose events are still to come
	assetCache    assetCache

	lock   sync.Mutex      // guards recent, since many cursors may read one file
	recent []inflatedChunk // the latest last
}

// inflatedChunk is the entries of one chunk.
type inflatedChunk struct {
	from int64 // the number of its first byte among all the entries
	data []byte
}

// entries returns some bytes of entries, which must lie in one chunk.
func (f *file) entries(from, to int64) ([]byte, error) {
	after := sort.Search(len(f.entryChunks), func(i int) bool { return int64(f.entryChunks[i].About) > from })
	c := f.entryChunks[after-1]
	start := int64(c.About)
	if to > start+c.Size {
		return nil, fault.New(fault.ErrFormat, "the calls of a step run past the end of their chunk")
	}
	data, err := f.inflateCached(c)
	if err != nil {
		return nil, err
	}
	return data[from-start : to-start], nil
}

// inflateCached inflates a chunk of entries. It keeps the latest, and a few small ones before it.
func (f *file) inflateCached(c chunk.Chunk) ([]byte, error) {
	const (
		maxOlder     = 4
		maxOlderSize = 4 << 20
	)
	f.lock.Lock()
	defer f.lock.Unlock()
	for _, cached := range f.recent {
		if cached.from == int64(c.About) {
			return cached.data, nil
		}
	}
	f.recent = f.recent[max(len(f.recent)-maxOlder, 0):]
	f.recent = slices.DeleteFunc(f.recent, func(old inflatedChunk) bool { return len(old.data) > maxOlderSize })
	data, err := f.Inflate(c)
	if err != nil {
		return nil, err
	}
	f.recent = append(f.recent, inflatedChunk{from: int64(c.About), data: data})
	return data, nil
}

// Contents is what a file has held so far.
type Contents struct {
	Log     *Log
	Catalog *catalog.Catalog
	Whole   bool  // its recorder closed it
	Damage  error // what ended it, if that was not a cut
}

// Reader reads a file in one pass, which it can take up again if the file grows.
type Reader struct {
	Contents
	specs []*engine.Spec // of the worlds that the file may hold
	*file
	maxMemory                 int64
	inflatedBytes, eventBytes int64  // bytes so far: of all chunks, and of those with events
	assetChunks               uint64 // so far
	buf                       []byte

	next       int64       // where the first unread chunk starts
	lastEvents chunk.Chunk // the last of that kind that was read
	unplaced   []ID        // the points of the keyframes that the log does not list yet
	failure    error       // of a chunk that was read in part, so that no other can follow it
}

// Read indexes a file that starts with [chunk.Magic], up to its end, a cut or the first
// damage. It checks every chunk, and inflates only the events.
func Read(ctx context.Context, in chunk.File, specs []*engine.Spec, maxMemory int64, progress func(done, total int64)) (*Reader, error) {
	l := New()
	l.file = &file{File: in, keyframes: map[ID]chunk.Chunk{}}
	r := &Reader{Contents: Contents{Log: l}, file: l.file, specs: specs, maxMemory: maxMemory, buf: make([]byte, 64<<10), next: int64(len(chunk.Magic))}
	if err := r.ReadUpTo(ctx, in.Size, progress); err != nil {
		return nil, err
	}
	switch {
	case l.Tip() == None && r.Damage != nil:
		return nil, r.Damage
	case l.Tip() == None:
		return nil, ErrNoStep
	}
	r.assetCache = assetCache{read: r.Catalog.Spec().ReadAsset, budget: assetShare(maxMemory), byDigest: map[asset.Digest]asset.Asset{}}
	return r, nil
}

// ErrNoStep refuses a recording that ends too soon to be opened.
var ErrNoStep = TooShort("the recording is cut short before its first step")

// TooShort returns the error of a file that more bytes may yet make a recording. It is both a
// [fault.ErrFormat] and an [io.ErrUnexpectedEOF].
func TooShort(text string) error {
	return fault.New(errors.Join(fault.ErrFormat, io.ErrUnexpectedEOF), "%s", text)
}

// ReadUpTo indexes the unread chunks that end within some bytes of the file's start. A cut and damage
// are no errors. After an error of the context, it can be called again.
func (r *Reader) ReadUpTo(ctx context.Context, size int64, progress func(done, total int64)) error {
	r.Size = size
	err := r.readChunks(ctx, progress)
	r.placeKeyframes()
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, io.ErrUnexpectedEOF):
	case !errors.Is(err, fault.ErrFormat):
		return err
	case r.Log.Tip() == None:
		r.Damage = fmt.Errorf("the recording is damaged before its first step: %w", err)
	default:
		r.Damage = fmt.Errorf("the recording is damaged after step %d: %w", r.Log.at(r.Log.Tip()).Step, err)
	}
	return nil
}

// readChunks reads up to the file's last chunk, or the first error.
func (r *Reader) readChunks(ctx context.Context, progress func(done, total int64)) error {
	for !r.Whole && r.failure == nil && ctx.Err() == nil {
		c, err := r.Next(r.next)
		if err != nil {
			return err
		}
		r.next = c.End()
		progress(r.next, r.Size)
		r.failure = r.read(c)
	}
	return r.failure
}

// placeKeyframes lists the keyframes whose points have come. That of a state comes before its point.
func (r *Reader) placeKeyframes() {
	slices.Sort(r.unplaced)
	r.unplaced = slices.DeleteFunc(r.unplaced, func(id ID) bool {
		if !r.Log.Has(id) {
			return false
		}
		if _, listed := r.Log.find(id); !listed {
			r.Log.insertKeyframe(Keyframe{Point: id, chunk: r.keyframes[id]})
		}
		return true
	})
}

// Overwritten reports whether the file, which now has some size, no longer holds what was read from it.
// The head of a chunk of events has the checksum of its hashes, and so stands for all the run before it.
func (r *Reader) Overwritten(size int64) bool {
	now := chunk.File{In: r.In, Size: size}
	c, err := now.Next(r.lastEvents.At - chunk.HeadSize)
	return size < r.next || err != nil || c != r.lastEvents
}

func (r *Reader) read(c chunk.Chunk) error {
	misplaced := func() error {
		return fault.New(fault.ErrFormat, "the chunk at byte %d is out of place", c.At-chunk.HeadSize)
	}
	// The catalog is the first chunk, and no other.
	if (c.Kind == chunkCatalog) != (r.Catalog == nil) {
		return misplaced()
	}
	if err := r.checkMemory(c); err != nil {
		return err
	}
	points := uint64(r.Log.points.Len())
	switch c.Kind {
	case chunkCatalog:
		data, err := r.Inflate(c)
		if err == nil {
			r.Catalog, err = catalog.Parse(data, r.specs)
		}
		return err
	case chunkEvents:
		if c.About != points {
			return misplaced()
		}
		r.lastEvents = c
		return r.readEvents(c)
	case chunkEntries:
		if c.About != uint64(r.entryBytes) {
			return misplaced()
		}
		r.entryChunks = append(r.entryChunks, c)
		r.entryBytes += c.Size
	case chunkAsset:
		if c.About != r.assetChunks {
			return misplaced()
		}
		r.assetChunks++
		r.unnamedAssets = append(r.unnamedAssets, c)
	case chunkEnd:
		if c.About != points {
			return misplaced()
		}
	}
	if err := r.Check(c, r.buf); err != nil {
		return err
	}
	r.Whole = c.Kind == chunkEnd
	if c.Kind == chunkKeyframe {
		r.keyframes[ID(c.About)] = c
		r.unplaced = append(r.unplaced, ID(c.About))
	}
	return nil
}

// assetShare returns how much of a memory limit the bytes of one asset may take, and how much the cache of them.
func assetShare(maxMemory int64) int64 { return max(maxMemory/4, 2<<20) }

// checkMemory holds a chunk to its share of the memory limit, before it is inflated.
func (r *Reader) checkMemory(c chunk.Chunk) error {
	const (
		least    = 2 * flushBytes // no limit refuses the chunks of an ordinary writer
		maxRatio = 1000           // of inflated bytes to those of the file, beyond the limit
	)
	var share int64
	switch c.Kind {
	case chunkCatalog:
		share = max(r.maxMemory/1024, 1<<20)
	case chunkEvents:
		share = max(r.maxMemory/256, least)
	case chunkEntries:
		share = max(r.maxMemory/32, least)
	case chunkKeyframe:
		share = catalog.KeyframeShare(r.maxMemory)
	case chunkAsset:
		share = assetShare(r.maxMemory)
	default:
		return nil
	}
	if need := max(c.Size, c.Stored); need > share {
		return catalog.OverLimit(fmt.Sprintf("the chunk at byte %d", c.At-chunk.HeadSize), need, share)
	}
	r.inflatedBytes += c.Size
	if r.inflatedBytes-maxRatio*r.Size > r.maxMemory {
		return catalog.OverLimit("inflating it", r.inflatedBytes, r.maxMemory+maxRatio*r.Size)
	}
	return nil
}

func (r *Reader) readEvents(c chunk.Chunk) error {
	data, err := r.Inflate(c)
	if err != nil {
		return err
	}
	// The index of a real run is in proportion to its file, whose hashes do not compress.
	allowed := min(r.maxMemory, r.maxMemory/32+32*r.Size)
	var last snapshot.Parts
	events := Decoder{Rest: data}
	for len(events.Rest) > 0 {
		kind, fields := events.Item()
		if events.Short {
			return errEvent
		}
		if err := r.Log.decode(kind, &fields, &last); err != nil {
			return err
		}
		// Bytes that add nothing still take time, so they count too.
		if need := max(r.Log.Memory(), r.eventBytes+c.Size); need > allowed {
			return catalog.OverLimit("the index of its steps", need, allowed)
		}
	}
	r.eventBytes += c.Size
	return nil
}

// OnFile reports whether the log was read from a file.
func (l *Log) OnFile() bool { return l.file != nil }
