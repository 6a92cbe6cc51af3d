# The SystemC model's program, which is built only where SystemC is installed. `tacsim` runs it as a child.

HAVE_SYSTEMC     := $(shell pkg-config --exists systemc tlm && echo yes)
SYSTEMC_PROGRAM  := $(BUILD)/tacsim-systemc
SYSTEMC_EXAMPLES := $(BUILD)/examples/systemc_clocked $(BUILD)/examples/systemc_tlm
WRAPPER_BENCH    := $(BUILD)/testbenches/systemc/wrappers
SYSTEMC_FLAGS     = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags systemc tlm))
SYSTEMC_LIBS      = $(shell pkg-config --libs systemc tlm)
TIDY_CXXFLAGS    += $(SYSTEMC_FLAGS)

# Debian's library is built as C++17, and refuses to link with any other dialect.
COMPILE_CXX = $(CXX) -std=c++17 $(filter-out -std=%,$(LANGUAGE)) $(SYSTEMC_FLAGS) \
              $(filter-out %-prototypes,$(WARNINGS)) $(CPPFLAGS) $(CFLAGS) $(SANITIZE) -MMD -MP
LINK_CXX    = $(CXX) $(CFLAGS) $(SANITIZE) $(LDFLAGS) -o $@ $^ $(LDLIBS) $(SYSTEMC_LIBS)

ifdef HAVE_SYSTEMC
all: $(SYSTEMC_PROGRAM)
test-systemc_wrappers: $(SYSTEMC_EXAMPLES) $(WRAPPER_BENCH)
endif

$(SYSTEMC_PROGRAM): $(BUILD)/rtl_model/systemc/main.o $(LIBRARY)
	$(LINK_CXX)

$(SYSTEMC_EXAMPLES): %: %.o $(LIBRARY)
	$(LINK_CXX)

$(WRAPPER_BENCH): %: %.o $(LIBRARY)
	$(LINK_CXX) -lcmocka

# These run for a moment, so optimising them would take longer than it saves.
$(addsuffix .o,$(SYSTEMC_EXAMPLES) $(WRAPPER_BENCH)): COMPILE_CXX += -O0

$(BUILD)/%.o: %.cpp
	@mkdir -p $(@D)
	$(COMPILE_CXX) -c -o $@ $<
