// a * 2^(31 - BITS) / b, rounded toward zero; 0 if b is 0.
module tacsim_divide #(
    parameter BITS = 16
) (
    input  wire [BITS-1:0] a,
    input  wire [BITS-1:0] b,
    output wire [31:0]     y
);
    // Long division of the magnitudes: a row for each bit of the quotient, none wider than the divisor.
    function [31:0] quotient(input [30:0] dividend, input [BITS-1:0] divisor);
        reg [BITS-1:0] remainder;
        reg [BITS:0] trial;
        integer place;
        begin
            quotient = 32'd0;
            remainder = {BITS{1'b0}};
            for (place = 30; place >= 0; place = place - 1) begin
                remainder = {remainder[BITS-2:0], dividend[place]};
                trial = {1'b0, remainder} - {1'b0, divisor};
                quotient[place] = !trial[BITS];
                if (!trial[BITS])
                    remainder = trial[BITS-1:0];
            end
        end
    endfunction

    wire [31:0] magnitude = quotient({a[BITS-1] ? -a : a, {(31 - BITS){1'b0}}}, b[BITS-1] ? -b : b);
    assign y = b == 0 ? 32'd0 : a[BITS-1] != b[BITS-1] ? -magnitude : magnitude;
endmodule
