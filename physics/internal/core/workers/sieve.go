package workers

// sieveRound is the most items that a [Sieve] hands out at a time.
const sieveRound = 4096

// Sieve shares a loop in which most items need only work that any worker can do, and a few need work that
// must be done in order.
type Sieve struct {
	pool *Pool
	task Task // bound once, because binding a method allocates

	// These describe the round under way.
	try      func(item int) (done bool)
	first    int
	finished [sieveRound]bool
}

// NewSieve returns a sieve that uses a pool.
func NewSieve(pool *Pool) *Sieve {
	s := &Sieve{pool: pool}
	s.task = s.trySome
	return s
}

// Run has the workers try the items from 0 up to n. The caller's goroutine finishes those that are not done, in rising
// order, and never during a try. Grain is as in [Pool.Run]. Try is kept during the call, so bind it once.
func (s *Sieve) Run(n, grain int, try func(item int) (done bool), finish func(item int)) {
	if s.pool.Size() == 1 || n < 2*grain {
		// An item is finished at once, while it is in the cache.
		for item := range n {
			if !try(item) {
				finish(item)
			}
		}
		return
	}
	s.try = try
	for s.first = 0; s.first < n; s.first += sieveRound {
		round := s.finished[:min(n-s.first, sieveRound)]
		s.pool.Run(len(round), grain, s.task)
		for i, done := range round {
			if !done {
				finish(s.first + i)
			}
		}
	}
	s.try = nil // so that the pool does not keep its receiver alive
}

func (s *Sieve) trySome(lo, hi int) {
	for i := lo; i < hi; i++ {
		s.finished[i] = s.try(s.first + i)
	}
}
