// Loads the state through its port, runs the cycles of cycles.hex, and reads the state back through the port.
// It fails on the first word or answer that is not the simulator's, and on a cycle that is not as long as
// scheduled. README.md describes the files.
module bench (
`ifdef VERILATOR
    input wire clock,
    output reg passed = 0
`endif
);
    `include "sizes.vh"
    `include "lengths.vh"

`ifndef VERILATOR
    reg clock = 0, passed = 0;
    always #1 clock = !clock;
`endif

    reg [39:0] cycles[0:CYCLES-1];
    reg [PATTERN_BITS-1:0] patterns[0:PATTERNS-1];
    reg [31:0] expected_state[0:STATE_WORDS]; // and the 0 that the port gives past the end
    integer expected_file;

    localparam LOADING = 0, RUNNING = 1, READING = 2;
    integer stage = LOADING, cycle = 0, checks = 0, mistimed = -1;
    reg [63:0] clocks = 0, cycle_clocks = 0;
    reg check_state_now = 0, failed = 0;

    reg [39:0] command = 0;
    wire check_state = command[38], check_answer = command[37], learn = command[36];
    wire [PHASE_BITS-1:0] phase = command[28 +: PHASE_BITS];
    reg [PATTERN_BITS-1:0] pattern = 0;

    reg reset = 1, valid = 0, state_write = 0;
    reg [31:0] state_address = ~0, state_in = 0;
    wire ready;
    wire [ANSWERS*ANSWER_BITS-1:0] answer;
    wire [31:0] state_out;

    `include "design.vh"

    initial begin
        $readmemh("bench/cycles.hex", cycles);
        $readmemh("bench/patterns.hex", patterns);
        if (STATE_WORDS > 0)
            $readmemh("bench/state.hex", expected_state, 0, STATE_WORDS - 1);
        expected_state[STATE_WORDS] = 0;
        expected_file = $fopen("bench/expected.hex", "r");
    end

    task read_expected(output [31:0] word);
        integer found;
        begin
            found = 0;
            if (expected_file != 0)
                found = $fscanf(expected_file, "%h", word);
            if (found != 1 && !failed) begin
                $display("FAIL: bench/expected.hex is missing or cut short");
                failed = 1;
            end
        end
    endtask

    task compare_word(input [31:0] address, input [31:0] word);
        if (word !== expected_state[address] && !failed) begin
            $write("FAIL: after %0d cycles, ", cycle);
            name_word(address);
            $display(" is %h and should be %h", word, expected_state[address]);
            failed = 1;
        end
    endtask

    task compare_state;
        reg [31:0] changes, address, word;
        begin
            read_expected(changes);
            for (changes = changes; changes > 0 && !failed; changes = changes - 1) begin
                read_expected(address);
                read_expected(word);
                expected_state[address] = word;
            end
            for (address = 0; address != STATE_WORDS && !failed; address = address + 1)
                compare_word(address, state_word(address));
            checks = checks + 1;
        end
    endtask

    task compare_answer;
        reg [31:0] i, word;
        for (i = 0; i < ANSWERS && !failed; i = i + 1) begin
            read_expected(word);
            if (answer[i*ANSWER_BITS +: ANSWER_BITS] !== word[ANSWER_BITS-1:0] && !failed) begin
                $display("FAIL: after %0d cycles, answer[%0d] is %h and should be %h", cycle, i,
                         answer[i*ANSWER_BITS +: ANSWER_BITS], word);
                failed = 1;
            end
        end
    endtask

    task present_cycle;
        reg [39:0] next;
        begin
            valid <= cycle < CYCLES;
            if (cycle < CYCLES) begin
                next = cycles[cycle];
                command <= next;
                pattern <= patterns[{4'd0, next[27:0]}];
            end else begin
                stage = READING;
                state_address <= 0;
            end
        end
    endtask

    task load;
        begin
            reset <= 0;
            state_write <= state_address + 1 != STATE_WORDS;
            state_address <= state_address + 1;
            state_in <= expected_state[state_address + 1];
            if (state_address + 1 == STATE_WORDS) begin
                stage = RUNNING;
                present_cycle;
            end
        end
    endtask

    task run;
        begin
            cycle_clocks = cycle_clocks + 1;
            if (ready === 1'b1) begin
                if (cycle_clocks != scheduled_clocks(phase) && mistimed < 0)
                    mistimed = cycle;
                if (check_answer)
                    compare_answer;
                check_state_now = check_state;
                clocks = clocks + cycle_clocks;
                cycle_clocks = 0;
                cycle = cycle + 1;
                present_cycle;
            end else if (cycle_clocks > 2 * scheduled_clocks(phase)) begin
                $display("FAIL: cycle %0d does not end", cycle);
                failed = 1;
            end
        end
    endtask

    task read_back;
        begin
            compare_word(state_address, state_out);
            state_address <= state_address + 1;
            if (state_address == STATE_WORDS && !failed) begin
                failed = mistimed >= 0;
                passed = !failed;
                if (passed)
                    $display("PASS: %0d cycles in %0d clocks; %0d words of state compared %0d times", cycle, clocks,
                             STATE_WORDS, checks);
                else
                    $display("FAIL: cycle %0d does not take its scheduled clocks", mistimed);
            end
        end
    endtask

    always @(posedge clock) begin
        if (check_state_now)
            compare_state;
        check_state_now = 0;
        case (stage)
            LOADING: load;
            RUNNING: run;
            default: read_back;
        endcase
`ifndef VERILATOR
        if (failed)
            $fatal(1);
`endif
        if (passed || failed)
            $finish;
    end
endmodule
