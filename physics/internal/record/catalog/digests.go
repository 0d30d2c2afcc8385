package catalog

import (
	"github.com/retrace/retrace/physics/internal/core/asset"
)

// These functions find the assets that a file's calls and keyframes name. They go by the file's own
// layouts, so they serve a run of any release.

// AppendDigests appends the digests among the arguments of a call. A body that is too short has none.
func (c *Call) AppendDigests(dst []asset.Digest, body []byte) []asset.Digest {
	if len(body) < c.Args.Size {
		return dst
	}
	for _, at := range c.digestOffsets {
		dst = append(dst, asset.StoredDigest(body[at:]))
	}
	return dst
}

// AppendKeyframeDigests appends the digests of the assets that a keyframe has in use.
func (c *Catalog) AppendKeyframeDigests(dst []asset.Digest, keyframe []byte) ([]asset.Digest, error) {
	if err := c.checkHeader(keyframe); err != nil {
		return dst, err
	}
	tables, err := c.split(keyframe)
	inUse, found := tables[asset.TableName]
	if !found {
		return dst, err
	}
	for _, at := range inUse.layout.DigestOffsets() {
		for row := range inUse.count {
			dst = append(dst, asset.StoredDigest(inUse.rows[row*inUse.layout.Size+at:]))
		}
	}
	return dst, nil
}
