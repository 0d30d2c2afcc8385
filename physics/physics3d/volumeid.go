package physics3d

import "github.com/retrace/retrace/physics/internal/core/pool"

// VolumeID names a volume. The zero value names none.
type VolumeID struct{ id pool.ID }

// Index returns the volume's slot, which is below Capacity.Volumes, or −1 for none.
func (v VolumeID) Index() int { return v.id.Slot() }

// Number returns the id as a number, which is 0 for the zero id.
func (v VolumeID) Number() uint64 { return v.id.Number() }

// VolumeIDOf returns the id that has a [VolumeID.Number]. One that names no volume is a stale id.
func VolumeIDOf(number uint64) VolumeID { return VolumeID{pool.IDOf(number)} }

// MarshalText returns the slot and the generation, such as "17:3", or "none".
func (v VolumeID) MarshalText() ([]byte, error) { return v.id.Text(), nil }

// UnmarshalText undoes [VolumeID.MarshalText].
func (v *VolumeID) UnmarshalText(text []byte) error { return v.id.ReadText("VolumeID", text) }

// UnmarshalJSON reads the id's text from a JSON string. Null and {} leave the id as it was.
func (v *VolumeID) UnmarshalJSON(data []byte) error { return v.id.ReadJSON("VolumeID", data) }

// MarshalBinary returns the id's number as eight bytes, little-endian.
func (v VolumeID) MarshalBinary() ([]byte, error) { return v.id.Binary(), nil }

// UnmarshalBinary undoes [VolumeID.MarshalBinary].
func (v *VolumeID) UnmarshalBinary(data []byte) error { return v.id.ReadBinary("VolumeID", data) }
