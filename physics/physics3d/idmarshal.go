package physics3d

import "github.com/retrace/retrace/physics/internal/core/pool"

// This file gives every kind of id the same forms outside a world: a number, text and bytes.
// They are those of the 2D engine, where physics.BodyID documents them.

// Number returns the id as a number, which is 0 for the zero id.
func (b BodyID) Number() uint64 { return b.id.Number() }

// BodyIDOf returns the id that has a [BodyID.Number]. One that names no body is a stale id.
func BodyIDOf(number uint64) BodyID { return BodyID{pool.IDOf(number)} }

// MarshalText returns the slot and the generation, such as "17:3", or "none".
func (b BodyID) MarshalText() ([]byte, error) { return b.id.Text(), nil }

// UnmarshalText undoes [BodyID.MarshalText].
func (b *BodyID) UnmarshalText(text []byte) error { return b.id.ReadText("BodyID", text) }

// UnmarshalJSON reads the id's text from a JSON string. Null and {} leave the id as it was.
func (b *BodyID) UnmarshalJSON(data []byte) error { return b.id.ReadJSON("BodyID", data) }

// MarshalBinary returns the id's number as eight bytes, little-endian.
func (b BodyID) MarshalBinary() ([]byte, error) { return b.id.Binary(), nil }

// UnmarshalBinary undoes [BodyID.MarshalBinary].
func (b *BodyID) UnmarshalBinary(data []byte) error { return b.id.ReadBinary("BodyID", data) }

// Number returns the id as a number, which is 0 for the zero id.
func (s ShapeID) Number() uint64 { return s.id.Number() }

// ShapeIDOf returns the id that has a [ShapeID.Number]. One that names no shape is a stale id.
func ShapeIDOf(number uint64) ShapeID { return ShapeID{pool.IDOf(number)} }

// MarshalText returns the slot and the generation, such as "17:3", or "none".
func (s ShapeID) MarshalText() ([]byte, error) { return s.id.Text(), nil }

// UnmarshalText undoes [ShapeID.MarshalText].
func (s *ShapeID) UnmarshalText(text []byte) error { return s.id.ReadText("ShapeID", text) }

// UnmarshalJSON reads the id's text from a JSON string. Null and {} leave the id as it was.
func (s *ShapeID) UnmarshalJSON(data []byte) error { return s.id.ReadJSON("ShapeID", data) }

// MarshalBinary returns the id's number as eight bytes, little-endian.
func (s ShapeID) MarshalBinary() ([]byte, error) { return s.id.Binary(), nil }

// UnmarshalBinary undoes [ShapeID.MarshalBinary].
func (s *ShapeID) UnmarshalBinary(data []byte) error { return s.id.ReadBinary("ShapeID", data) }

// Number returns the id as a number, which is 0 for the zero id.
func (j JointID) Number() uint64 { return j.id.Number() }

// JointIDOf returns the id that has a [JointID.Number]. One that names no joint is a stale id.
func JointIDOf(number uint64) JointID { return JointID{pool.IDOf(number)} }

// MarshalText returns the slot and the generation, such as "17:3", or "none".
func (j JointID) MarshalText() ([]byte, error) { return j.id.Text(), nil }

// UnmarshalText undoes [JointID.MarshalText].
func (j *JointID) UnmarshalText(text []byte) error { return j.id.ReadText("JointID", text) }

// UnmarshalJSON reads the id's text from a JSON string. Null and {} leave the id as it was.
func (j *JointID) UnmarshalJSON(data []byte) error { return j.id.ReadJSON("JointID", data) }

// MarshalBinary returns the id's number as eight bytes, little-endian.
func (j JointID) MarshalBinary() ([]byte, error) { return j.id.Binary(), nil }

// UnmarshalBinary undoes [JointID.MarshalBinary].
func (j *JointID) UnmarshalBinary(data []byte) error { return j.id.ReadBinary("JointID", data) }
