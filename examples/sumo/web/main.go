// Command web builds sumo for a browser, and serves that page and a signaling server at one
// address. Run it in the checkout.
package main

import (
	_ "embed"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/retrace/retrace/webrtc/signaling"
)

//go:embed index.html
var page []byte

func main() {
	address := flag.String("listen", "127.0.0.1:7600", "listen at this `address`; 0.0.0.0:7600 is for other machines")
	dir := flag.String("o", filepath.Join("dist", "sumo"), "build into this `folder`")
	flag.Parse()
	if err := buildAndServe(*address, *dir); err != nil {
		fmt.Fprintln(os.Stderr, "web:", err)
		os.Exit(1)
	}
}

func buildAndServe(address, dir string) error {
	if strings.HasPrefix(address, ":") {
		address = "127.0.0.1" + address
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("%w; -listen chooses another address", err)
	}
	rooms, err := signaling.New(signaling.Config{})
	if err != nil {
		return err
	}
	fmt.Println("Building the game…")
	if err := build(dir); err != nil {
		return err
	}
	fmt.Printf("The game is at http://%[1]s/ and its signaling server at ws://%[1]s. Ctrl+C stops.\n", listener.Addr())
	server := &http.Server{Handler: site(dir, rooms), ReadHeaderTimeout: time.Minute}
	return server.Serve(listener)
}

// build writes the game, and Go's loader for it, to a folder.
func build(dir string) error {
	compile := exec.Command("go", "build", "-ldflags=-s -w", "-o", filepath.Join(dir, "sumo.wasm"), "github.com/retrace/retrace/examples/sumo")
	compile.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if output, err := compile.CombinedOutput(); err != nil {
		return fmt.Errorf("building the game: %w\n%s", err, output)
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	loader, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "wasm_exec.js"), loader, 0o644)
}

// site serves the game's three files, and hands WebSocket connections to the signaling server.
func site(dir string, rooms http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get("Upgrade") != "":
			rooms.ServeHTTP(w, r)
		case r.URL.Path == "/":
			_, _ = w.Write(page) // The browser may have gone.
		case r.URL.Path == "/sumo.wasm" || r.URL.Path == "/wasm_exec.js":
			w.Header().Set("Cache-Control", "no-cache")
			http.ServeFile(w, r, filepath.Join(dir, r.URL.Path))
		default:
			http.NotFound(w, r)
		}
	})
}
