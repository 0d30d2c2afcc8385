package engine

import (
	"fmt"
	"unsafe"

	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
)

// assets is the immutable data of a world. It stays zero in an engine that has none.
type assets struct {
	present asset.Set
	// maxMemory is the most that the assets in use may take once bytes have added to them. It rises with
	// what the game's own calls put in use, so that each of the world's snapshots still restores.
	maxMemory int64
	// lender has assets that need not be read again: those of the other world, while a tape is replayed.
	lender *asset.Set

	// The rest lasts only while a call runs.
	supply   supply
	ofCall   asset.Asset   // that the call's digest names
	isNew    bool          // the world did not have that before the call
	released []asset.Asset // that the call has taken the last user of
	// staged is the assets of the state that a restore brings, and then of the one that it has replaced.
	staged asset.Set
}

// supply is where a call gets the assets that the world does not have. The zero value has none.
type supply struct {
	given     asset.Asset // by the game
	canonical []byte      // from a tape
	library   asset.Library
	// partial says that a restore's snapshot may leave out what the world or the library has.
	partial bool
}

// assetRowMemory is what a world reserves for each row of its block: an entry in each of two sets, a
// count for the audit, and a place among the released.
const assetRowMemory = 2*asset.EntrySize + 8 + int64(unsafe.Sizeof(asset.Asset(nil)))

func (c *Core) initAssets() {
	table := c.assetTableOf(c.Simulation.Stores())
	capacity := cap(table.Rows)
	c.assets = assets{
		present:   asset.NewSet(table),
		staged:    asset.NewStagingSet(capacity),
		released:  make([]asset.Asset, 0, capacity),
		maxMemory: asset.NoLimit,
	}
}

func (c *Core) assetTableOf(stores *schema.Stores) *schema.Table[asset.InUse] {
	return stores.At(c.Spec.Snapshots.AssetTable).(*schema.Table[asset.InUse])
}

// endCall lets go of all that only the running call kept alive.
func (a *assets) endCall() {
	a.supply = supply{}
	a.ofCall = nil
	a.isNew = false
	clear(a.released)
	a.released = a.released[:0]
	a.staged.Clear()
}

// WithAsset declares that the call's struct has one [asset.Digest], at any depth. The call is refused
// unless that is zero, names an asset in use, or comes with its asset.
func WithAsset() Option {
	return func(k *Kind) {
		offsets := k.Layout.DigestOffsets()
		if len(offsets) != 1 {
			panic(fmt.Sprintf("engine: call %s has %d digests, not one", k.Name, len(offsets)))
		}
		k.HasAsset = true
		k.digestAt = offsets[0]
	}
}

// DoWithAsset makes a call whose digest is that of an asset. The asset may be nil if the digest is zero or in use.
func (call Call[S, A]) DoWithAsset(s S, args A, a asset.Asset) error {
	c := s.Base()
	*argsOf[A](c) = args
	return c.doWithAsset(call.Kind, a)
}

func (c *Core) doWithAsset(k *Kind, a asset.Asset) error {
	if !k.HasAsset {
		panic(fmt.Sprintf("engine: call %s is not declared WithAsset", k.Name))
	}
	return c.Refuse(k.Name, c.run(k, nil, supply{given: a}))
}

// DigestIn returns the digest among the stored arguments of a call, or zero if the kind has no asset.
func (k *Kind) DigestIn(body []byte) asset.Digest {
	if !k.HasAsset {
		return asset.Digest{}
	}
	return asset.StoredDigest(body[k.digestAt:])
}

// findCallAsset finds the asset that the running call names, before the call is checked.
func (c *Core) findCallAsset(k *Kind) error {
	a := &c.assets
	d := schema.RecordsOf[asset.Digest](c.argBytes(k)[k.digestAt:])[0]
	inUse := a.present.Find(d)
	var err error
	switch given := a.supply.given; {
	case d.IsZero() && a.supply.canonical != nil:
		return errUnnamedAsset
	case d.IsZero():
		return nil
	case given != nil && given.Digest() != d:
		return fault.New(fault.ErrInvalid, "it names geometry %v, and is given %v", d, given.Digest())
	case inUse != nil && a.supply.canonical == nil:
		a.ofCall = inUse
	case inUse != nil:
		a.ofCall = inUse
		err = asset.CheckBytes(inUse, a.supply.canonical)
	case given != nil:
		a.ofCall = given
	default:
		a.ofCall, err = c.obtainAsset(d, a.supply.canonical, a.maxMemory-a.present.Memory())
	}
	a.isNew = inUse == nil
	return err
}

var errUnnamedAsset = fault.New(fault.ErrFormat, "it comes with the bytes of a geometry, and names none")

