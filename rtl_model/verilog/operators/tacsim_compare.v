// a < b, on signed words with one binary point.
module tacsim_compare (
    input  wire signed [31:0] a,
    input  wire signed [31:0] b,
    output wire               y
);
    assign y = a < b;
endmodule
