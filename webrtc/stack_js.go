package webrtc

import (
	"errors"

	pion "github.com/pion/webrtc/v4"
)

func newAPI(o Options) (*pion.API, error) {
	if o.Loopback {
		return nil, errors.New("a page cannot keep its links on loopback, as the browser chooses their addresses")
	}
	var settings pion.SettingEngine
	if o.Tune != nil {
		o.Tune(&settings)
	}
	return pion.NewAPI(pion.WithSettingEngine(settings)), nil
}

// receiveAsBytes keeps a browser from handing over each packet as a blob, which is slow to read.
func receiveAsBytes(channel *pion.DataChannel) { channel.JSValue().Set("binaryType", "arraybuffer") }
