package snapshot

import (
	"sync"
	"sync/atomic"

	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/workers"
)

const (
	// These are in blocks of the checksum: the most that are handed out at a time, and the fewest that are
	// worth handing to another core.
	roundBlocks = 1024
	blockGrain  = 16
)

// Team shares the writing or the reading of a large snapshot among a world's workers. Each takes some
// blocks of the checksum, so the bytes do not depend on how many there are.
type Team struct {
	pool *workers.Pool
	task workers.Task // bound once, because binding a method allocates
	// busy is held during a job. Any number of readers may write snapshots at once, and all but one then work alone.
	busy sync.Mutex

	// These describe the job under way.
	job        transfer
	firstBlock int
	hashes     [roundBlocks]uint64
	failed     atomic.Bool
}

// transfer is the copying of a state's rows to or from a snapshot's body, whose frame is in place.
type transfer struct {
	codec   *Codec
	stores  *schema.Stores
	body    []byte
	reading bool
	cargo   Cargo // only for writing
}

// NewTeam returns a team of a pool's workers.
func NewTeam(pool *workers.Pool) *Team {
	t := &Team{pool: pool}
	t.task = t.doBlocks
	return t
}

// do copies the part of the body that a sealer has yet to hash, and hashes it. Only reading can fail.
func (job *transfer) do(seal *sealer) (err error) {
	if job.reading {
		err = job.codec.readRows(job.stores, job.body, seal)
	} else {
		job.codec.writeRows(job.stores, job.cargo, seal)
	}
	seal.hashUpTo(len(seal.body))
	return err
}

// run does a job, and returns the checksum of its body.
func (t *Team) run(job transfer) (sum uint64, err error) {
	if sum, done := t.share(job); done {
		return sum, nil
	}
	// A job that has failed is done again, in order, so that the error is always the first one.
	seal := sealer{body: job.body}
	err = job.do(&seal)
	return seal.sum, err
}

// share has the workers do a job, unless it is small or they are busy. It is also not done if it fails.
func (t *Team) share(job transfer) (sum uint64, done bool) {
	blocks := (len(job.body) + checksumBlock - 1) / checksumBlock
	if t.pool.Size() == 1 || blocks < 2*blockGrain || !t.busy.TryLock() {
		return 0, false
	}
	defer t.busy.Unlock()
	t.job = job
	t.failed.Store(false)
	for t.firstBlock = 0; t.firstBlock < blocks; t.firstBlock += roundBlocks {
		hashes := t.hashes[:min(blocks-t.firstBlock, roundBlocks)]
		t.pool.Run(len(hashes), blockGrain, t.task)
		for _, hash := range hashes {
			sum = fold(sum, hash)
		}
	}
	t.job = transfer{} // so that it does not keep the caller's buffer alive
	return sum, !t.failed.Load()
}

func (t *Team) doBlocks(lo, hi int) {
	end := min((t.firstBlock+hi)*checksumBlock, len(t.job.body))
	seal := sealer{body: t.job.body[:end], start: (t.firstBlock + lo) * checksumBlock, hashes: t.hashes[lo:hi]}
	seal.hashed = seal.start
	if t.job.do(&seal) != nil {
		t.failed.Store(true)
	}
}
