# `make` builds build/tacsim and build/libtacsim.a. Each file in mk/ adds the targets of one topic.

VERSION := 0.1.0
BUILD   ?= build
CFLAGS  ?= -O2 -g

PACKAGES := glib-2.0 gio-2.0 jansson lapacke
FOLDERS  := support ops rtl_model arch workloads study

# `ideal` numbers are the same on every engine only if no multiply and add are contracted.
LANGUAGE := -std=c11 -D_GNU_SOURCE -ffp-contract=off -I. -Iinclude -DTACSIM_VERSION='"$(VERSION)"' \
            $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES)))
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wno-psabi $(if $(WERROR),-Werror)
LDLIBS   := -Wl,--as-needed $(shell pkg-config --libs $(PACKAGES)) -lcsv -lm
COMPILE   = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(SANITIZE) -fPIC -MMD -MP
LINK      = $(CC) $(CFLAGS) $(SANITIZE) $(LDFLAGS)

sources = $(sort $(wildcard $(foreach folder,$1,$(folder)/*.c $(folder)/*/*.c $(folder)/*/*/*.c)))
objects = $(patsubst %.c,$(BUILD)/%.o,$1)

LIBRARY         := $(BUILD)/libtacsim.a
PROGRAM         := $(BUILD)/tacsim
LIBRARY_OBJECTS := $(call objects,$(call sources,$(FOLDERS)))
PROGRAM_OBJECTS := $(call objects,$(call sources,cli))

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(LIBRARY) $(if $(PROGRAM_OBJECTS),$(PROGRAM))

include $(sort $(wildcard mk/*.mk))

$(LIBRARY): $(LIBRARY_OBJECTS)
	$(RM) $@
	$(AR) qcs $@ $^

$(PROGRAM): $(PROGRAM_OBJECTS) $(LIBRARY)
	$(LINK) -o $@ $^ $(LDLIBS)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

clean:
	$(RM) -r $(BUILD)

-include $(shell find $(BUILD) -name '*.d' -not -path '$(BUILD)/sanitized/*' 2>/dev/null)
