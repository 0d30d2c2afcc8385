package app

import (
	"context"
	"runtime"
	"time"
)

// A job's turn on the thread lasts as long as the frame before it did, within these bounds.
const (
	shortestTurn = 30 * time.Millisecond
	longestTurn  = 200 * time.Millisecond
)

// sharingThread returns a job's context. In a browser Go has one thread and never preempts
// it, so the page would freeze for as long as the job runs. There the context lets the page
// draw and take input when the job asks whether it has been canceled.
func sharingThread(ctx context.Context) context.Context {
	if runtime.GOOS != "js" {
		return ctx
	}
	return &yieldingContext{Context: ctx}
}

type yieldingContext struct {
	context.Context
	turnEnds time.Time
}

func (c *yieldingContext) Err() error {
	if start := time.Now(); start.After(c.turnEnds) {
		time.Sleep(4 * time.Millisecond) // The browser has the thread only while every goroutine waits.
		c.turnEnds = time.Now().Add(min(max(time.Since(start), shortestTurn), longestTurn))
	}
	return c.Context.Err()
}
