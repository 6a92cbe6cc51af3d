#!/bin/bash
# Times the software baselines on the thesis's sizes.
set -euo pipefail
tacsim=${TACSIM:-build/tacsim}

report() {
    local title=$1 target=$2 start
    shift 2
    start=$(date +%s%N)
    "$tacsim" train "$@" > /dev/null
    printf '%-44s %6d ms   %s\n' "$title" $((($(date +%s%N) - start) / 1000000)) "$target"
}

report "loc, Mackey-Glass, 10,000 samples" "target: under 10000" loc
report "tbl, Mackey-Glass, 16 levels, 1e6 cycles" "" tbl --levels 16
report "lbg, synthetic letters, K=32, until settled" "" lbg -K 32 --data letters
