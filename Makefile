# Needs only Go. Everything builds without cgo.
export CGO_ENABLED = 0

BINARY = bin/driftless$(shell go env GOEXE)

.PHONY: run build test lint bench fuzz art proofs

run: build
	$(BINARY) $(ARGS)

build:
	go build -o $(BINARY) ./cmd/game

test:
	go test ./...

lint:
	@unformatted=$$(gofmt -l .); if [ -n "$$unformatted" ]; then echo "gofmt would change: $$unformatted"; exit 1; fi
	go vet ./...
	go tool staticcheck ./...
