package render3d

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/retrace/retrace/render/render3d/internal/setup"
	"github.com/retrace/retrace/render/render3d/internal/tile"
)

// maxWorkers bounds the memory of a pool, which is about 2 MB for each worker.
const maxWorkers = 64

// worker is the scratch space of one goroutine.
type worker struct {
	// main is kept because a go statement allocates unless it starts a function value with no arguments.
	main    func()
	setup   setup.Worker
	painter tile.Painter
}

// pool shares numbered jobs among goroutines. They end with each run, so there is nothing to close.
type pool struct {
	workers []*worker
	running sync.WaitGroup

	// These describe the run under way.
	renderer *Renderer
	do       func(r *Renderer, w *worker, job int)
	jobs     int
	taken    atomic.Int64
}

// run does the jobs from 0 up to a count, on the caller's goroutine and on others.
func (p *pool) run(r *Renderer, jobs int, do func(r *Renderer, w *worker, job int)) {
	count := r.Workers
	if count <= 0 {
		count = runtime.GOMAXPROCS(0)
	}
	count = max(min(count, jobs, maxWorkers), 1)
	for len(p.workers) < count {
		w := new(worker)
		w.main = func() { p.work(w) }
		p.workers = append(p.workers, w)
	}
	p.renderer = r
	p.do = do
	p.jobs = jobs
	p.taken.Store(0)
	p.running.Add(count)
	for _, w := range p.workers[1:count] {
		go w.main()
	}
	p.work(p.workers[0])
	p.running.Wait()
}

func (p *pool) work(w *worker) {
	defer p.running.Done()
	for {
		job := int(p.taken.Add(1)) - 1
		if job >= p.jobs {
			return
		}
		p.do(p.renderer, w, job)
	}
}
