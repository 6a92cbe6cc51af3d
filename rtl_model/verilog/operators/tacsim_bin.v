// A table's argument, counted in bins of 2^SHIFT and held at LAST.
module tacsim_bin #(
    parameter SHIFT = 0,
    parameter BITS = 9,
    parameter LAST = 511
) (
    input  wire [30:0]     a,
    output wire [BITS-1:0] y
);
    localparam DOWN = SHIFT < 0 ? 0 : SHIFT > 31 ? 31 : SHIFT;
    localparam UP = SHIFT > 0 ? 0 : -SHIFT > 31 ? 31 : -SHIFT;
    localparam [31:0] LIMIT = LAST;

    wire [63:0] count = {33'd0, a} >> DOWN << UP;
    assign y = count > {32'd0, LIMIT} ? LIMIT[BITS-1:0] : count[BITS-1:0];
endmodule
