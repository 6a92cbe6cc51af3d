// a - round(beta * a): a constant multiplier on the whole word. BETA has 31 fraction bits.
module tacsim_decay #(
    parameter signed [31:0] BETA = 0
) (
    input  wire signed [31:0] a,
    output wire        [31:0] y
);
    wire signed [62:0] loss = a * BETA + 63'sh40000000;
    wire unused = &loss[30:0];
    assign y = a - loss[62:31];
endmodule
