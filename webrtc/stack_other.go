//go:build !js

package webrtc

import (
	"cmp"
	"net"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/interceptor"
	"github.com/pion/logging"
	"github.com/pion/transport/v5/stdnet"
	pion "github.com/pion/webrtc/v4"
)

// quiet keeps the stack from writing to the game's standard error.
var quiet = &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled}

func newAPI(o Options) (*pion.API, error) {
	settings := pion.SettingEngine{LoggerFactory: quiet}
	// A browser hides its local addresses behind multicast names. There is no need to look those
	// up, since the browser's own checks arrive here and show them.
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	settings.DisableActiveTCP(true)
	settings.SetIncludeLoopbackCandidate(true)
	if o.Loopback {
		settings.SetIPFilter(net.IP.IsLoopback)
		settings.SetRemoteIPFilter(net.IP.IsLoopback)
	}
	// A link that has been silent for the first two times together has failed. The third is between keep-alives.
	timeout := cmp.Or(o.Timeout, 10*time.Second)
	settings.SetICETimeouts(timeout/2, timeout/2, min(timeout/4, time.Second))
	if err := settings.SetEphemeralUDPPortRange(o.MinPort, o.MaxPort); err != nil {
		return nil, err
	}
	if o.Network != nil {
		settings.SetNet(customNet{Net: new(stdnet.Net), network: *o.Network})
		settings.SetNetworkTypes(networkTypes(o.Network.Addresses))
	}

	// A game sends little, and at its own steady rate. SCTP would answer a loss by sending less and waiting
	// up to a minute, which only makes the inputs late.
	settings.SetSCTPMinCwnd(maxBuffered)
	settings.SetSCTPRTOMax(time.Second)
	settings.SetSCTPMaxMessageSize(MaxPacketSize)

	// With no codecs, an offer of sound or video is declined.
	return pion.NewAPI(pion.WithSettingEngine(settings), pion.WithMediaEngine(&pion.MediaEngine{}),
		pion.WithInterceptorRegistry(&interceptor.Registry{})), nil
}

// receiveAsBytes does nothing: only a browser has another way.
func receiveAsBytes(*pion.DataChannel) {}
