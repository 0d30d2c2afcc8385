// Package deque is a queue whose items keep their numbers and their addresses while
// it grows at one end and shrinks at either.
package deque

import "slices"

const pageSize = 512

// Deque holds the items numbered from First up to End. The zero value is empty.
// It reuses its pages, so one that stays about the same length does not allocate.
type Deque[T any] struct {
	pages      []*[pageSize]T // the first holds the item numbered first
	spare      []*[pageSize]T
	first, end int64
}

// First returns the number of the oldest item.
func (d *Deque[T]) First() int64 { return d.first }

// End returns the number that the next item will get.
func (d *Deque[T]) End() int64 { return d.end }

// Len returns how many items there are.
func (d *Deque[T]) Len() int64 { return d.end - d.first }

// Has reports whether there is an item with a number.
func (d *Deque[T]) Has(i int64) bool { return i >= d.first && i < d.end }

// At returns an item that the deque has.
func (d *Deque[T]) At(i int64) *T { return &d.pages[d.pageOf(i)][i%pageSize] }

// pageOf returns the index in d.pages of the page for an item's number.
func (d *Deque[T]) pageOf(i int64) int { return int(i/pageSize - d.first/pageSize) }

// Push appends an item, and returns its number.
func (d *Deque[T]) Push(item T) int64 {
	if d.pageOf(d.end) == len(d.pages) {
		d.addPage()
	}
	*d.At(d.end) = item
	d.end++
	return d.end - 1
}

func (d *Deque[T]) addPage() {
	if n := len(d.spare); n > 0 {
		d.pages = append(d.pages, d.spare[n-1])
		d.spare = d.spare[:n-1]
		return
	}
	d.pages = append(d.pages, new([pageSize]T))
	d.spare = slices.Grow(d.spare, len(d.pages)) // so that giving pages back never allocates
}

// DropBefore forgets the items before a number, which is from First to End.
func (d *Deque[T]) DropBefore(i int64) {
	emptied := d.pageOf(i)
	d.spare = append(d.spare, d.pages[:emptied]...)
	d.pages = slices.Delete(d.pages, 0, emptied)
	d.first = i
}

// DropFrom forgets the items from a number on, which is from First to End.
func (d *Deque[T]) DropFrom(i int64) { d.end = i }
