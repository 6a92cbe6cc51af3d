# make          runs the bench under Verilator, and fails on any difference from the simulator
# make icarus   does the same under Icarus Verilog
# make lint     checks the RTL with all of Verilator's warnings
# make synth    synthesises it with Yosys, keeping the hierarchy, and writes build/synth.txt

# For the C++ that Verilator makes. -O0 builds fastest, and "-O2 -march=native" runs fastest.
OPTIMISE ?= -O1
VERILATOR ?= verilator

# Verilator's data-flow pass rebuilds a wide vector once for each element, which makes arrays far slower.
# Short functions in long files compile fastest.
VERILATOR_FLAGS ?= -fno-dfg --output-split-cfuncs 500 --output-split 300000

RTL   := $(shell sed 1d rtl.f)
BENCH := bench/bench.v bench/sizes.vh bench/lengths.vh bench/design.vh

.PHONY: verilator icarus lint synth clean
.DELETE_ON_ERROR:

verilator: build/Vbench
	$<

# Every path is relative, so CURDIR is hidden from Verilator, which would refuse one with a space.
build/Vbench: $(RTL) $(BENCH) bench/main.cpp
	$(VERILATOR) --cc --exe --Mdir build --top-module bench $(SIZE_FLAGS) -Ibench \
	    $(VERILATOR_FLAGS) $(RTL) bench/bench.v ../bench/main.cpp
	$(MAKE) -s -C build -f Vbench.mk CURDIR=. OPT_FAST='$(OPTIMISE)' OPT_GLOBAL='$(OPTIMISE)'
	touch $@

icarus: $(RTL) $(BENCH)
	mkdir -p build
	iverilog -g2005 -Ibench -s bench -o build/bench.vvp $(RTL) bench/bench.v
	vvp -n build/bench.vvp

lint:
	$(VERILATOR) --lint-only -Wall --top-module $(TOP) $(SIZE_FLAGS) $(VERILATOR_FLAGS) $(RTL)

synth:
	mkdir -p build
	yosys -q -p 'synth -top $(TOP); check -assert; tee -o build/synth.txt stat' $(RTL)

clean:
	rm -rf build
