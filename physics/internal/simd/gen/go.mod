module github.com/retrace/retrace/physics/internal/simd/gen

go 1.26.0

replace github.com/retrace/retrace => ../../../..

exclude github.com/ebitengine/debugui v0.3.0

require (
	github.com/mmcloughlin/avo v0.6.0
	github.com/retrace/retrace v0.0.0
)

require (
	github.com/klauspost/cpuid/v2 v2.2.10 // indirect
	github.com/zeebo/xxh3 v1.1.0 // indirect
	golang.org/x/mod v0.43.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/tools v0.53.0 // indirect
)
