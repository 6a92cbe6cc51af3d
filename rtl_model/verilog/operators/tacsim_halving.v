// The logic around a table of 2^-a. The argument's fraction is the address, and its whole part shifts the
// entry. A negative argument counts as 0.
module tacsim_halving #(
    parameter ADDRESS_BITS = 8,
    parameter SHIFT = 0
) (
    input  wire [31:0]             a,
    output wire [ADDRESS_BITS-1:0] address,
    input  wire [31:0]             entry,
    output wire [31:0]             y
);
    wire [4:0] whole;
    tacsim_bin #(.SHIFT(SHIFT), .BITS(ADDRESS_BITS + 5), .LAST(31 << ADDRESS_BITS)) unit (
        .a(a[31] ? 31'd0 : a[30:0]), .y({whole, address}));
    assign y = entry >> whole;
endmodule
