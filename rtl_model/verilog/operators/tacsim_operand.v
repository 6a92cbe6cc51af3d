// A word as a multiplier's operand: it loses SHIFT low bits, with halves rounded up, and saturates to BITS.
// A negative SHIFT appends zeros.
module tacsim_operand #(
    parameter SHIFT = 16,
    parameter BITS = 16
) (
    input  wire signed [31:0]     a,
    output wire        [BITS-1:0] y
);
    localparam DOWN = SHIFT < 0 ? 0 : SHIFT > 32 ? 32 : SHIFT;
    localparam UP = SHIFT > 0 ? 0 : -SHIFT > BITS ? BITS : -SHIFT;
    localparam [BITS-1:0] LEAST = 1 << (BITS - 1);

    wire signed [31:0] floor = a >>> DOWN;
    wire signed [31:0] rounded = floor + {31'd0, DOWN > 0 && a[DOWN > 0 ? DOWN - 1 : 0]};
    wire fits = UP == BITS ? rounded == 0 : rounded >>> (UP == BITS ? 0 : BITS - 1 - UP) == rounded >>> 31;
    assign y = fits ? rounded[BITS-1:0] << UP : a[31] ? LEAST : ~LEAST;
endmodule
