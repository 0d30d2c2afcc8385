// Package mesh holds triangle meshes and height fields, and finds their triangles. It knows nothing of
// the engine, so that package geom3d can use it.
package mesh

// Vec converts to a geom3d.Vec at no cost.
type Vec struct{ X, Y, Z float32 }

// Box is a box along the axes, in a surface's own frame.
type Box struct{ Min, Max Vec }

// Triangle is one triangle of a surface. Its front is where its vertices run counter-clockwise.
type Triangle struct {
	Index    int32 // its number in the game's own data
	Vertices [3]Vec
	Normal   Vec // of unit length, to the front
	// VertexIDs are equal for the corners of two triangles that are at one place.
	VertexIDs [3]uint32
	// ActiveEdges has bit i set if the edge from vertex i to the next can be struck: it is the rim of the
	// surface, or a ridge. An edge in a flat or a hollow part is not active.
	ActiveEdges uint8
	Material    uint8
}

// Material is what some triangles are made of.
type Material struct{ Friction, Restitution float32 }

// Surface is a mesh or a height field. It never changes, and its methods allocate nothing.
type Surface struct {
	Bounds Box
	// Materials is by a triangle's Material. Without any, the triangles are made of what their shape is.
	Materials []Material
}
