// The least of two or more leaves, or with GREATEST the greatest. The first wins a tie.
// With INDEX the result is that leaf's number. The tree's form and registers are those of tacsim_sum_tree.
module tacsim_best_tree #(
    parameter LEAVES = 2,
    parameter DELAY = 0,
    parameter GREATEST = 0,
    parameter INDEX = 0
) (
    input  wire                                        clock,
    input  wire [LEAVES*32-1:0]                        leaves,
    output wire [(INDEX != 0 ? $clog2(LEAVES) : 32)-1:0] y
);
    localparam LEVELS = $clog2(LEAVES);
    localparam WIDTH = INDEX != 0 ? LEVELS + 32 : 32; // a leaf's number travels above its value

    genvar l, i;
    generate
        for (l = 0; l <= LEVELS; l = l + 1) begin : level
            for (i = 0; i << l < LEAVES; i = i + 1) begin : branch
                wire [WIDTH-1:0] value;
                if (l == 0 && INDEX != 0) begin : numbered_leaf
                    localparam [31:0] NUMBER = i;
                    assign value = {NUMBER[LEVELS-1:0], leaves[i*32 +: 32]};
                end else if (l == 0) begin : leaf
                    assign value = leaves[i*32 +: 32];
                end else if ((2 * i + 1) << (l - 1) >= LEAVES) begin : odd
                    assign value = level[l-1].branch[2*i].value;
                end else begin : pair
                    wire [WIDTH-1:0] left = level[l-1].branch[2*i].value;
                    wire [WIDTH-1:0] right = level[l-1].branch[2*i+1].value;
                    wire right_wins;
                    tacsim_compare unit (
                        .a(GREATEST != 0 ? left[31:0] : right[31:0]),
                        .b(GREATEST != 0 ? right[31:0] : left[31:0]),
                        .y(right_wins));
                    if (DELAY > 0 && l < LEVELS) begin : registered
                        tacsim_delay #(.WIDTH(WIDTH), .CLOCKS(DELAY)) delay (
                            .clock(clock), .d(right_wins ? right : left), .q(value));
                    end else begin : wired
                        assign value = right_wins ? right : left;
                    end
                end
            end
        end
    endgenerate

    wire [WIDTH-1:0] root = level[LEVELS].branch[0].value;
    wire unused = &{clock, root[31:0]};
    assign y = root[WIDTH-1:(INDEX != 0 ? 32 : 0)];
endmodule
