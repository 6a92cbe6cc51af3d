// The sum of two or more leaves. Neighbours pair up, and an odd one passes up.
// Each adder but the root is followed by DELAY registers. The leaves hold still, so an odd one needs none.
module tacsim_sum_tree #(
    parameter LEAVES = 2,
    parameter DELAY = 0
) (
    input  wire                 clock,
    input  wire [LEAVES*32-1:0] leaves,
    output wire [31:0]          y
);
    localparam LEVELS = $clog2(LEAVES);
    wire unused = clock;

    genvar l, i;
    generate
        for (l = 0; l <= LEVELS; l = l + 1) begin : level
            for (i = 0; i << l < LEAVES; i = i + 1) begin : branch
                wire [31:0] value;
                if (l == 0) begin : leaf
                    assign value = leaves[i*32 +: 32];
                end else if ((2 * i + 1) << (l - 1) >= LEAVES) begin : odd
                    assign value = level[l-1].branch[2*i].value;
                end else begin : pair
                    wire [31:0] sum;
                    tacsim_tree_add unit (
                        .a(level[l-1].branch[2*i].value), .b(level[l-1].branch[2*i+1].value), .y(sum));
                    if (DELAY > 0 && l < LEVELS) begin : registered
                        tacsim_delay #(.CLOCKS(DELAY)) delay (.clock(clock), .d(sum), .q(value));
                    end else begin : wired
                        assign value = sum;
                    end
                end
            end
        end
    endgenerate
    assign y = level[LEVELS].branch[0].value;
endmodule
