// A selection that the cost model counts as an operator, among the adders.
module tacsim_multiplexer #(
    parameter WAYS = 2,
    parameter WIDTH = 32,
    parameter INDEX_BITS = 1
) (
    input  wire [WAYS*WIDTH-1:0] ways,
    input  wire [INDEX_BITS-1:0] index,
    output wire [WIDTH-1:0]      y
);
    tacsim_select #(.WAYS(WAYS), .WIDTH(WIDTH), .INDEX_BITS(INDEX_BITS)) unit (.ways(ways), .index(index), .y(y));
endmodule
