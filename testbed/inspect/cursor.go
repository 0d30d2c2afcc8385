package inspect

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

// backgroundCursor simulates steps other than the one that is shown, in the time that
// frames have to spare. The zero value opens its cursor when it is first used.
type backgroundCursor struct {
	cursor *recording.Cursor
	failed bool
}

// reach works towards a step until its time is spent. If it is done and the world is
// nil, the step cannot be read; the session says why when it gets there.
func (c *backgroundCursor) reach(run *recording.Run, step uint64, spent func() bool) (w physics.AnyWorld, done bool) {
	const stride = 2 // steps between looks at the time
	if c.cursor == nil && !c.failed {
		var err error
		c.cursor, err = run.Cursor()
		c.failed = err != nil
	}
	if c.failed {
		return nil, true
	}
	for !spent() {
		arrived, err := c.cursor.Approach(step, stride)
		if err != nil {
			return nil, true
		}
		if arrived {
			return c.cursor.AnyWorld(), true
		}
	}
	return nil, false
}

func (c *backgroundCursor) close() {
	if c.cursor != nil {
		c.cursor.Close()
	}
	*c = backgroundCursor{}
}
