// The nearest whole number that the word holds, with halves away from zero. It has POINT fraction bits.
module tacsim_round #(
    parameter POINT = 16
) (
    input  wire [31:0] a,
    output wire [31:0] y
);
    wire [31:0] raised = a + (32'd1 << (POINT - 1)) - {31'd0, a[31]};
    wire overflow = raised[31] && !a[31];
    assign y = (overflow ? a : raised) >> POINT << POINT;
endmodule
