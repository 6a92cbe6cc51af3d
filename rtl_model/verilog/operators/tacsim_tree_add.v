// An adder in a tree, whose leaves were scaled so that it cannot overflow.
module tacsim_tree_add (
    input  wire [31:0] a,
    input  wire [31:0] b,
    output wire [31:0] y
);
    assign y = a + b;
endmodule
