// A 32-bit adder that saturates. Both operands have the result's binary point.
module tacsim_add (
    input  wire [31:0] a,
    input  wire [31:0] b,
    output wire [31:0] y
);
    wire [31:0] sum = a + b;
    wire overflow = a[31] == b[31] && sum[31] != a[31];
    assign y = overflow ? (a[31] ? 32'h80000000 : 32'h7fffffff) : sum;
endmodule
