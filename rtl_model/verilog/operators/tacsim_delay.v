// The registers after an operator: one for each atu of its delay. Retiming may move them into it.
module tacsim_delay #(
    parameter WIDTH = 32,
    parameter CLOCKS = 1
) (
    input  wire             clock,
    input  wire [WIDTH-1:0] d,
    output wire [WIDTH-1:0] q
);
    genvar i;
    generate
        for (i = 0; i < CLOCKS; i = i + 1) begin : stage
            reg [WIDTH-1:0] held;
            if (i == 0) begin : first
                always @(posedge clock) held <= d;
            end else begin : later
                always @(posedge clock) held <= stage[i-1].held;
            end
        end
        if (CLOCKS == 0) begin : wired
            wire unused = clock;
            assign q = d;
        end else begin : registered
            assign q = stage[CLOCKS-1].held;
        end
    endgenerate
endmodule
