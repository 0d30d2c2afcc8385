package enginetest_test

import (
	"bytes"

	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/fault"
)

// dents is the toy engine's asset: how far sideways each bounce of a sphere sends it, in turn.
// Its canonical bytes are the magic, and then a byte below 128 for each bounce.
type dents struct {
	digest    asset.Digest
	canonical []byte
	kicks     []float32 // m/s
}

const dentsMagic = "DENT"

func (d *dents) Digest() asset.Digest { return d.digest }
func (d *dents) Bytes() []byte        { return d.canonical }
func (d *dents) Memory() int64        { return dentsMemory(d.canonical) }

func dentsMemory(canonical []byte) int64 { return 5 * int64(len(canonical)) }

func readDents(canonical []byte, maxMemory int64) (asset.Asset, error) {
	depths, hasMagic := bytes.CutPrefix(canonical, []byte(dentsMagic))
	if !hasMagic || len(depths) == 0 {
		return nil, fault.New(fault.ErrFormat, "the bytes are not dents")
	}
	if need := dentsMemory(canonical); need > maxMemory {
		return nil, fault.New(fault.ErrCapacity, "the dents need %d bytes", need)
	}
	d := &dents{digest: asset.DigestOf(canonical), canonical: bytes.Clone(canonical), kicks: make([]float32, len(depths))}
	for i, depth := range depths {
		if depth >= 128 {
			return nil, fault.New(fault.ErrLimit, "dent %d is too deep", i)
		}
		d.kicks[i] = float32(int(depth)-64) / 64
	}
	return d, nil
}

// newDents returns the same dents for the same seed and count.
func newDents(seed, count int) asset.Asset {
	canonical := []byte(dentsMagic)
	for i := range count {
		canonical = append(canonical, byte(seed>>(i%4*7)+i*i)%128)
	}
	d, _ := readDents(canonical, asset.NoLimit) // they are sound
	return d
}

func digestOf(a asset.Asset) asset.Digest {
	if a == nil {
		return asset.Digest{}
	}
	return a.Digest()
}
