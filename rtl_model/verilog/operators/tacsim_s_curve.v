// The logic around a table of the sigmoid or tanh, which holds the positive side: half of the entries cover
// its first quarter, a quarter the next, and the rest its second half. ENDS is f(a) + f(-a).
module tacsim_s_curve #(
    parameter ADDRESS_BITS = 8,
    parameter SHIFT = 0,
    parameter [31:0] ENDS = 0
) (
    input  wire [31:0]             a,
    output wire [ADDRESS_BITS-1:0] address,
    input  wire [31:0]             entry,
    output wire [31:0]             y
);
    localparam [ADDRESS_BITS-1:0] QUARTER = 1 << (ADDRESS_BITS - 2);
    localparam [ADDRESS_BITS-1:0] HALF = 1 << (ADDRESS_BITS - 1);

    wire [ADDRESS_BITS:0] bin;
    tacsim_bin #(.SHIFT(SHIFT), .BITS(ADDRESS_BITS + 1), .LAST((2 << ADDRESS_BITS) - 1)) unit (
        .a(a[31] ? ~a[30:0] : a[30:0]), .y(bin));
    assign address = bin[ADDRESS_BITS]   ? (bin[ADDRESS_BITS:1] >> 1) + HALF
                   : bin[ADDRESS_BITS-1] ? bin[ADDRESS_BITS:1] + QUARTER
                   :                       bin[ADDRESS_BITS-1:0];
    assign y = a[31] ? ENDS - entry : entry;
endmodule
