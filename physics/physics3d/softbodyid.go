package physics3d

import "github.com/retrace/retrace/physics/internal/core/pool"

// SoftBodyID names a soft body. The zero value names none.
type SoftBodyID struct{ id pool.ID }

// Index returns the soft body's slot, which is below Capacity.SoftBodies, or −1 for none.
func (s SoftBodyID) Index() int { return s.id.Slot() }

// Number returns the id as a number, which is 0 for the zero id.
func (s SoftBodyID) Number() uint64 { return s.id.Number() }

// SoftBodyIDOf returns the id that has a [SoftBodyID.Number]. One that names no soft body is a stale id.
func SoftBodyIDOf(number uint64) SoftBodyID { return SoftBodyID{pool.IDOf(number)} }

// MarshalText returns the slot and the generation, such as "17:3", or "none".
func (s SoftBodyID) MarshalText() ([]byte, error) { return s.id.Text(), nil }

// UnmarshalText undoes [SoftBodyID.MarshalText].
func (s *SoftBodyID) UnmarshalText(text []byte) error { return s.id.ReadText("SoftBodyID", text) }

// UnmarshalJSON reads the id's text from a JSON string. Null and {} leave the id as it was.
func (s *SoftBodyID) UnmarshalJSON(data []byte) error { return s.id.ReadJSON("SoftBodyID", data) }

// MarshalBinary returns the id's number as eight bytes, little-endian.
func (s SoftBodyID) MarshalBinary() ([]byte, error) { return s.id.Binary(), nil }

// UnmarshalBinary undoes [SoftBodyID.MarshalBinary].
func (s *SoftBodyID) UnmarshalBinary(data []byte) error { return s.id.ReadBinary("SoftBodyID", data) }

// AnchorID names an anchor. The zero value names none.
type AnchorID struct{ id pool.ID }

// Index returns the anchor's slot, which is below Capacity.Anchors, or −1 for none.
func (a AnchorID) Index() int { return a.id.Slot() }

// Number returns the id as a number, which is 0 for the zero id.
func (a AnchorID) Number() uint64 { return a.id.Number() }

// AnchorIDOf returns the id that has an [AnchorID.Number]. One that names no anchor is a stale id.
func AnchorIDOf(number uint64) AnchorID { return AnchorID{pool.IDOf(number)} }

// MarshalText returns the slot and the generation, such as "17:3", or "none".
func (a AnchorID) MarshalText() ([]byte, error) { return a.id.Text(), nil }

// UnmarshalText undoes [AnchorID.MarshalText].
func (a *AnchorID) UnmarshalText(text []byte) error { return a.id.ReadText("AnchorID", text) }

// UnmarshalJSON reads the id's text from a JSON string. Null and {} leave the id as it was.
func (a *AnchorID) UnmarshalJSON(data []byte) error { return a.id.ReadJSON("AnchorID", data) }

// MarshalBinary returns the id's number as eight bytes, little-endian.
func (a AnchorID) MarshalBinary() ([]byte, error) { return a.id.Binary(), nil }

// UnmarshalBinary undoes [AnchorID.MarshalBinary].
func (a *AnchorID) UnmarshalBinary(data []byte) error { return a.id.ReadBinary("AnchorID", data) }
