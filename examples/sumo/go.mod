// This example needs both the engine and the module webrtc, neither of which requires the other.
// It builds in the checkout, where go.work gives it those two and all that they require.
module github.com/retrace/retrace/examples/sumo

go 1.26.0
