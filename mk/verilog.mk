# The Verilog that the library carries, and the tests that spend their time in Verilator.

$(BUILD)/rtl_model/verilog/library.o: $(wildcard rtl_model/verilog/operators/*)
$(BUILD)/rtl_model/verilog/bench.o: $(wildcard rtl_model/verilog/bench/*)

UNSANITIZED_TESTS += test-verilator
