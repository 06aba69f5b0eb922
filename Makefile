# For OpenBench, which runs `make EXE=PATH`, with EVALFILE=PATH if the test names a network.
# Everyone else uses cargo. See docs/openbench.md.

EXE ?= rocada
CARGO_TARGET_DIR ?= target
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

# build/main.rs reads EVALFILE from the environment. Cargo decides what is out of date.
.PHONY: engine
engine:
	+$(if $(EVALFILE),EVALFILE="$$(realpath "$(EVALFILE)")" && export EVALFILE && )cargo build --release --locked --bin rocada
	cp "$(CARGO_TARGET_DIR)/release/rocada$(SUFFIX)" "$(EXE)$(SUFFIX)"
