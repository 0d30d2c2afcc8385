package main

import (
	"bufio"
	"context"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/retrace/retrace/webrtc/internal/protocol"
)

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// start runs the command until the test ends, and returns its URL and its second line.
func start(t *testing.T, args ...string) (url, limits string) {
	output, out := io.Pipe()
	ended := make(chan error)
	go func() {
		err := run(t.Context(), append(args, "-listen", ":0"), out)
		ended <- errors.Join(err, out.Close())
	}()
	t.Cleanup(func() { check(t, <-ended) })
	lines := bufio.NewScanner(output)
	lines.Scan()
	url = regexp.MustCompile(`wss?://\S+`).FindString(lines.Text())
	lines.Scan()
	return url, lines.Text()
}

func createRoom(t *testing.T, url string, client *http.Client) protocol.Message {
	socket, _, err := websocket.Dial(t.Context(), url, &websocket.DialOptions{HTTPClient: client})
	check(t, err)
	t.Cleanup(func() { _ = socket.CloseNow() })
	request := protocol.Message{Kind: protocol.Create, Version: protocol.Version, Size: protocol.Size{Players: 2}}
	check(t, protocol.Write(t.Context(), socket, request.Encode()))
	_, data, readErr := socket.Read(t.Context())
	answer, err := protocol.Decode(data)
	check(t, readErr, err)
	return answer
}

func TestItListensOnLoopbackAndStatesAndHoldsItsLimits(t *testing.T) {
	if o, err := parse(nil, io.Discard); err != nil || o.listen != ":7600" {
		t.Errorf("with no flags it listens at %q: %v", o.listen, err)
	}
	url, limits := start(t, "-max-rooms", "1")
	if !strings.HasPrefix(url, "ws://127.0.0.1:") || !strings.Contains(limits, "1 rooms") {
		t.Fatalf("it is at %q, and says %q", url, limits)
	}
	first := createRoom(t, url, nil)
	second := createRoom(t, url, nil)
	if first.Kind != protocol.Welcome || second.Reason != protocol.Busy {
		t.Errorf("the answers are %+v and %+v", first, second)
	}
}

func TestItServesTLSWithACertificate(t *testing.T) {
	lender := httptest.NewTLSServer(nil) // for its certificate, and a client that trusts it
	defer lender.Close()
	certificate := lender.TLS.Certificates[0]
	key, err := x509.MarshalPKCS8PrivateKey(certificate.PrivateKey)
	file := filepath.Join(t.TempDir(), "both.pem")
	text := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Certificate[0]}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	check(t, err, os.WriteFile(file, text, 0o600))

	url, _ := start(t, "-cert", file, "-key", file)
	if answer := createRoom(t, url, lender.Client()); !strings.HasPrefix(url, "wss://") || answer.Kind != protocol.Welcome {
		t.Errorf("%s answers %+v", url, answer)
	}
}

func TestBadFlagsAreExplained(t *testing.T) {
	ended, end := context.WithCancel(t.Context())
	end()
	for args, want := range map[string]string{
		"-listen 7600":               "not an address such as :7600",
		"-cert a.pem":                "both -cert and -key",
		"-cert none.pem -key ne.pem": "none.pem",
		"-max-rooms 0":               "at least 1",
		"-origins [":                 `the origin "["`,
		"-port 1":                    "-help lists",
		"serve":                      `"serve" is not a flag`,
	} {
		if got := fmt.Sprint(run(ended, strings.Fields("-listen :0 "+args), io.Discard)); !strings.Contains(got, want) {
			t.Errorf("%s gives %q, want %q", args, got, want)
		}
	}
}
