//go:build !js

package webrtc

import (
	"net"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/interceptor"
	"github.com/pion/logging"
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
	settings.SetICETimeouts(5*time.Second, 5*time.Second, time.Second)

	// A game sends little, and at its own steady rate. SCTP would answer a loss by sending less and waiting
	// up to a minute, which only makes the inputs late.
	settings.SetSCTPMinCwnd(maxBuffered)
	settings.SetSCTPRTOMax(time.Second)
	settings.SetSCTPMaxMessageSize(MaxPacketSize)

	if o.Tune != nil {
		o.Tune(&settings)
	}
	// With no codecs, an offer of sound or video is declined.
	return pion.NewAPI(pion.WithSettingEngine(settings), pion.WithMediaEngine(&pion.MediaEngine{}),
		pion.WithInterceptorRegistry(&interceptor.Registry{})), nil
}

// receiveAsBytes does nothing: only a browser has another way.
func receiveAsBytes(*pion.DataChannel) {}
