// One word of the state.
module tacsim_register #(
    parameter BITS = 32
) (
    input  wire            clock,
    input  wire            write,
    input  wire [BITS-1:0] d,
    output reg  [BITS-1:0] q
);
    always @(posedge clock)
        if (write)
            q <= d;
endmodule
