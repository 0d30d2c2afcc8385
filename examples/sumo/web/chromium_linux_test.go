package main

import (
	"bytes"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"syscall"
	"testing"
	"time"

	"github.com/retrace/retrace/examples/sumo/match"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/webrtc"
	"github.com/retrace/retrace/webrtc/signaling"
)

// buildVariable tells the inner test where the game was built.
const buildVariable = "SUMO_BUILD"

// visit opens a page in a headless browser, until the test ends. Call it only in the namespace.
func visit(t *testing.T, program, url string) {
	profile, err := os.MkdirTemp("", "sumo-chromium")
	check(t, err)
	var log bytes.Buffer
	browser := exec.Command(program, "--headless", "--user-data-dir="+profile, "--window-size=200,300", "--enable-logging=stderr",
		"--no-sandbox", // In the namespace the test is root, as which it will not start otherwise.
		"--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-dev-shm-usage",
		"--no-first-run", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		// It uses loopback only if it is told to, and lists its interfaces only for a page that may use a camera.
		"--allow-loopback-in-peer-connection", "--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream",
		"--disable-features=WebRtcHideLocalIpsWithMdns,MediaRouter", // no multicast discovery
		url)
	browser.Stderr = &log
	browser.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	browser.WaitDelay = time.Second
	check(t, browser.Start())
	t.Cleanup(func() {
		_ = syscall.Kill(-browser.Process.Pid, syscall.SIGKILL) // with its helpers
		_ = browser.Wait()
		_ = os.RemoveAll(profile)
		t.Logf("the page's console has:\n%s", bytes.Join(regexp.MustCompile(`.*CONSOLE.*\n`).FindAll(log.Bytes(), 40), nil))
	})
}

func findChromium(t *testing.T) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("Chromium is not installed (Debian: chromium)")
	return ""
}

// The page is the game itself, played by its bot. A frame is agreed only once the page has sent
// the same hash for it. It has the middle seat of three, so it makes one offer and answers another.
func TestNativePeersAndOneInChromiumPlay600Frames(t *testing.T) {
	program := findChromium(t)
	if os.Getenv(outerNamespace) == "" {
		dir := t.TempDir()
		check(t, build(dir))
		repeatInANamespace(t, buildVariable+"="+dir)
		return
	}
	setUpNamespace(t)
	rooms, err := signaling.New(signaling.Config{})
	check(t, err)
	defer rooms.Close()
	server := httptest.NewServer(site(os.Getenv(buildVariable), rooms))
	defer server.Close()

	var natives []*match.Match
	enter := func(code string) {
		m, err := match.Enter(t.Context(), code, webrtc.Options{Server: "ws://" + server.Listener.Addr().String(), Loopback: true, Players: 3})
		check(t, err)
		t.Cleanup(func() { check(t, m.Close()) })
		natives = append(natives, m)
	}
	enter("")
	host := natives[0]
	visit(t, program, server.URL+"/?bot&room="+host.Room.Code())

	hang := time.After(5 * time.Minute)
	for tick := time.Tick(time.Second / 60); host.Session.Stats().Agreed < 600; {
		select {
		case <-hang:
			t.Fatalf("the match is stuck at frame %d: %s", host.Session.Frame(), host.Waiting())
		case <-tick:
		}
		if len(natives) == 1 && host.Room.Member(1).Status != webrtc.Vacant {
			enter(host.Room.Code())
		}
		for _, m := range natives {
			// The session is advanced directly, so that a page that is slow is waited for and never dropped.
			_, err := m.Session.Advance(m.Bot())
			check(t, err)
		}
	}
	stats := host.Session.Stats()
	if page := host.Session.Player(1); page.Status == rollback.Dropped || stats.Rollbacks == 0 {
		t.Errorf("the page's player is %v, after %+v", page.Status, stats)
	}
	t.Logf("%+v", stats)
}
