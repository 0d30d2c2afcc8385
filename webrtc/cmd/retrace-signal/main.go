// Command retrace-signal is the server that joins players by room code. It listens on loopback
// unless it is told otherwise.
//
//	retrace-signal                                                    # ws://127.0.0.1:7600
//	retrace-signal -listen 0.0.0.0:443 -cert cert.pem -key key.pem    # wss://, for everyone
package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"golang.org/x/net/netutil"

	"github.com/retrace/retrace/webrtc/internal/limit"
	"github.com/retrace/retrace/webrtc/internal/protocol"
	"github.com/retrace/retrace/webrtc/signaling"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "retrace-signal:", err)
		os.Exit(2)
	}
}

// options are the flags.
type options struct {
	listen, cert, key string
	signaling.Config
}

func parse(args []string, out io.Writer) (o options, err error) {
	flags := flag.NewFlagSet("retrace-signal", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&o.listen, "listen", ":7600", "listen at this `address`; one without a host is on loopback, and 0.0.0.0:7600 is for other machines")
	flags.StringVar(&o.cert, "cert", "", "serve wss:// with the certificate in this PEM `file`")
	flags.StringVar(&o.key, "key", "", "the PEM `file` with that certificate's key")
	flags.IntVar(&o.MaxRooms, "max-rooms", limit.Rooms, "the most rooms at once")
	flags.IntVar(&o.MaxConnections, "max-connections", limit.Connections, "the most players and spectators at once")
	flags.IntVar(&o.MaxPerAddress, "max-per-address", limit.PerAddress, "the most of those from one IP address")
	flags.StringVar(&o.ProxyHeader, "proxy-header", "", "take callers' addresses from this `header` of a proxy's, such as X-Forwarded-For")
	origins := flags.String("origins", "localhost:*,127.0.0.1:*", "the `hosts` whose pages may connect, with commas between; * is any")
	err = flags.Parse(args)
	o.Origins = strings.Fields(strings.ReplaceAll(*origins, ",", " "))
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprintln(out, "retrace-signal joins players by room code. Its flags:")
		flags.SetOutput(out)
		flags.PrintDefaults()
	case err != nil:
		err = fmt.Errorf("%w; -help lists the flags", err)
	case flags.NArg() > 0:
		err = fmt.Errorf("%q is not a flag; -help lists them", flags.Arg(0))
	case (o.cert == "") != (o.key == ""):
		err = errors.New("give both -cert and -key, or neither")
	case min(o.MaxRooms, o.MaxConnections, o.MaxPerAddress) < 1:
		err = errors.New("-max-rooms, -max-connections and -max-per-address must be at least 1")
	}
	return o, err
}

// run serves until the context ends.
func run(ctx context.Context, args []string, out io.Writer) error {
	o, err := parse(args, out)
	if err != nil {
		return err
	}
	rooms, err := signaling.New(o.Config)
	if err != nil {
		return err
	}
	defer rooms.Close()
	listener, url, err := listen(o)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "The signaling server is at %s and Ctrl+C stops it.\n", url)
	fmt.Fprintf(out, "It allows %d rooms, %d connections and %d from one address, and each may send %d messages a second of up to %d bytes.\n",
		o.MaxRooms, o.MaxConnections, o.MaxPerAddress, limit.MessageRate, protocol.MaxMessageSize)

	server := &http.Server{Handler: rooms, ReadTimeout: 10 * time.Second, WriteTimeout: 10 * time.Second, MaxHeaderBytes: 8 << 10}
	server.SetKeepAlivesEnabled(false)
	context.AfterFunc(ctx, func() { _ = server.Close() }) // Serve then returns.
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func listen(o options) (listener net.Listener, url string, err error) {
	host, port, err := net.SplitHostPort(o.listen)
	if err != nil {
		return nil, "", fmt.Errorf("-listen: %q is not an address such as :7600 or 0.0.0.0:7600", o.listen)
	}
	var certificate tls.Certificate
	if o.cert != "" {
		certificate, err = tls.LoadX509KeyPair(o.cert, o.key)
		if err != nil {
			return nil, "", fmt.Errorf("-cert and -key: %w", err)
		}
	}
	listener, err = net.Listen("tcp", net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port))
	if err != nil {
		return nil, "", fmt.Errorf("%w; -listen chooses another address", err)
	}
	// Those that are not yet members take memory too. There is room to tell some that the server is full.
	const arriving = 1000
	listener = netutil.LimitListener(listener, max(o.MaxConnections, o.MaxConnections+arriving))
	if o.cert == "" {
		return listener, "ws://" + listener.Addr().String(), nil
	}
	return tls.NewListener(listener, &tls.Config{Certificates: []tls.Certificate{certificate}}), "wss://" + listener.Addr().String(), nil
}
