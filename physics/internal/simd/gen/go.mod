module github.com/retrace/retrace/physics/internal/simd/gen

go 1.26.0

replace github.com/retrace/retrace => ../../../..

exclude github.com/ebitengine/debugui v0.3.0

require (
	github.com/mmcloughlin/avo v0.6.0
	github.com/retrace/retrace v0.0.0
)

require (
	golang.org/x/mod v0.39.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/tools v0.49.0 // indirect
)
