// a, held between two words.
module tacsim_clamp #(
    parameter signed [31:0] LOW = 0,
    parameter signed [31:0] HIGH = 0
) (
    input  wire signed [31:0] a,
    output wire        [31:0] y
);
    // A bound may be the end of the words' range.
    // verilator lint_off CMPCONST
    assign y = a < LOW ? LOW : a > HIGH ? HIGH : a;
    // verilator lint_on CMPCONST
endmodule
