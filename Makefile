GO ?= go
GENERATOR := physics/internal/simd/gen
CHECKS := ./cmd/internal/checks
# The packages of all the modules in go.work.
PACKAGES := ./... ./webrtc/... ./examples/sumo/...

FUZZTIME ?= 1m

# The testbed uses GTK's file dialog where it can be built, and its own everywhere else.
TAGS ?= $(shell pkg-config --exists gtk+-3.0 2>/dev/null && echo gtk)
# The tag debugui gives its play view the floating panel.
ALL_TAGS := $(strip debugui $(TAGS))

# Compiling is most of what the checks cost. These targets share one set of flags, so that each finds
# what the others have built in the cache, and so do the go commands that tests start. No debugger
# reads their programs, and tracebacks and call sites need no DWARF.
run test test-packages race lint: export GOFLAGS := $(strip $(shell $(GO) env GOFLAGS) -gcflags=all=-dwarf=false -ldflags=-w)
test test-packages race lint: export GOGC ?= 400

# The packages of the engine with files that the usual build leaves out, which are those of the kernels.
VARYING = $(shell $(GO) list -f '{{if or .IgnoredGoFiles .IgnoredOtherFiles}}{{.ImportPath}}{{end}}' ./physics/...)

# The tests in which goroutines share a world or a file, and the folders that have any.
SHARING := Workers|Goroutines|Groups
SHARING_FOLDERS = $(sort $(dir $(shell grep -rlE '^func Test[A-Za-z0-9]*($(SHARING)|TheContract)' ./physics ./render)))

.PHONY: help run build install dist web signal test test-packages race fuzz lint bench generate golden layouts api screenshots

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-15s%s\n", $$1, $$2 }' Makefile

run: ## open the testbed; ARGS="-scene platformer" passes flags
	$(GO) run -tags "$(ALL_TAGS)" ./cmd/testbed $(ARGS)

build: ## build both programs into bin/
	$(GO) build -tags "$(ALL_TAGS)" -o bin/ ./cmd/testbed ./cmd/retrace

install: ## install both programs where go install puts them; GOBIN=DIR chooses
	$(GO) install -tags "$(ALL_TAGS)" ./cmd/testbed ./cmd/retrace
	@$(GO) list -f 'installed {{.Target}}' ./cmd/testbed ./cmd/retrace

dist: ## build archives for Linux, Windows and macOS into dist/; ARGS="-only linux/amd64" builds one
	$(GO) run ./cmd/internal/dist $(ARGS)

web: ## build the testbed for a browser, and serve it on loopback; ARGS="-port 0" passes flags
	$(GO) run ./cmd/internal/web $(ARGS)

signal: ## start the server that joins players by room code, on loopback; ARGS="-help" lists its flags
	$(GO) run ./webrtc/cmd/retrace-signal $(ARGS)

# gotestsum ends with a list of the tests that were skipped, and why. tools.mod cannot be used
# in a workspace, and the tests cannot be built outside it, so it is built first and then run.
# Vetting is left to make lint. Results are not cached, since some tests read files that the cache does not see.
test: ## run the tests; FULL=1 takes larger samples and adds other processors; what lacks Xvfb, qemu, Node or Chromium skips
	GOWORK=off $(GO) build -modfile=tools.mod -o bin/tools/ gotest.tools/gotestsum
	bin/tools/gotestsum --format-hide-empty-pkg $(TESTFLAGS) -- -count=1 -vet=off -tags debugui -timeout 35m $(if $(FULL),,-short) $(PACKAGES)

test-packages: ## test an archive, installs from a clone and at the tag, and the library from another module (needs git and tar)
	$(GO) test -vet=off -tags packages -count=1 -timeout 30m -run '^TestPackaged' $(CHECKS)

race: ## run the tests of workers and readers under the race detector (needs a C compiler)
	$(GO) test -vet=off -race -tags purego -run '$(SHARING)|TheContract/($(SHARING))' $(SHARING_FOLDERS)
	$(GO) test -vet=off -race -tags purego -run 'UDP|Junk|OpenPlace' ./physics/rollback
	$(GO) test -vet=off -race ./webrtc/...

fuzz: ## run every fuzz target, each for FUZZTIME (1m)
	@set -e; for package in $$($(GO) list $(PACKAGES)); do \
		dir=$$($(GO) list -f '{{.Dir}}' $$package); \
		for target in $$(cat "$$dir"/*_test.go 2>/dev/null | sed -n 's/^func \(Fuzz[A-Za-z0-9_]*\)(.*/\1/p'); do \
			echo "$$target in $$package"; \
			$(GO) test $$package -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x; \
		done; \
	done

lint: ## vet and lint all code (needs golangci-lint 2)
	$(GO) vet $(PACKAGES)
	$(GO) vet -tags purego $(VARYING)
	GOARCH=arm64 $(GO) vet $(VARYING)
	GOOS=js GOARCH=wasm $(GO) vet -tags debugui ./testbed ./webrtc ./examples/sumo
	GOOS=windows $(GO) vet ./testbed/system
	golangci-lint run --build-tags "packages,debugui,$(TAGS)" $(PACKAGES)
	cd $(GENERATOR) && export GOWORK=off && $(GO) vet ./... && golangci-lint run ./...

bench: ## run the benchmarks; ARGS="-workers 2" passes flags
	$(GO) run ./cmd/retrace bench $(ARGS)

generate: ## rewrite the kernels from their equations
	GOWORK=off $(GO) run -C $(GENERATOR) -tags purego .

golden: layouts ## rewrite the golden runs, once the solver revision or the format is raised
	$(GO) test ./physics ./physics/physics3d -run '^TestGolden$$' -update

layouts: ## rewrite the pinned sizes and offsets and the tables in docs/, after a change of a stored field or a call
	rm -f physics/internal/dim2/state/sizes_gen.go physics/internal/dim3/state/sizes_gen.go
	$(GO) test ./physics ./physics/physics3d -run '^TestTheLayouts' -update

api: ## add new exported names to docs/api.txt; it refuses to drop or change any
	$(GO) test $(CHECKS) -run '^TestTheExportedAPI' -update

screenshots: ## retake screenshots/ from the real window (needs Xvfb and xdotool)
	$(GO) run ./cmd/internal/screenshots
