package enginetest

import (
	"bytes"

	"github.com/retrace/retrace/physics/internal/record/chunk"
)

// These functions take a recording apart, and put it together with changes.

// fileChunk is a chunk of a recording, inflated.
type fileChunk struct {
	kind  string
	about uint64
	data  []byte
}

func (s suite) chunksOf(file []byte) (chunks []fileChunk) {
	in := chunk.File{In: bytes.NewReader(file), Size: int64(len(file))}
	for at := int64(len(chunk.Magic)); at < in.Size; {
		c, err := in.Next(at)
		s.check(err)
		data, err := in.Inflate(c)
		s.check(err)
		chunks = append(chunks, fileChunk{string(c.Kind[:]), c.About, data})
		at = c.End()
	}
	return chunks
}

// rewritten returns a file with sound checksums, whose chunks a function has changed.
func (s suite) rewritten(file []byte, change func(*fileChunk)) []byte {
	out := []byte(chunk.Magic)
	for _, c := range s.chunksOf(file) {
		change(&c)
		var err error
		out, err = chunk.Append(out, chunk.Kind([]byte(c.kind)), c.about, c.data)
		s.check(err)
	}
	return out
}
