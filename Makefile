GO ?= go
GENERATOR := physics/internal/kernel/gen

FUZZTIME ?= 1m

.PHONY: help run build test race fuzz lint bench generate golden docs api screenshots

help: ## list these targets
	@sed -n 's/^\([a-z]*\):.*## /\1\t/p' Makefile | expand -t 10

run: ## open the testbed; ARGS="-scene platformer" passes flags
	$(GO) run ./cmd/testbed $(ARGS)

build: ## build both programs into bin/
	$(GO) build -o bin/ ./cmd/testbed ./cmd/retrace

# gotestsum ends with a list of the tests that were skipped, and why.
test: ## run the tests; those that need Xvfb, qemu, Node or Chromium skip without them
	$(GO) tool -modfile=tools.mod gotestsum --format-hide-empty-pkg $(TESTFLAGS) -- -timeout 15m ./...

race: ## run the tests of workers and readers under the race detector (needs a C compiler)
	$(GO) test -race -tags purego -run 'Workers|Goroutines|Groups' ./physics/...

fuzz: ## run every fuzz target, each for FUZZTIME (1m)
	@set -e; for package in $$($(GO) list ./...); do \
		dir=$$($(GO) list -f '{{.Dir}}' $$package); \
		for target in $$(cat "$$dir"/*_test.go 2>/dev/null | sed -n 's/^func \(Fuzz[A-Za-z0-9_]*\)(.*/\1/p'); do \
			echo "$$target in $$package"; \
			$(GO) test $$package -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x; \
		done; \
	done

lint: ## vet and lint all code (needs golangci-lint 2)
	$(GO) vet ./...
	$(GO) vet -tags purego ./physics/...
	golangci-lint run ./...
	cd $(GENERATOR) && $(GO) vet ./... && golangci-lint run ./...

bench: ## run the benchmarks; ARGS="-workers 2" passes flags
	$(GO) run ./cmd/retrace bench $(ARGS)

generate: ## rewrite the kernels from their equations
	$(GO) generate ./physics/internal/kernel

golden: ## rewrite the golden runs, once the solver revision or the format is raised
	$(GO) test ./physics -run '^TestGolden$$' -update

docs: ## rewrite the generated tables in docs/
	$(GO) test ./physics -run '^TestTheTablesOfTheFormats' -update

api: ## add new exported names to docs/api.txt; it refuses to drop or change any
	$(GO) test . -run '^TestTheExportedAPI' -update

screenshots: ## retake screenshots/ from the real window (needs Xvfb or a display)
	$(GO) run ./cmd/internal/screenshots
