// Command web builds the testbed for a browser, and serves it on loopback. Run it from the
// root of the module, as make web does.
package main

import (
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

//go:embed index.html
var page []byte

func main() {
	dir := flag.String("o", filepath.Join("dist", "web"), "build into this `folder`, which any static host can serve")
	port := flag.Int("port", 8080, "serve on this `port` of 127.0.0.1; 0 takes a free one")
	buildOnly := flag.Bool("build-only", false, "build, and do not serve")
	flag.Parse()
	var err error
	switch {
	case flag.NArg() > 0:
		err = errors.New("it takes only flags")
	case *buildOnly:
		err = build(".", *dir)
	default:
		err = buildAndServe(*dir, *port)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "web:", err)
		os.Exit(1)
	}
}

func buildAndServe(dir string, port int) error {
	listener, err := listen(port)
	if err != nil {
		return err
	}
	if err := build(".", dir); err != nil {
		return err
	}
	fmt.Printf("The testbed is at http://%s/ and takes its flags as in /?scene=car&step=120. Ctrl+C stops.\n", listener.Addr())
	return server(dir).Serve(listener)
}

func listen(port int) (net.Listener, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, fmt.Errorf("%w; choose another port, as in make web ARGS=\"-port 0\"", err)
	}
	return listener, nil
}

// build writes the page, the program and Go's loader for it.
func build(module, dir string) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	compile := exec.Command("go", "build", "-tags=debugui", "-ldflags=-s -w", "-o",
		filepath.Join(dir, "testbed.wasm"), "./cmd/testbed")
	compile.Dir = module
	compile.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	compile.Stderr = os.Stderr
	if err := compile.Run(); err != nil {
		return fmt.Errorf("building the testbed: %w", err)
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	loader, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(filepath.Join(dir, "wasm_exec.js"), loader, 0o644),
		os.WriteFile(filepath.Join(dir, "index.html"), page, 0o644))
}

// server serves what build wrote, and nothing else that the folder may hold.
func server(dir string) *http.Server {
	files := http.NewServeMux()
	for path, name := range map[string]string{"{$}": "index.html", "wasm_exec.js": "wasm_exec.js", "testbed.wasm": "testbed.wasm"} {
		files.HandleFunc("GET /"+path, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Cache-Control", "no-cache")
			http.ServeFile(w, r, filepath.Join(dir, name))
		})
	}
	return &http.Server{Handler: files, ReadHeaderTimeout: time.Minute}
}
