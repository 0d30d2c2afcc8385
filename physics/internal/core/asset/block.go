package asset

import (
	"fmt"
	"slices"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// Block is the table of the assets that a state uses. The state of an engine with assets embeds
// it, as [Assets], and has the capacity Geometries. Only the core writes to it.
type Block struct {
	// Geometries is in the rising order of its digests, so it follows from what is in use and not from history.
	Geometries schema.Table[InUse] `kind:"geometry" part:"bodies" rows:"Geometries"`
}

// Assets is the name to embed a [Block] by. A state also embeds the game's Block, and a struct
// cannot have two fields of one name.
type Assets = Block

// TableName is the name of the table that a block adds to a state. It is permanent.
const TableName = "Geometries"

// InUse is an asset that a state names.
type InUse struct {
	Digest Digest
	Users  int32 `range:"index"` // how many times the other tables name it; at least 1
	_      int32
}

// TableIndex returns the place of a block's table in a model, or -1 if the state embeds no block.
func TableIndex(m *schema.Model) int {
	return slices.IndexFunc(m.Tables, func(t schema.TableInfo) bool { return t.Name == TableName })
}

// CheckRows verifies that a block's rows name each asset once, in order, and that each has a user.
func CheckRows(rows []InUse) error {
	var last Digest // the zero digest, which names nothing, comes before all others
	for i, row := range rows {
		switch {
		case row.Digest.Compare(last) <= 0:
			return malformedRow(i, "its digest is zero, or does not come after the one before")
		case row.Users < 1:
			return malformedRow(i, "geometry %v has no user", row.Digest)
		}
		last = row.Digest
	}
	return nil
}

func malformedRow(row int, format string, args ...any) error {
	return fault.New(fault.ErrFormat, "%s[%d]: %s", TableName, row, fmt.Sprintf(format, args...))
}
