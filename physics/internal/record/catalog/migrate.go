package catalog

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/core/tape"
)

// convert appends some stored records in another layout. A field that they lack gets
// its older value, and one that the layout lacks is dropped.
func convert(dst []byte, to, from *schema.Layout, records []byte, count int) []byte {
	if sameLayout(to, from) {
		return append(dst, records[:count*from.Size]...)
	}
	start := len(dst)
	dst = append(dst, make([]byte, count*to.Size)...)
	for _, f := range to.Fields {
		var source *schema.Field
		if f.Name != schema.Padding {
			source = from.Field(f.Name)
		}
		for row := range count {
			bits := schema.BitsOf(f.Kind, f.Older)
			if source != nil {
				bits = source.Stored(records[row*from.Size:])
				if source.Kind != f.Kind {
					bits = schema.BitsOf(f.Kind, schema.Number(source.Kind, bits))
				}
			}
			f.Store(dst[start+row*to.Size:], bits)
		}
	}
	return dst
}

// Record returns a call of the file, whose body is at least as long as its arguments,
// as this engine would have recorded it.
func (c *Call) Record(body []byte) (tape.Record, error) {
	if c.ours == nil {
		return tape.Record{}, fault.New(fault.ErrVersion, "this release has no call %s", c.Name)
	}
	if c.same {
		return tape.Record{Op: c.ours.Op, Body: body}, nil
	}
	args := convert(nil, c.ours.Layout, &c.Args.Layout, body, 1)
	tail := body[c.Args.Size:]
	if c.ours.Tail == nil || c.Tail.Size == 0 {
		return tape.Record{Op: c.ours.Op, Body: append(args, tail...)}, nil
	}
	// No record has grown so much, and a file must not be able to multiply itself.
	const maxGrowth = 4
	if c.ours.Tail.Size > maxGrowth*c.Tail.Size {
		return tape.Record{}, fault.New(fault.ErrFormat, "%s: the records of its tail are too small", c.Name)
	}
	body = convert(args, c.ours.Tail, &c.Tail.Layout, tail, len(tail)/c.Tail.Size)
	return tape.Record{Op: c.ours.Op, Body: body}, nil
}

// Snapshot turns a keyframe of the file into a snapshot that this engine restores, and
// may reuse its bytes. Like the keyframe, it leaves out all assets. It refuses a world that would reserve more than some memory.
func (c *Catalog) Snapshot(keyframe []byte, maxMemory int64) ([]byte, error) {
	if err := c.checkHeader(keyframe); err != nil {
		return nil, err
	}
	codec := &c.spec.Snapshots
	layout := codec.Model.Capacity
	head := convert(slices.Clone(codec.Stamp.Bytes()), layout, &c.Capacity.Layout, keyframe[snapshot.StampSize:], 1)
	head = pad(head)
	capacity, err := codec.DecodeCapacities(head[snapshot.StampSize:])
	if err != nil {
		return nil, err
	}
	if need := c.spec.Memory(capacity); need > maxMemory {
		return nil, OverLimit("its world", need, maxMemory)
	}
	if c.native && sameLayout(layout, &c.Capacity.Layout) {
		copy(keyframe, codec.Stamp.Bytes())
		return snapshot.Seal(keyframe), nil
	}
	tables, err := c.split(keyframe)
	if err != nil {
		return nil, err
	}
	var rows []byte
	for _, t := range codec.Model.Tables {
		old := tables[t.Name]
		if t.Single && old.layout == nil {
			old.count = 1
		}
		if int64(old.count) > t.MaxRows(&capacity) {
			return nil, fault.New(fault.ErrFormat, "%s: %d rows do not fit a capacity of %d", t.Name, old.count, t.MaxRows(&capacity))
		}
		if need := int64(len(rows)) + int64(old.count)*int64(t.Layout.Size); need > KeyframeShare(maxMemory) {
			return nil, OverLimit("a keyframe", need, KeyframeShare(maxMemory))
		}
		if old.layout == nil {
			old.layout = &schema.Layout{}
		}
		head = binary.LittleEndian.AppendUint64(head, uint64(old.count))
		rows = pad(convert(rows, t.Layout, old.layout, old.rows, old.count))
	}
	return snapshot.Seal(append(head, rows...)), nil
}

func pad(data []byte) []byte {
	return append(data, make([]byte, snapshot.Align(len(data))-len(data))...)
}

// countsAt returns where the row counts of a keyframe start.
func (c *Catalog) countsAt() int { return snapshot.Align(snapshot.StampSize + c.Capacity.Size) }

func (c *Catalog) checkHeader(keyframe []byte) error {
	if len(keyframe) < c.countsAt()+8*len(c.Tables) {
		return fault.New(fault.ErrFormat, "a keyframe is cut short in its header")
	}
	return nil
}

// storedTable is a table of a keyframe, in the layout of the engine that wrote it.
type storedTable struct {
	layout *schema.Layout
	rows   []byte
	count  int
}

// split finds the tables in a keyframe whose header is whole.
func (c *Catalog) split(keyframe []byte) (map[string]storedTable, error) {
	data := keyframe[c.countsAt():]
	tables := map[string]storedTable{}
	rest := data[8*len(c.Tables):]
	for i := range c.Tables {
		table := &c.Tables[i]
		layout := &table.Row.Layout
		count := binary.LittleEndian.Uint64(data[8*i:])
		// The first test keeps the product in the second from overflowing.
		if count > uint64(len(rest)) || snapshot.Align(int64(count)*int64(layout.Size)) > int64(len(rest)) {
			return nil, fault.New(fault.ErrFormat, "a keyframe is cut short in its table %q", table.Name)
		}
		size := int(count) * layout.Size
		tables[table.Name] = storedTable{layout: layout, rows: rest[:size], count: int(count)}
		rest = rest[snapshot.Align(size):]
	}
	return tables, nil
}

// KeyframeShare returns how much of a memory limit one keyframe may take.
func KeyframeShare(maxMemory int64) int64 { return max(maxMemory/8, 2<<20) }

// OverLimit is the refusal of something in a file that needs more memory than it may have.
func OverLimit(what string, need, allowed int64) error {
	limit := fmt.Sprintf("%d MiB", allowed>>20)
	if allowed%(1<<20) != 0 {
		limit = fmt.Sprintf("%d bytes", allowed)
	}
	return fault.New(fault.ErrCapacity, "%s needs %d MiB, and the limit is %s: raise it with -max-memory, or ReadOptions.MaxMemory",
		what, (need-1)>>20+1, limit)
}
