// Package chunk frames a file as checksummed, compressed pieces. It does not know
// what they hold. docs/reference/recording-format.md gives the layout.
package chunk

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"sync"

	"github.com/klauspost/compress/zstd"
	"github.com/zeebo/xxh3"

	"github.com/retrace/retrace/physics/internal/core/fault"
)

// Magic starts the file. Any transfer that treats it as text changes one of these bytes.
const Magic = "\x89RTR\r\n\x1a\n"

// window is how far back compressed data may refer. A reader needs that much working memory.
const window = 1 << 20

// HeadSize is the size of what precedes a chunk's stored bytes.
const HeadSize = 32

// The offsets of a head's fields. The kind is at 0.
const (
	storedAt  = 4
	sizeAt    = 8
	aboutAt   = 12
	sumAt     = 20
	headSumAt = 28
)

// Kind is four letters that say what a chunk holds.
type Kind [4]byte

// Chunk is a chunk's place in its file.
type Chunk struct {
	Kind         Kind
	About        uint64 // a number whose meaning depends on the kind
	Stored, Size int64  // its bytes in the file, and inflated
	At           int64  // where the stored bytes start
	sum          uint64 // of the stored bytes
}

var encoder = sync.OnceValue(func() *zstd.Encoder {
	// It fails only for options out of range.
	e, _ := zstd.NewWriter(nil,
		zstd.WithEncoderLevel(zstd.SpeedFastest),
		zstd.WithEncoderCRC(false),
		zstd.WithEncoderConcurrency(2),
		zstd.WithWindowSize(window))
	return e
})

// decoders read as streams. Decoding all at once would grow the output, by a quarter and a
// copy, before it noticed that a chunk holds more than it declares.
var decoders = sync.Pool{New: func() any {
	d, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(window)) // the options are in range
	return d
}}

// Append appends a chunk that holds some data.
func Append(dst []byte, kind Kind, about uint64, data []byte) ([]byte, error) {
	start := len(dst)
	dst = encoder().EncodeAll(data, append(dst, make([]byte, HeadSize)...))
	head := dst[start : start+HeadSize]
	stored := dst[start+HeadSize:]
	if uint64(max(len(data), len(stored))) > math.MaxUint32 {
		return dst[:start], fault.New(fault.ErrCapacity, "%d bytes are too many for one chunk", len(data))
	}
	le := binary.LittleEndian
	copy(head, kind[:])
	le.PutUint32(head[storedAt:], uint32(len(stored)))
	le.PutUint32(head[sizeAt:], uint32(len(data)))
	le.PutUint64(head[aboutAt:], about)
	le.PutUint64(head[sumAt:], xxh3.Hash(stored))
	le.PutUint32(head[headSumAt:], uint32(xxh3.Hash(head[:headSumAt])))
	return dst, nil
}

// File reads the chunks of a file.
type File struct {
	In   io.ReaderAt
	Size int64
}

// Next returns the chunk whose head is at a byte. The error is io.ErrUnexpectedEOF if
// the file ends before the chunk does.
func (f File) Next(at int64) (Chunk, error) {
	var head [HeadSize]byte
	if err := f.read(head[:], at); err != nil {
		return Chunk{}, err
	}
	le := binary.LittleEndian
	if le.Uint32(head[headSumAt:]) != uint32(xxh3.Hash(head[:headSumAt])) {
		return Chunk{}, damaged(at)
	}
	c := Chunk{
		Kind:   Kind(head[:storedAt]),
		Stored: int64(le.Uint32(head[storedAt:])),
		Size:   int64(le.Uint32(head[sizeAt:])),
		About:  le.Uint64(head[aboutAt:]),
		sum:    le.Uint64(head[sumAt:]),
		At:     at + HeadSize,
	}
	if c.End() > f.Size {
		return Chunk{}, io.ErrUnexpectedEOF
	}
	return c, nil
}

// End returns where the next chunk starts.
func (c Chunk) End() int64 { return c.At + c.Stored }

func damaged(at int64) error {
	return fault.New(fault.ErrFormat, "the chunk at byte %d does not match its checksum", at)
}

func (f File) read(buf []byte, at int64) error {
	if at+int64(len(buf)) > f.Size {
		return io.ErrUnexpectedEOF
	}
	n, err := f.In.ReadAt(buf, at)
	switch {
	case n == len(buf):
		return nil
	case err == io.EOF:
		return io.ErrUnexpectedEOF
	}
	return err
}

// Check verifies a chunk's checksum, reading it through a buffer of any size.
func (f File) Check(c Chunk, buf []byte) error {
	var hasher xxh3.Hasher
	for at := c.At; at < c.End(); at += int64(len(buf)) {
		buf = buf[:min(int64(len(buf)), c.End()-at)]
		if err := f.read(buf, at); err != nil {
			return err
		}
		_, _ = hasher.Write(buf) // never fails
	}
	if hasher.Sum64() != c.sum {
		return damaged(c.At - HeadSize)
	}
	return nil
}

// Inflate returns a chunk's data. The caller has made sure that it can afford the
// chunk's sizes: no more is allocated, whatever the stored bytes say, but for a decoder's window.
func (f File) Inflate(c Chunk) ([]byte, error) {
	stored := make([]byte, c.Stored)
	if err := f.read(stored, c.At); err != nil {
		return nil, err
	}
	if xxh3.Hash(stored) != c.sum {
		return nil, damaged(c.At - HeadSize)
	}
	const spare = 64 // lets a keyframe be given its checksum without a copy
	data := make([]byte, c.Size, c.Size+spare)
	if !decompress(data, stored) {
		return nil, fault.New(fault.ErrFormat, "the chunk at byte %d does not inflate to the %d bytes that it declares", c.At-HeadSize, c.Size)
	}
	return data, nil
}

// decompress fills data, and reports whether the stored bytes hold exactly that much.
func decompress(data, stored []byte) bool {
	decoder := decoders.Get().(*zstd.Decoder)
	defer decoders.Put(decoder)
	defer func() { _ = decoder.Reset(nil) }() // it lets go of the stored bytes, and cannot fail
	if err := decoder.Reset(bytes.NewReader(stored)); err != nil {
		return false
	}
	if _, err := io.ReadFull(decoder, data); err != nil {
		return false
	}
	var extra [1]byte
	_, err := io.ReadFull(decoder, extra[:])
	return errors.Is(err, io.EOF)
}
