package checkpoint

import "sync"

// Abandoned is the checkpoints whose owners are gone, and that their tracker has yet to release.
type Abandoned struct {
	mutex sync.Mutex
	lists [][]Checkpoint
}

// Add hands over some checkpoints. Any goroutine may call it.
func (a *Abandoned) Add(list []Checkpoint) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.lists = append(a.lists, list)
}

func (a *Abandoned) take() (lists [][]Checkpoint) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	lists, a.lists = a.lists, nil
	return lists
}

// Abandoned returns where to hand over checkpoints, which the next save releases.
func (t *Tracker) Abandoned() *Abandoned { return t.abandoned }

// ReleaseAll releases some checkpoints, and leaves all spare pages to the garbage collector.
func (t *Tracker) ReleaseAll(list []Checkpoint) {
	for i := range list {
		list[i].Release()
	}
	for i := range t.tables {
		t.tables[i].pages.dropSpares()
	}
}
