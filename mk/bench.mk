# `make bench` runs each testbenches/bench/NAME.sh in turn, and `make bench-NAME` runs one.

BENCHES := $(patsubst testbenches/bench/%.sh,bench-%,$(sort $(wildcard testbenches/bench/*.sh)))

.PHONY: bench $(BENCHES)

# One at a time, as each needs the machine to itself.
bench: all
	$(MAKE) -j1 --keep-going --no-print-directory $(BENCHES)

$(BENCHES): bench-%: all
	@echo "== $*"
	@TACSIM=$(abspath $(PROGRAM)) testbenches/bench/$*.sh
