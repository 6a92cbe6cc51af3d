# The native engine's kernels, once more for each number system and each wider instruction set.

NATIVE := rtl_model/engine/native

CALL_TABLES := ideal_calls_16
ifneq ($(filter x86_64-%,$(shell $(CC) -dumpmachine)),)
CALL_TABLES += fixed_calls_32 ideal_calls_32 fixed_calls_64 ideal_calls_64
endif
VECTOR_FLAGS_32 := -mavx2 -mbmi
VECTOR_FLAGS_64 := -mavx512vl -mavx512dq -mavx512bw -mbmi

CALL_OBJECTS    := $(CALL_TABLES:%=$(BUILD)/$(NATIVE)/%.o)
LIBRARY_OBJECTS += $(CALL_OBJECTS)
vector_bytes     = $(lastword $(subst _, ,$*))

$(CALL_OBJECTS): $(BUILD)/$(NATIVE)/%.o: $(NATIVE)/calls.c
	@mkdir -p $(@D)
	$(COMPILE) -DCALL_TABLE=$* -DVECTOR_BYTES=$(vector_bytes) -DIDEAL=$(if $(filter ideal_%,$*),1,0) \
	    $(VECTOR_FLAGS_$(vector_bytes)) -c -o $@ $<

# Kernels choose their arithmetic by settings that do not change within a loop.
UNSWITCH := -funswitch-loops --param=max-unswitch-insns=200 --param=max-unswitch-level=4
$(CALL_OBJECTS) $(BUILD)/$(NATIVE)/calls.o: COMPILE += $(if $(SANITIZE)$(findstring clang,$(CC)),,$(UNSWITCH))

# The same kernels as one text, which every specialised circuit begins with. Each header follows those it needs.
# They are in it twice: first with one lane and `scalar_` before each name, for signals that are single numbers.
CONTRACT_HEADERS := include/tacsim/function.h ops/lut_contents.h $(NATIVE)/contract.h
KERNEL_HEADERS   := $(addprefix ops/,vectors.h instructions.h lanes.h wiring.h adder.h comparator.h multiplier.h \
                    elementary.h lut.h) $(NATIVE)/kernels.h
KERNEL_SOURCE    := $(BUILD)/$(NATIVE)/kernel_source.txt

$(KERNEL_SOURCE): scripts/join-kernels $(CONTRACT_HEADERS) $(KERNEL_HEADERS)
	@mkdir -p $(@D)
	$< '$(CONTRACT_HEADERS)' '$(KERNEL_HEADERS)' >$@

$(BUILD)/$(NATIVE)/printer.o: $(KERNEL_SOURCE)
LANGUAGE += -DKERNEL_SOURCE='"$(KERNEL_SOURCE)"'
