# `make run` writes the report into reports/ and a waveform of each architecture into traces/.
# Only the report's tables are committed, and `make check-tables` fails if they are not current.

TRACED := het rbf bp cep kmeans
TRACES := $(patsubst %,traces/%.vcd,$(TRACED))

.PHONY: run run-report check-tables $(TRACES)

run: run-report $(TRACES)

run-report: all
	$(PROGRAM) report -o reports

# A waveform holds only the first cycles, so the run behind it is short.
$(TRACES): traces/%.vcd: all
	@mkdir -p traces
	$(PROGRAM) train $* $(if $(filter cep,$*),--data parity,--cycles 1e4) --trace $@ > /dev/null

check-tables: all
	@$(RM) -r $(BUILD)/tables
	@$(PROGRAM) report --only tables -o $(BUILD)/tables
	@for table in $(BUILD)/tables/*; do \
	    diff -u "reports/$${table##*/}" "$$table" || \
	        { echo "reports/ is out of date: run '$(PROGRAM) report --only tables'" >&2; exit 1; }; \
	done
