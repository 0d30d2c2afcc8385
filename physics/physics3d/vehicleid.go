package physics3d

import "github.com/retrace/retrace/physics/internal/core/pool"

// VehicleID names a vehicle. The zero value names none.
type VehicleID struct{ id pool.ID }

// Index returns the vehicle's slot, which is below Capacity.Vehicles, or −1 for none.
func (v VehicleID) Index() int { return v.id.Slot() }

// Number returns the id as a number, which is 0 for the zero id.
func (v VehicleID) Number() uint64 { return v.id.Number() }

// VehicleIDOf returns the id that has a [VehicleID.Number]. One that names no vehicle is a stale id.
func VehicleIDOf(number uint64) VehicleID { return VehicleID{pool.IDOf(number)} }

// MarshalText returns the slot and the generation, such as "17:3", or "none".
func (v VehicleID) MarshalText() ([]byte, error) { return v.id.Text(), nil }

// UnmarshalText undoes [VehicleID.MarshalText].
func (v *VehicleID) UnmarshalText(text []byte) error { return v.id.ReadText("VehicleID", text) }

// UnmarshalJSON reads the id's text from a JSON string. Null and {} leave the id as it was.
func (v *VehicleID) UnmarshalJSON(data []byte) error { return v.id.ReadJSON("VehicleID", data) }

// MarshalBinary returns the id's number as eight bytes, little-endian.
func (v VehicleID) MarshalBinary() ([]byte, error) { return v.id.Binary(), nil }

// UnmarshalBinary undoes [VehicleID.MarshalBinary].
func (v *VehicleID) UnmarshalBinary(data []byte) error { return v.id.ReadBinary("VehicleID", data) }
