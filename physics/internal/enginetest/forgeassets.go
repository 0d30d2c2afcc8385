package enginetest

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
)

// A digest stops accidents only, as a checksum does: anyone can take that of a bad mesh. These
// functions make the bytes that reach an engine's reader of assets, and its audit.

// assetsSize returns how many bytes of a world's snapshot are its assets.
func assetsSize(w physics.AnyWorld) int {
	return snapshot.Cargo{Of: engine.CoreOf(w).PresentAssets()}.Size()
}

// AssetsOf returns copies of the canonical bytes of a world's assets, in the order of their rows.
func AssetsOf(w physics.AnyWorld) (all [][]byte) {
	for _, a := range engine.CoreOf(w).PresentAssets().All() {
		all = append(all, bytes.Clone(a.Bytes()))
	}
	return all
}

// tablesOf returns the snapshot of a world up to its assets.
func tablesOf(w physics.AnyWorld) []byte {
	return snapshot.Body(engine.CoreOf(w).BareSnapshotInto(nil))
}

// appendAsset frames the bytes of a row's asset as a snapshot does.
func appendAsset(body []byte, row int, canonical []byte) []byte {
	body = binary.LittleEndian.AppendUint32(body, uint32(row))
	body = binary.LittleEndian.AppendUint32(body, uint32(len(canonical)))
	body = append(body, canonical...)
	return append(body, make([]byte, snapshot.Align(len(body))-len(body))...)
}

// sealWithAssets completes the tables of a snapshot with the bytes of each row's asset. It leaves out the nil ones.
func sealWithAssets(tables []byte, assets [][]byte) []byte {
	body := slices.Clone(tables)
	for row, canonical := range assets {
		if canonical != nil {
			body = appendAsset(body, row, canonical)
		}
	}
	return snapshot.Seal(body)
}

// WithAssetReplaced returns a snapshot of the world in which some other bytes have taken the place of
// one row's asset. Their digest stands wherever its did, and the snapshot is in order and sealed.
func WithAssetReplaced(w physics.AnyWorld, row int, canonical []byte) []byte {
	core := engine.CoreOf(w)
	assets := AssetsOf(w)
	data := bytes.ReplaceAll(core.SnapshotInto(nil), storedDigestOf(assets[row]), storedDigestOf(canonical))
	assets[row] = canonical
	slices.SortFunc(assets, func(a, b []byte) int { return asset.DigestOf(a).Compare(asset.DigestOf(b)) })

	table := core.Spec.Snapshots.AssetTable
	stored := RowsIn(w, data)[table]
	rows := slices.SortedFunc(slices.Chunk(slices.Clone(stored), core.Spec.Model.Tables[table].Layout.Size), bytes.Compare)
	copy(stored, slices.Concat(rows...))
	return sealWithAssets(data[:len(tablesOf(w))], assets)
}

func storedDigestOf(canonical []byte) []byte { return asset.DigestOf(canonical).Append(nil) }

// changedCopies calls try with copies of some bytes that each have one byte changed. It tries all
// of the first, which hold the counts, and some hundreds of the rest.
func changedCopies(canonical []byte, try func(at int, changed []byte)) {
	const head = 256
	stride := max(len(canonical)/512, 1) | 1 // odd, so that it meets each byte of a word
	for at := range canonical {
		if at >= head && at%stride != 0 || at%byteStride() != 0 {
			continue
		}
		for _, flip := range []byte{0x01, 0x40, 0x80} {
			changed := slices.Clone(canonical)
			changed[at] ^= flip
			try(at, changed)
		}
	}
}
