// One of WAYS values, the first of which is in the lowest bits.
module tacsim_select #(
    parameter WAYS = 2,
    parameter WIDTH = 32,
    parameter INDEX_BITS = 1
) (
    input  wire [WAYS*WIDTH-1:0] ways,
    input  wire [INDEX_BITS-1:0] index,
    output wire [WIDTH-1:0]      y
);
    wire [WIDTH-1:0] way[0:WAYS-1];
    genvar i;
    generate
        for (i = 0; i < WAYS; i = i + 1) begin : each
            assign way[i] = ways[i*WIDTH +: WIDTH];
        end
    endgenerate
    assign y = way[index];
endmodule
