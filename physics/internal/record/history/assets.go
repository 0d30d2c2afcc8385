package history

import (
	"slices"
	"sync"

	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/record/chunk"
)

// assets is the immutable data that a log's calls and keyframes name by digest. It belongs to no
// point, because the call that first used an asset may be taken back, or forgotten, while later ones still name it.
type assets struct {
	assetList  []*keptAsset // in the order of their first use
	byDigest   map[asset.Digest]*keptAsset
	assetBytes int64 // of memory
	// unsentAssetBytes is the canonical bytes that have been added since a Writer last took them.
	unsentAssetBytes int64
}

// keptAsset is one asset of a log.
type keptAsset struct {
	digest asset.Digest
	assetSource
	lastNamed ID   // the newest point whose calls or keyframe name it
	sent      bool // a Writer has written it
}

// assetSource is where an asset is: in memory, or in a chunk of a file. It never changes what
// it points to, so a copy may be read on any goroutine.
type assetSource struct {
	inMemory asset.Asset
	file     *file
	chunk    chunk.Chunk
}

// assetOverhead is about how many bytes a log takes to keep track of an asset.
const assetOverhead = 256

// memory returns the bytes that the source keeps alive.
func (s *assetSource) memory() int64 {
	if s.inMemory == nil {
		return 0
	}
	return s.inMemory.Memory()
}

// size returns the length of the canonical bytes.
func (s *assetSource) size() int64 {
	if s.inMemory == nil {
		return s.chunk.Size
	}
	return int64(len(s.inMemory.Bytes()))
}

// bytes returns the canonical bytes, to be read only. Those of a file have not been checked against their digest.
func (s *assetSource) bytes() ([]byte, error) {
	if s.inMemory == nil {
		return s.file.Inflate(s.chunk)
	}
	return s.inMemory.Bytes(), nil
}

// KeepAsset keeps an asset for as long as a point whose calls or keyframe name it. Pending
// calls are those of the point after the tip.
func (l *Log) KeepAsset(a asset.Asset, namedAt ID) {
	l.keepAsset(a.Digest(), assetSource{inMemory: a}, namedAt)
}

func (a *assets) keepAsset(d asset.Digest, source assetSource, namedAt ID) {
	if kept := a.byDigest[d]; kept != nil {
		kept.lastNamed = max(kept.lastNamed, namedAt)
		return
	}
	if a.byDigest == nil {
		a.byDigest = map[asset.Digest]*keptAsset{}
	}
	kept := &keptAsset{digest: d, assetSource: source, lastNamed: namedAt}
	a.byDigest[d] = kept
	a.assetList = append(a.assetList, kept)
	a.assetBytes += assetOverhead + source.memory()
	a.unsentAssetBytes += source.size()
}

// AssetMemory returns about how many of the log's bytes are assets.
func (l *Log) AssetMemory() int64 { return l.assetBytes }

// forgetAssets drops those that only points before a base name.
func (a *assets) forgetAssets(base ID) {
	a.assetList = slices.DeleteFunc(a.assetList, func(kept *keptAsset) bool {
		if kept.lastNamed >= base {
			return false
		}
		delete(a.byDigest, kept.digest)
		a.assetBytes -= assetOverhead + kept.memory()
		return true
	})
}

// unsentAssets returns those that no Writer has written. They are the last of the list.
func (a *assets) unsentAssets() []*keptAsset {
	first := len(a.assetList)
	for first > 0 && !a.assetList[first-1].sent {
		first--
	}
	return a.assetList[first:]
}

// discardSentAssets keeps only the digests of those that have been written, so that none is written again.
func (a *assets) discardSentAssets() {
	sent := a.assetList[:len(a.assetList)-len(a.unsentAssets())]
	for _, kept := range slices.Backward(sent) {
		if kept.assetSource == (assetSource{}) {
			break // and so were all before it
		}
		a.assetBytes -= kept.memory()
		kept.assetSource = assetSource{}
	}
}

// Load implements [asset.Library]. Any number of goroutines may call it while the log does not change.
func (l *Log) Load(d asset.Digest, maxMemory int64) (asset.Asset, error) {
	kept := l.byDigest[d]
	switch {
	case kept == nil:
		return nil, nil
	case kept.file == nil:
		return kept.inMemory, nil
	}
	return kept.file.assetCache.load(kept, maxMemory)
}

// assetCache has the assets that were last read from a file, so that its cursors share them, and a
// seek across the making of one does not read it each time.
type assetCache struct {
	read   asset.Reader
	budget int64

	lock     sync.Mutex
	byDigest map[asset.Digest]asset.Asset
	order    []asset.Digest // oldest first
	memory   int64
}

func (c *assetCache) load(kept *keptAsset, maxMemory int64) (asset.Asset, error) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if cached := c.byDigest[kept.digest]; cached != nil {
		return cached, nil
	}
	if err := asset.CheckMemory(kept.digest, kept.size(), maxMemory); err != nil {
		return nil, err
	}
	canonical, err := kept.bytes()
	if err != nil {
		return nil, err
	}
	a, err := c.read.Read(kept.digest, canonical, maxMemory)
	if err != nil {
		return nil, err
	}
	c.add(a)
	return a, nil
}

// add keeps an asset in place of the oldest, if the budget has room for it at all.
func (c *assetCache) add(a asset.Asset) {
	if a.Memory() > c.budget {
		return
	}
	c.memory += a.Memory()
	for c.memory > c.budget {
		c.memory -= c.byDigest[c.order[0]].Memory()
		delete(c.byDigest, c.order[0])
		c.order = c.order[1:]
	}
	c.byDigest[a.Digest()] = a
	c.order = append(c.order, a.Digest())
}
