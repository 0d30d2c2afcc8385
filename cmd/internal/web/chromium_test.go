package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"
)

// chromium drives a headless browser's one page, by its debugging protocol over two pipes.
type chromium struct {
	t       *testing.T
	in, out *os.File
	replies *bufio.Reader
	calls   int
	session string
	events  []event // not yet awaited
}

// event is something that the browser tells unasked.
type event struct {
	Method string
	Params json.RawMessage
}

// hangTimeout only ends a test that would otherwise hang.
const hangTimeout = 3 * time.Minute

func startChromium(t *testing.T) *chromium {
	var program string
	for _, name := range []string{"google-chrome", "chromium-browser", "chromium"} {
		if path, err := exec.LookPath(name); err == nil {
			program = path
		}
	}
	if program == "" {
		t.Skip("Chromium is not installed (Debian: chromium)")
	}
	profile, err := os.MkdirTemp("", "retrace-chromium")
	theirIn, in, inErr := os.Pipe()
	out, theirOut, outErr := os.Pipe()
	cmd := exec.Command(program, "--headless", "--remote-debugging-pipe", "--user-data-dir="+profile, "--window-size=1280,800",
		"--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-dev-shm-usage",
		"--no-first-run", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox") // it will not start as root otherwise
	}
	cmd.ExtraFiles = []*os.File{theirIn, theirOut}
	if err := errors.Join(err, inErr, outErr, cmd.Start(), theirIn.Close(), theirOut.Close()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		stuck := time.AfterFunc(hangTimeout, func() { _ = cmd.Process.Kill() })
		defer stuck.Stop()
		// It leaves when its pipe closes. Its helpers may still be writing to the profile.
		_ = in.Close()
		_ = cmd.Wait()
		_ = out.Close()
		_ = os.RemoveAll(profile)
	})

	c := &chromium{t: t, in: in, out: out, replies: bufio.NewReader(out)}
	page := call[struct{ TargetID string }](c, "Target.createTarget", `{"url": "about:blank"}`)
	c.session = call[struct{ SessionID string }](c, "Target.attachToTarget",
		`{"flatten": true, "targetId": `+quote(page.TargetID)+`}`).SessionID
	return c
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // A string always encodes.
	return string(quoted)
}

// call sends a command whose parameters are JSON, and returns its result.
func call[Result any](c *chromium, method, params string) Result {
	c.t.Helper()
	c.calls++
	command, err := json.Marshal(struct {
		ID      int             `json:"id"`
		Session string          `json:"sessionId,omitempty"`
		Method  string          `json:"method"`
		Params  json.RawMessage `json:"params"`
	}{c.calls, c.session, method, json.RawMessage(params)})
	_, sendErr := c.in.Write(append(command, 0))
	err = errors.Join(err, sendErr, c.out.SetReadDeadline(time.Now().Add(hangTimeout)))
	for err == nil {
		var text []byte
		var reply struct {
			event
			ID     int
			Result Result
			Error  *struct{ Message string }
		}
		text, err = c.replies.ReadBytes(0)
		if err == nil {
			err = json.Unmarshal(text[:len(text)-1], &reply)
		}
		if reply.Method != "" {
			c.events = append(c.events, reply.event)
		}
		if reply.Error != nil {
			err = errors.New(reply.Error.Message)
		} else if err == nil && reply.ID == c.calls {
			return reply.Result
		}
	}
	c.t.Fatalf("%s: %v", method, err)
	panic("unreachable")
}

// do sends a command whose result is of no interest.
func (c *chromium) do(method, format string, args ...any) {
	c.t.Helper()
	call[struct{}](c, method, fmt.Sprintf(format, args...))
}

// awaitEvent takes the first event of a method, and returns its parameters.
func awaitEvent[Params any](c *chromium, method string) (params Params) {
	c.t.Helper()
	for start := time.Now(); time.Since(start) < hangTimeout; time.Sleep(100 * time.Millisecond) {
		// Events are read on the way to a reply. This one comes even while a dialog holds the page.
		c.do("Target.getTargetInfo", `{}`)
		if i := slices.IndexFunc(c.events, func(e event) bool { return e.Method == method }); i >= 0 {
			check(c.t, json.Unmarshal(c.events[i].Params, &params))
			c.events = slices.Delete(c.events, i, i+1)
			return params
		}
	}
	c.t.Fatalf("there was no %s", method)
	return params
}

// await returns the first value of an expression of the page's that is not empty.
func (c *chromium) await(expression string) string {
	c.t.Helper()
	for start := time.Now(); time.Since(start) < hangTimeout; time.Sleep(100 * time.Millisecond) {
		got := call[struct{ Result struct{ Value string } }](c, "Runtime.evaluate",
			`{"expression": `+quote("String(("+expression+") || '')")+`}`)
		if got.Result.Value != "" {
			return got.Result.Value
		}
	}
	c.t.Fatalf("the page never gave %s; it has %s", expression,
		c.await(`document.title + JSON.stringify({...document.documentElement.dataset})`))
	return ""
}
