package physics

import "github.com/retrace/retrace/physics/internal/core/pool"

// This file gives every kind of id the same forms outside a world: a number, text and bytes.

// Number returns the id as a number, which is the same on every machine and 0 for the zero id.
// It fits a UserData field or the key of an effect. [BodyIDOf] gives the id back.
func (b BodyID) Number() uint64 { return b.id.Number() }

// BodyIDOf returns the id that has a [BodyID.Number]. Any number is safe: one that names no body
// of a world is a stale id there, whose Index may be past the world's capacity.
func BodyIDOf(number uint64) BodyID { return BodyID{pool.IDOf(number)} }

// MarshalText returns the slot and the generation, such as "17:3", or "none" for the zero id.
// That is also the id's form in JSON, as a value and as the key of a map.
//
// A struct that embeds an id takes over this method, and is then written as the id alone.
// So give the field a name.
func (b BodyID) MarshalText() ([]byte, error) { return b.id.Text(), nil }

// UnmarshalText undoes [BodyID.MarshalText]. Other text is an [ErrFormat], and leaves the id as it was.
func (b *BodyID) UnmarshalText(text []byte) error { return b.id.ReadText("BodyID", text) }

// UnmarshalJSON reads the id's text from a JSON string. It also accepts null, and the {} that
// release 0.1 wrote for every id. Both leave the id as it was.
func (b *BodyID) UnmarshalJSON(data []byte) error { return b.id.ReadJSON("BodyID", data) }

// MarshalBinary returns the id's number as eight bytes, little-endian. Package gob uses it.
func (b BodyID) MarshalBinary() ([]byte, error) { return b.id.Binary(), nil }

// UnmarshalBinary undoes [BodyID.MarshalBinary]. Another length is an [ErrFormat].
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
func (c ChainID) Number() uint64 { return c.id.Number() }

// ChainIDOf returns the id that has a [ChainID.Number]. One that names no chain is a stale id.
func ChainIDOf(number uint64) ChainID { return ChainID{pool.IDOf(number)} }

// MarshalText returns the slot and the generation, such as "17:3", or "none".
func (c ChainID) MarshalText() ([]byte, error) { return c.id.Text(), nil }

// UnmarshalText undoes [ChainID.MarshalText].
func (c *ChainID) UnmarshalText(text []byte) error { return c.id.ReadText("ChainID", text) }

// UnmarshalJSON reads the id's text from a JSON string. Null and {} leave the id as it was.
func (c *ChainID) UnmarshalJSON(data []byte) error { return c.id.ReadJSON("ChainID", data) }

// MarshalBinary returns the id's number as eight bytes, little-endian.
func (c ChainID) MarshalBinary() ([]byte, error) { return c.id.Binary(), nil }

// UnmarshalBinary undoes [ChainID.MarshalBinary].
func (c *ChainID) UnmarshalBinary(data []byte) error { return c.id.ReadBinary("ChainID", data) }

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

// Number returns the id as a number, which is 0 for the zero id.
func (c CharacterID) Number() uint64 { return c.id.Number() }

// CharacterIDOf returns the id that has a [CharacterID.Number]. One that names no character is a stale id.
func CharacterIDOf(number uint64) CharacterID { return CharacterID{pool.IDOf(number)} }

// MarshalText returns the slot and the generation, such as "17:3", or "none".
func (c CharacterID) MarshalText() ([]byte, error) { return c.id.Text(), nil }

// UnmarshalText undoes [CharacterID.MarshalText].
func (c *CharacterID) UnmarshalText(text []byte) error { return c.id.ReadText("CharacterID", text) }

// UnmarshalJSON reads the id's text from a JSON string. Null and {} leave the id as it was.
func (c *CharacterID) UnmarshalJSON(data []byte) error { return c.id.ReadJSON("CharacterID", data) }

// MarshalBinary returns the id's number as eight bytes, little-endian.
func (c CharacterID) MarshalBinary() ([]byte, error) { return c.id.Binary(), nil }

// UnmarshalBinary undoes [CharacterID.MarshalBinary].
func (c *CharacterID) UnmarshalBinary(data []byte) error { return c.id.ReadBinary("CharacterID", data) }

// Number returns the id as a number, which is 0 for the zero id.
func (p ParticleID) Number() uint64 { return p.id.Number() }

// ParticleIDOf returns the id that has a [ParticleID.Number]. One that names no particle is a stale id.
func ParticleIDOf(number uint64) ParticleID { return ParticleID{pool.IDOf(number)} }

// MarshalText returns the slot and the generation, such as "17:3", or "none".
func (p ParticleID) MarshalText() ([]byte, error) { return p.id.Text(), nil }

// UnmarshalText undoes [ParticleID.MarshalText].
func (p *ParticleID) UnmarshalText(text []byte) error { return p.id.ReadText("ParticleID", text) }

// UnmarshalJSON reads the id's text from a JSON string. Null and {} leave the id as it was.
func (p *ParticleID) UnmarshalJSON(data []byte) error { return p.id.ReadJSON("ParticleID", data) }

// MarshalBinary returns the id's number as eight bytes, little-endian.
func (p ParticleID) MarshalBinary() ([]byte, error) { return p.id.Binary(), nil }

// UnmarshalBinary undoes [ParticleID.MarshalBinary].
func (p *ParticleID) UnmarshalBinary(data []byte) error { return p.id.ReadBinary("ParticleID", data) }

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
