package physics3d

import "github.com/retrace/retrace/physics/internal/core/pool"

// CharacterID names a character. The zero value names none.
type CharacterID struct{ id pool.ID }

// Index returns the character's slot, which is below Capacity.Characters, or −1 for none.
func (c CharacterID) Index() int { return c.id.Slot() }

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
