package main

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheServerIsOnLoopbackAndServesOnlyTheBuild(t *testing.T) {
	listener, err := listen(0)
	check(t, err)
	defer func() { check(t, listener.Close()) }()
	address := listener.Addr().(*net.TCPAddr)
	if _, err := listen(address.Port); !address.IP.IsLoopback() || !strings.Contains(fmt.Sprint(err), "choose another port") {
		t.Errorf("it listens on %v, and a second server gets %v", address, err)
	}
	dir := t.TempDir()
	for _, name := range []string{"index.html", "notes.txt"} {
		check(t, os.WriteFile(filepath.Join(dir, name), nil, 0o644))
	}
	for path, want := range map[string]int{"/?scene=car": http.StatusOK, "/notes.txt": http.StatusNotFound} {
		reply := httptest.NewRecorder()
		server(dir).Handler.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, path, nil))
		if reply.Code != want {
			t.Errorf("%s gives %d, want %d", path, reply.Code, want)
		}
	}
}
