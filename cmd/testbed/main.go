// Command testbed opens a scene, a recording, a tape or a snapshot in a window with a
// timeline, or two files to compare.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/testbed"
	"github.com/retrace/retrace/testbed/settings"
	"github.com/retrace/retrace/testbed/system"
)

func main() {
	config, err := parse(os.Args[1:])
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Print(usage())
	case errors.Is(err, errVersion):
		fmt.Println("testbed", physics.Version)
	case err != nil:
		fail(fmt.Errorf("%w\nRun testbed -h for help", err))
	default:
		config.SettingsDir = settings.Dir()
		config.NoConsole = !system.Console().Readable()
		err = testbed.Run(config, os.Stdout, os.Stderr)
		if err != nil {
			fail(err)
		}
	}
}

func fail(err error) {
	system.Console().Report(fmt.Sprint("testbed: ", err))
	os.Exit(2)
}
