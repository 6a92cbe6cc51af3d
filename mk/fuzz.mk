# Each testbenches/fuzz/NAME.c is a libFuzzer harness, with first inputs in testbenches/fuzz/seeds/NAME if it
# has any. `make fuzz` runs each for FUZZ_SECONDS under ASan and UBSan, and `make fuzz-NAME` runs one.
# The corpus and any input that fails are kept in build/fuzz/NAME.

FUZZ_SECONDS ?= 120
FUZZERS      := $(addprefix fuzz-,$(basename $(notdir $(wildcard testbenches/fuzz/*.c))))
FUZZ_BUILD   := $(BUILD)/fuzz

.PHONY: fuzz fuzz-harnesses $(FUZZERS)

fuzz: $(FUZZERS)

fuzz-harnesses:
	$(MAKE) BUILD=$(FUZZ_BUILD) CC=clang CFLAGS='-O1 -g' SANITIZE='$(SANITIZERS) -fsanitize=fuzzer-no-link' \
	    $(FUZZERS:fuzz-%=$(FUZZ_BUILD)/testbenches/fuzz/%.fuzzer)

$(FUZZERS): fuzz-%: fuzz-harnesses
	mkdir -p $(FUZZ_BUILD)/$*/corpus
	cd $(FUZZ_BUILD)/$* && G_SLICE=always-malloc ../testbenches/fuzz/$*.fuzzer -max_total_time=$(FUZZ_SECONDS) \
	    -timeout=10 -verbosity=0 -print_funcs=0 -print_final_stats=1 corpus $(abspath $(wildcard testbenches/fuzz/seeds/$*))

$(BUILD)/%.fuzzer: $(BUILD)/%.o $(LIBRARY)
	$(LINK) -fsanitize=fuzzer -o $@ $^ $(LDLIBS)
