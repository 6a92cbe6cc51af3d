#!/bin/bash
# Times `tacsim cost` on folded designs, start-up included: the least of five runs.
set -euo pipefail
tacsim=${TACSIM:-build/tacsim}

measure() {
    local name=$1 target=$2 least=1000000 start spent
    shift 2
    for _ in 1 2 3 4 5; do
        start=$(date +%s%N)
        "$tacsim" cost "$@" > /dev/null
        spent=$((($(date +%s%N) - start) / 1000000))
        least=$((spent < least ? spent : least))
    done
    printf '%-44s %4d ms   %s\n' "$name" "$least" "$target"
}

units=(--multipliers 64 --adders 48 --comparators 4 --luts 2)
measure 'Fold the letters RBF, 5e6 operators' 'target: under 100' rbf --classify "${units[@]}"
measure '  one operation at a time' 'target: under 100' rbf --classify --serial
measure 'Fold an RBF of 5e10 operators' '' rbf -K 4096 -M 1000 -N 100 "${units[@]}"
measure 'Fold a BP of eight layers of 1000' '' bp -M 1000 --hidden 1000x1000x1000x1000x1000x1000x1000x1000 "${units[@]}"
