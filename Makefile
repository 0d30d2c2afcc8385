GO ?= go
GENERATOR := physics/internal/kernel/gen

.PHONY: help run build test race lint bench generate golden

help: ## list these targets
	@sed -n 's/^\([a-z]*\):.*## /\1\t/p' Makefile | expand -t 10

run: ## open the testbed; ARGS="-scene platformer" passes flags
	$(GO) run ./cmd/testbed $(ARGS)

build: ## build both programs into bin/
	$(GO) build -o bin/ ./cmd/testbed ./cmd/retrace

# gotestsum ends with a list of the tests that were skipped, and why.
test: ## run the tests; those that need Xvfb or qemu skip without them
	$(GO) tool -modfile=tools.mod gotestsum --format-hide-empty-pkg $(TESTFLAGS) -- -timeout 15m ./...

race: ## run the tests of workers and readers under the race detector (needs a C compiler)
	$(GO) test -race -tags purego -run 'Workers|Goroutines|Groups' ./physics/...

lint: ## vet and lint all code (needs golangci-lint 2)
	$(GO) vet ./...
	$(GO) vet -tags purego ./physics/...
	golangci-lint run ./...
	cd $(GENERATOR) && $(GO) vet ./... && golangci-lint run ./...

bench: ## run the benchmarks; ARGS="-workers 2" passes flags
	$(GO) run ./cmd/retrace bench $(ARGS)

generate: ## rewrite the kernels from their equations
	$(GO) generate ./physics/internal/kernel

golden: ## rewrite the golden hashes, after a meant change of results or layout
	$(GO) test ./physics -run '^TestGolden$$' -update
