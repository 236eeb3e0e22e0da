GO ?= go
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
LDFLAGS = -X bottune/internal/cli.release=$(VERSION)
TARGETS = linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64
BINDIR = $(or $(shell $(GO) env GOBIN),$(shell $(GO) env GOPATH)/bin)

export CGO_ENABLED = 0

.PHONY: build install test test-long test-windows lint lint-scripts bench fuzz docs dist clean

build:
	$(GO) build -ldflags '$(LDFLAGS)' -o . ./cmd/tune

install:
	$(GO) install -ldflags '$(LDFLAGS)' ./cmd/tune
	@echo "Installed $(BINDIR)/tune"

# The tests whose names start with TestLong are long simulations, or compile programs in other languages.
test:
	$(GO) test -timeout 20m -skip '^TestLong' ./...

test-long:
	$(GO) test -timeout 20m -run '^TestLong' ./...

# The main flows on the Windows build, under wine.
test-windows:
	GO='$(GO)' scripts/test-windows.sh

lint:
	@unformatted=$$(gofmt -l bots cmaes cmd engine experiments internal tuner weights); \
		test -z "$$unformatted" || { echo "gofmt would change: $$unformatted"; exit 1; }
	$(GO) build ./...
	$(GO) vet ./...
	$(GO) tool -modfile=tools.mod staticcheck ./...

lint-scripts:
	npx --yes -p typescript@7 tsc --allowJs --checkJs --noEmit --strict --target es2022 internal/report/assets/*.js internal/report/page/*.js internal/report/*/assets/*.js

# One package at a time, as the figures need a quiet machine.
bench:
	$(GO) test -p 1 -timeout 1h -run '^$$' -bench . -benchmem ./...

FUZZTIME ?= 1m
fuzz:
	@grep -r --include '*_test.go' -o '^func Fuzz[A-Za-z]*' . | while IFS=: read -r file func; do \
		$(GO) test -run '^$$' -fuzz "^$${func#func }$$" -fuzztime $(FUZZTIME) $$(dirname $$file) || exit 1; done

# Rewrites the docs' tables of weights from their declarations.
docs:
	$(GO) test ./internal/builtin -run TestDocsListTheWeights -update

include experiments/weights.mk

dist: $(TARGETS:%=dist-%)

dist-%: NAME = bottune-$(VERSION)-$*
dist-%: TARGET = GOOS=$(word 1,$(subst -, ,$*)) GOARCH=$(word 2,$(subst -, ,$*))
dist-%:
	rm -rf dist/$(NAME) && mkdir -p dist/$(NAME)
	$(TARGET) $(GO) build -trimpath -ldflags '-s -w $(LDFLAGS)' -o dist/$(NAME)/ ./cmd/tune
	$(TARGET) GO='$(GO)' scripts/notices.sh ./cmd/tune >dist/$(NAME)/THIRD_PARTY_NOTICES.txt
	cp -R README.md CHANGELOG.md docs dist/$(NAME)
	$(if $(findstring windows,$*),cd dist && zip -qr $(NAME).zip $(NAME),tar -C dist -czf dist/$(NAME).tar.gz $(NAME))
	rm -r dist/$(NAME)

clean:
	rm -rf tune tune.exe dist
