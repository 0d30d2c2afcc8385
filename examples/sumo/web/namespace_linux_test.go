package main

import (
	"errors"
	"net"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// A browser's WebRTC tries every address that its machine has. So it runs only in a network
// namespace of the test's own, which has loopback and nothing else.

// outerNamespace is the variable that tells the inner test which namespace it must not be in.
const outerNamespace = "SUMO_OUTER_NAMESPACE"

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func namespace(t *testing.T) string {
	name, err := os.Readlink("/proc/self/ns/net")
	check(t, err)
	return name
}

// repeatInANamespace runs the calling test again in a new network namespace, with some more variables.
func repeatInANamespace(t *testing.T, env ...string) {
	inner := exec.Command(os.Args[0], "-test.v", "-test.timeout=10m", "-test.run=^"+t.Name()+"$")
	inner.Env = append(append(os.Environ(), env...), outerNamespace+"="+namespace(t))
	inner.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET}
	if os.Geteuid() != 0 { // Only root may make one, but anyone may be root among users of their own.
		inner.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
		inner.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}
		inner.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}}
	}
	output, err := inner.CombinedOutput()
	var exit *exec.ExitError
	switch {
	case inner.ProcessState == nil, errors.As(err, &exit) && exit.ExitCode() == notAllowed:
		t.Skipf("this machine does not allow a network namespace: %v", err)
	case err != nil:
		t.Fatalf("%v\n%s", err, output)
	}
	t.Logf("%s", output)
}

// notAllowed is the exit code of an inner test that may not set up its namespace.
const notAllowed = 77

// setUpNamespace turns loopback on, and makes sure that there is no other way out.
func setUpNamespace(t *testing.T) {
	interfaces, err := net.Interfaces()
	check(t, err)
	for _, i := range interfaces {
		if i.Flags&net.FlagUp != 0 || namespace(t) == os.Getenv(outerNamespace) {
			t.Fatalf("this is no new namespace: it has %+v", i)
		}
	}
	socket, socketErr := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	request, requestErr := unix.NewIfreq("lo")
	check(t, socketErr, requestErr)
	request.SetUint16(unix.IFF_UP)
	err = unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
	if errors.Is(err, unix.EPERM) {
		os.Exit(notAllowed)
	}
	check(t, err, unix.Close(socket))
}
