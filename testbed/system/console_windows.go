package system

import (
	"os"
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"
)

var getConsoleProcessList = windows.NewLazySystemDLL("kernel32.dll").NewProc("GetConsoleProcessList")

// console is read at the start, before another file can take the handle of a closed console.
var console = readConsole()

// Console returns where errors go: to the standard error, or to a message box.
func Console() ErrorOutput { return console }

func readConsole() ErrorOutput {
	var process uint32
	sharers, _, _ := getConsoleProcessList.Call(uintptr(unsafe.Pointer(&process)), 1) // It gives 0 for no console.
	kind, _ := windows.GetFileType(windows.Stderr)                                    // A closed handle is of no kind.
	return ErrorOutput{
		stderr:     os.Stderr,
		redirected: kind == windows.FILE_TYPE_DISK || kind == windows.FILE_TYPE_PIPE,
		sharers:    int(sharers),
		messageBox: messageBox,
	}
}

func messageBox(text string) {
	message := windows.StringToUTF16Ptr(strings.ReplaceAll(text, "\x00", ""))
	// If the box cannot be shown, there is nowhere left to say so.
	_, _ = windows.MessageBox(0, message, windows.StringToUTF16Ptr("Retrace"), windows.MB_OK|windows.MB_ICONERROR|windows.MB_SETFOREGROUND)
}
