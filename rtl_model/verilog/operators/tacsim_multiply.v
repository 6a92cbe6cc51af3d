// A signed multiplier. The product fills the top of the word.
module tacsim_multiply #(
    parameter BITS = 16
) (
    input  wire signed [BITS-1:0] a,
    input  wire signed [BITS-1:0] b,
    output wire        [31:0]     y
);
    wire signed [31:0] product = a * b;
    assign y = product << (32 - 2 * BITS);
endmodule
