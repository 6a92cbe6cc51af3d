// The logic around a table of logarithms. The bits after the argument's leading one are the address, and
// each place of that one adds OCTAVE to the entry. An argument below 1 counts as 1.
module tacsim_log #(
    parameter ADDRESS_BITS = 8,
    parameter [31:0] OCTAVE = 0
) (
    input  wire [31:0]             a,
    output wire [ADDRESS_BITS-1:0] address,
    input  wire [31:0]             entry,
    output wire [31:0]             y
);
    wire [31:0] by0 = a[31] || a == 0 ? 32'd1 : a;
    wire [31:0] by16 = by0[31:16] == 0 ? by0 << 16 : by0;
    wire [31:0] by8 = by16[31:24] == 0 ? by16 << 8 : by16;
    wire [31:0] by4 = by8[31:28] == 0 ? by8 << 4 : by8;
    wire [31:0] by2 = by4[31:30] == 0 ? by4 << 2 : by4;
    wire [31:0] normalised = by2[31] ? by2 : by2 << 1;
    wire [4:0] place = {|by0[31:16], |by16[31:24], |by8[31:28], |by4[31:30], by2[31]};
    wire unused = &normalised;

    assign address = normalised[30 -: ADDRESS_BITS];
    assign y = entry + place * OCTAVE;
endmodule
