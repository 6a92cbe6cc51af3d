# Each testbenches/unit/NAME.c is a cmocka program, and `make test-NAME` runs it alone.
# Those in testbenches/long take minutes and belong to `make test-long`.

test_names    = $(basename $(notdir $(wildcard testbenches/$1/*.c)))
UNIT_TESTS   := $(addprefix test-,$(call test_names,unit))
LONG_TESTS   := $(addprefix test-long-,$(call test_names,long))
TEST_SUPPORT := $(call objects,$(call sources,testbenches/support))
TEST_ENV      = TACSIM=$(abspath $(PROGRAM)) XDG_CACHE_HOME=$(abspath $(BUILD))/cache G_SLICE=always-malloc
SANITIZERS   := -fsanitize=address,undefined -fno-sanitize-recover=all

.PHONY: test test-long test-sanitized $(UNIT_TESTS) $(LONG_TESTS)

test: $(UNIT_TESTS)
test-long: $(LONG_TESTS)

# Tests that spend their time in other programs add themselves to UNSANITIZED_TESTS.
test-sanitized:
	$(MAKE) BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g' SANITIZE='$(SANITIZERS)' \
	    $(filter-out $(UNSANITIZED_TESTS),$(UNIT_TESTS))

$(UNIT_TESTS): test-%: $(BUILD)/testbenches/unit/%.test all
	$(TEST_ENV) $<

$(LONG_TESTS): test-long-%: $(BUILD)/testbenches/long/%.test all
	$(TEST_ENV) $<

$(BUILD)/%.test: $(BUILD)/%.o $(TEST_SUPPORT) $(LIBRARY)
	$(LINK) -o $@ $^ $(LDLIBS) -lcmocka

# It is long runs of code that other tests cover.
UNSANITIZED_TESTS += test-accuracy
