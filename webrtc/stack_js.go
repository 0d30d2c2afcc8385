package webrtc

import (
	"errors"

	pion "github.com/pion/webrtc/v4"
)

func newAPI(o Options) (*pion.API, error) {
	if o.Loopback {
		return nil, errors.New("a page cannot keep its links on loopback, as the browser chooses their addresses")
	}
	if o.Network != nil {
		return nil, errors.New("a page cannot have a Network, as the browser opens its sockets")
	}
	return pion.NewAPI(), nil
}

// receiveAsBytes keeps a browser from handing over each packet as a blob, which is slow to read.
func receiveAsBytes(channel *pion.DataChannel) { channel.JSValue().Set("binaryType", "arraybuffer") }
