#!/bin/bash
# Times the SystemC engine: what it takes to start, and then each training cycle.
set -euo pipefail
tacsim=${TACSIM:-build/tacsim}
if [ ! -x "$(dirname "$tacsim")/tacsim-systemc" ]; then
    echo "skipped: SystemC is not installed"
    exit
fi
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# User and system seconds of `tacsim train`, with its child's.
seconds() {
    local TIMEFORMAT='%3U %3S'
    { time "$tacsim" train "$@" > /dev/null 2>&1; } 2>&1 | awk '{ print $1 + $2 }'
}

report() {
    local title=$1 cycles=$2 one many
    shift 2
    "$tacsim" train "$@" --cycles "$cycles" --save-qformats "$work/points" > /dev/null 2>&1
    set -- "$@" --qformats "$work/points" --engine systemc
    one=$(seconds "$@" --cycles 1)
    many=$(seconds "$@" --cycles "$cycles")
    awk -v title="$title" -v one="$one" -v many="$many" -v cycles="$cycles" \
        'BEGIN { printf "%-28s %6.2f s to elaborate and test, %8.3f ms a cycle\n", title, one, 1000 * (many - one) / cycles }'
}

report "SystemC, Mackey-Glass Het" 20000 het
report "SystemC, Mackey-Glass BP" 5000 bp
report "SystemC, Mackey-Glass RBF" 3000 rbf
report "SystemC, letters Het" 300 het --data letters
