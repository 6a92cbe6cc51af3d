# `make lint` checks layout, style and scripts; `make format` applies the layout; `make tidy/FILE` checks one file.

tracked  = $(wildcard $(shell git ls-files --cached --others --exclude-standard $1))
TIDY_C   = $(addprefix tidy/,$(call tracked,'*.c'))
TIDY_CXX = $(addprefix tidy/,$(call tracked,'*.cpp'))
SCRIPTS  = $(shell grep -lE '^\#!.*(ba)?sh$$' $(call tracked,.ci scripts packaging examples testbenches))

.PHONY: lint format check-format check-scripts tidy

lint: check-format check-scripts tidy

format:
	@clang-format -i $(call tracked,'*.[ch]' '*.cpp' '*.hpp')

check-format:
	@clang-format --dry-run -Werror $(call tracked,'*.[ch]' '*.cpp' '*.hpp')

check-scripts:
	shellcheck $(SCRIPTS)
	scripts/check-layers

tidy:
	$(MAKE) $(TIDY_C) $(TIDY_CXX)

tidy/%.c:
	@clang-tidy --quiet $*.c -- $(LANGUAGE) -fno-caret-diagnostics

tidy/%.cpp:
	@clang-tidy --quiet $*.cpp -- $(filter-out -std=%,$(LANGUAGE)) -std=c++17 $(TIDY_CXXFLAGS) -fno-caret-diagnostics
