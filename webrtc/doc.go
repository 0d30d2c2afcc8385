// Package webrtc carries a rollback session between players who know only a room's code: through
// home routers, encrypted, natively and in a browser.
//
// One player calls [Create], and tells the others the [Room.Code], with which they call [Join]. A
// signaling server, such as the command retrace-signal, seats them and introduces them to each
// other. Their packets then go directly, over unreliable data channels.
//
// A [Room] is a rollback.Transport. This package is a module of its own, and imports nothing of the
// engine, so a game that does not use it never downloads a WebRTC stack.
package webrtc
