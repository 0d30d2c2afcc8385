package render3d

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render/render3d/internal/model"
	"github.com/retrace/retrace/render/render3d/internal/setup"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

// keptFrames is for how many resets, at least, a list keeps a model that it is not given.
const keptFrames = 256

// modelCache keeps the models of hulls, meshes and height fields by their digests. So a shape that a
// restore has made anew is not prepared again.
type modelCache struct {
	entries map[geom3d.Digest]*cacheEntry
	resets  int // since unused entries were last dropped

	// The entry that was last found spares a search for each shape of a heap.
	last       *cacheEntry
	lastDigest geom3d.Digest
}

type cacheEntry struct {
	prepared
	used bool // since unused entries were last dropped
}

// prepared is the model of a shape. It has one of these, or for an empty shape none.
type prepared struct {
	polyhedron *model.Polyhedron
	surface    *model.Surface
	chunk      *model.Chunk
}

func (c *modelCache) age() {
	c.resets++
	if c.resets < keptFrames {
		return
	}
	c.resets = 0
	c.last = nil
	for digest, entry := range c.entries {
		if !entry.used {
			delete(c.entries, digest)
		}
		entry.used = false
	}
}

// find returns a shape's model, and prepares it if it is not kept.
func (c *modelCache) find(digest geom3d.Digest, prepare func() prepared) prepared {
	if digest == (geom3d.Digest{}) {
		return prepared{}
	}
	if c.last != nil && digest == c.lastDigest {
		return c.last.prepared
	}
	if c.entries == nil {
		c.entries = map[geom3d.Digest]*cacheEntry{}
	}
	entry := c.entries[digest]
	if entry == nil {
		entry = &cacheEntry{prepared: prepare()}
		c.entries[digest] = entry
	}
	entry.used = true
	c.last = entry
	c.lastDigest = digest
	return entry.prepared
}

func (c *modelCache) setHull(it *setup.Item, h geom3d.Hull) (drawable bool) {
	it.Polyhedron = c.find(h.Digest(), func() prepared { return prepared{polyhedron: model.NewHull(h)} }).polyhedron
	if it.Polyhedron == nil {
		return false
	}
	it.Kind = setup.Polyhedron
	it.Size = space.Vec{X: 1, Y: 1, Z: 1}
	place(it, h.Offset(), h.Rotation())
	moveBy(it, it.Polyhedron.Center)
	return true
}

func (c *modelCache) setMesh(it *setup.Item, m geom3d.Mesh) (drawable bool) {
	it.Kind = setup.Surface
	it.Surface = c.find(m.Digest(), func() prepared { return prepared{surface: model.NewMesh(m)} }).surface
	place(it, m.Offset(), m.Rotation())
	return it.Surface != nil
}

func (c *modelCache) setHeightField(it *setup.Item, f geom3d.HeightField) (drawable bool) {
	it.Kind = setup.Surface
	it.Surface = c.find(f.Digest(), func() prepared { return prepared{surface: model.NewField(f)} }).surface
	place(it, f.Offset(), f.Rotation())
	return it.Surface != nil
}
