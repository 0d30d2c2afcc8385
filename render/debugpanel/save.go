package debugpanel

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/retrace/retrace/physics/recording"
)

// save writes what a recorder keeps in memory to a new file, and returns what to tell the user.
func save(recorder *recording.Recorder, folder string, now time.Time) string {
	run := recorder.Run()
	if run == nil {
		if err := recorder.Flush(); err != nil {
			return fmt.Sprint("Not saved: ", err)
		}
		return "This recorder writes a file of its own, which is now up to date."
	}
	// The milliseconds keep apart two presses, and two peers that share a folder.
	path := filepath.Join(folder, "run-"+now.Format("2006-01-02-150405.000")+".rtr")
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return fmt.Sprint("Not saved: ", err)
	}
	if err := run.Save(context.Background(), path, recording.Recording); err != nil {
		return fmt.Sprint("Not saved: ", err)
	}
	return fmt.Sprintf("Saved steps %d to %d as %s", run.First(), run.Last(), path)
}
