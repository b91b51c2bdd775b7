# Property tests draw the same cases on every run.
export RAPID_SEED ?= 1

PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
FUZZTIME ?= 1m
DIR ?= content

.PHONY: site test race lint generate fuzz bench dist

site: ## Build the sample catalogue into public/.
	go run ./cmd/skillmanac build content -o public

test: ## Run the tests. Those that lack an outside program are skipped, except in CI.
	go test -timeout 30m ./...

race: ## Run them under the race detector.
	go test -race -timeout 60m ./...

lint: ## Run the linter and the type checkers. tsc comes from: npm ci --prefix .ci
	go vet ./...
	go tool -modfile=.ci/tools.mod golangci-lint run
	.ci/node_modules/.bin/tsc --project assets

generate: ## Rewrite the files that are made from the code.
	go test ./build/lint ./cmd/skillmanac -run 'Generated|Reference|SameWorkflow' -update

fuzz: ## Run each fuzz target for FUZZTIME.
	@for package in $$(go list ./...); do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) $$package || exit 1; \
		done; \
	done

bench: ## Time skillmanac beside Hugo and Pagefind on the folders in DIR.
	go build -o bin/skillmanac ./cmd/skillmanac
	go run ./cmd/bench --program bin/skillmanac $(BENCHFLAGS) $(DIR)

# init writes the source's address into workflows. A remote's user and password stay out of the program.
dist: SOURCE = $(shell git remote get-url origin 2>/dev/null | sed 's|//[^/]*@|//|' | grep -E '^(https?://|ssh://|[A-Za-z0-9]+@)[A-Za-z0-9._:/~-]+$$')
dist: ## Build a static binary for each platform into dist/, with checksums.
	rm -rf dist
	for platform in $(PLATFORMS); do \
		export GOOS=$${platform%/*} GOARCH=$${platform#*/}; \
		CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.builtFrom=$(SOURCE) -X main.builtAt=$$(git rev-parse HEAD)" \
			-o dist/skillmanac-$$GOOS-$$GOARCH$$(go env GOEXE) ./cmd/skillmanac || exit 1; \
	done
	cd dist && $$(command -v sha256sum || echo shasum -a 256) skillmanac-* > SHA256SUMS
