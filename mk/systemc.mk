# The SystemC model's program, which is built only where SystemC is installed. `tacsim` runs it as a child.

HAVE_SYSTEMC    := $(shell pkg-config --exists systemc tlm && echo yes)
SYSTEMC_PROGRAM := $(BUILD)/tacsim-systemc
SYSTEMC_FLAGS    = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags systemc tlm))
SYSTEMC_LIBS     = $(shell pkg-config --libs systemc tlm)
TIDY_CXXFLAGS   += $(SYSTEMC_FLAGS)

# Debian's library is built as C++17, and refuses to link with any other dialect.
COMPILE_CXX = $(CXX) -std=c++17 $(filter-out -std=%,$(LANGUAGE)) $(SYSTEMC_FLAGS) \
              $(filter-out %-prototypes,$(WARNINGS)) $(CPPFLAGS) $(CFLAGS) $(SANITIZE) -MMD -MP
LINK_CXX    = $(CXX) $(CFLAGS) $(SANITIZE) $(LDFLAGS) -o $@ $^ $(LDLIBS) $(SYSTEMC_LIBS)

ifdef HAVE_SYSTEMC
all: $(SYSTEMC_PROGRAM)
endif

$(SYSTEMC_PROGRAM): $(BUILD)/rtl_model/systemc/main.o $(LIBRARY)
	$(LINK_CXX)

$(BUILD)/%.o: %.cpp
	@mkdir -p $(@D)
	$(COMPILE_CXX) -c -o $@ $<