// obtainAsset returns the asset that untrusted bytes name, if it fits the memory that is left. Canonical is
// what they hold of it, or nil. It is read only if no copy is at hand.
func (c *Core) obtainAsset(d asset.Digest, canonical []byte, left int64) (found asset.Asset, err error) {
	a := &c.assets
	found = a.present.Find(d)
	if found == nil && canonical != nil && a.lender != nil {
		found = a.lender.Find(d)
	}
	switch {
	case found != nil && canonical != nil:
		err = asset.CheckBytes(found, canonical)
	case canonical != nil:
		return asset.Reader(c.Spec.ReadAsset).Read(d, canonical, max(left, 0))
	case found == nil && a.supply.library != nil:
		found, err = a.supply.library.Load(d, max(left, 0))
	}
	switch {
	case err != nil:
		return nil, err
	case found == nil:
		return nil, fault.New(fault.ErrInvalid, "geometry %v is not in use, and its bytes are missing", d)
	}
	return found, asset.CheckMemory(d, found.Memory(), left)
}

// stageAssets finds the asset for each row of a block that a restore has read.
func (c *Core) stageAssets(stores *schema.Stores, carried snapshot.Carried) error {
	a := &c.assets
	table := c.assetTableOf(stores)
	if err := asset.CheckRows(table.Rows); err != nil {
		return err
	}
	a.staged.Stage(table)
	for row := range table.Rows {
		found, err := c.obtainAsset(table.Rows[row].Digest, carried.Take(row), a.maxMemory-a.staged.Memory())
		if err != nil {
			return damageAt(fmt.Sprintf("%s[%d]", asset.TableName, row), err)
		}
		a.staged.Append(found)
	}
	return nil
}

// Asset returns the asset with a digest, or nil for the zero digest and for one that the world lacks. While a call
// runs, the world also has that call's asset and those that it has released. While a restore runs, it has
// the assets of both states. Any number of readers may call it at once.
func (c *Core) Asset(d asset.Digest) asset.Asset {
	a := &c.assets
	if d.IsZero() {
		return nil
	}
	if found := a.present.Find(d); found != nil {
		return found
	}
	if a.ofCall != nil && a.ofCall.Digest() == d {
		return a.ofCall
	}
	for _, released := range a.released {
		if released.Digest() == d {
			return released
		}
	}
	return a.staged.Find(d)
}

// FindAsset is [Core.Asset] for a check. It refuses a digest that is neither zero nor known.
func (c *Core) FindAsset(d asset.Digest) (asset.Asset, error) {
	found := c.Asset(d)
	if found == nil && !d.IsZero() {
		return nil, fault.New(fault.ErrInvalid, "geometry %v is not in use", d)
	}
	return found, nil
}

// CheckAssetRoom refuses a call that would put one asset too many in use. Releasing is the one that
// the same call gives up. Either digest may be zero.
func (c *Core) CheckAssetRoom(adding, releasing asset.Digest) error {
	return c.assets.present.CheckRoom(adding, releasing)
}

// UseAsset counts one more user of an asset, in an apply whose check has found it and room for it. A call
// that swaps one for another releases first. It does nothing for the zero digest.
func (c *Core) UseAsset(d asset.Digest) {
	if d.IsZero() {
		return
	}
	a := &c.assets
	a.present.Use(c.Asset(d))
	if a.supply.given != nil {
		a.maxMemory = max(a.maxMemory, min(memoryToReadAgain(a.present.Memory()), asset.NoLimit))
	}
}

// memoryToReadAgain returns a limit under which assets of some size can be read. A reader counts its
// working memory too, which for a mesh is several times what it keeps.
func memoryToReadAgain(kept int64) int64 { return 8*kept + 1<<20 }

// ReleaseAsset undoes [Core.UseAsset]. It does nothing for the zero digest.
func (c *Core) ReleaseAsset(d asset.Digest) {
	if d.IsZero() {
		return
	}
	a := &c.assets
	unused := a.present.Release(d)
	if unused != nil {
		a.released = append(a.released, unused)
	}
}

// CallAsset returns the asset that the running call names, or nil. It is for listeners.
func (c *Core) CallAsset() asset.Asset { return c.assets.ofCall }

// newAssetBytes returns what a tape must hold for the running call: the bytes of its asset if the world lacked that.
func (c *Core) newAssetBytes() []byte {
	if !c.assets.isNew {
		return nil
	}
	return c.assets.ofCall.Bytes()
}

// PresentAssets returns the assets of the present state, to be read only.
func (c *Core) PresentAssets() *asset.Set { return &c.assets.present }

// StagedAssets returns the assets of the staged state, for [Simulation.CheckStaged].
func (c *Core) StagedAssets() *asset.Set { return &c.assets.staged }
