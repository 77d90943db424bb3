# Where TENFOLD_DATA is unset, corpora beside the checkout are used.
ifeq ($(origin TENFOLD_DATA),undefined)
ifneq ($(wildcard ../shared/data),)
export TENFOLD_DATA := $(abspath ../shared/data)
endif
endif
export CGO_ENABLED := 0

# Without the commit stamped in, a commit that changes no code keeps finished jobs valid.
BUILD := go build -trimpath -buildvcs=false

.PHONY: build reproduce data test lint bench clean

build:
	$(BUILD) -o bin/tenfold ./runner/cmd/tenfold

reproduce: build
	bin/tenfold reproduce

data: build
	bin/tenfold data fetch

test:
	go test -timeout 15m ./...

lint:
	scripts/lint.sh

bench: build
	scripts/bench/run.sh $(ONLY)

clean:
	rm -rf bin dist results/synthetic
