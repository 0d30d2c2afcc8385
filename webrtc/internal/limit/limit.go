// Package limit holds the limits of a signaling server that its command also tells of.
package limit

// The defaults of a server's config.
const (
	Rooms       = 1000
	Connections = 5000
	PerAddress  = 32
)

// MessageRate is how many messages of one connection are read in a second. More are read late.
const MessageRate = 20
