#!/bin/bash
# Times the export of the thesis's designs beyond their calibration, and sizes their RTL.
set -euo pipefail
tacsim=${TACSIM:-build/tacsim}
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# Given binary points and a training no longer than the bench leave the export's own time.
report() {
    local title=$1 start
    shift
    "$tacsim" train "$@" --cycles 1000 --save-qformats "$work/points" > /dev/null 2>&1
    start=$(date +%s%N)
    "$tacsim" export "$@" --cycles 1000 --qformats "$work/points" --verilog "$work/$title" 2> /dev/null
    printf 'Export %-17s %5d ms   target: under 1000   %3d kB of RTL\n' "$title" \
        $((($(date +%s%N) - start) / 1000000)) $(($(cat "$work/$title"/rtl/* | wc -c) / 1000))
}

for design in het rbf bp; do
    report "Mackey-Glass $design" "$design"
    report "letters $design" "$design" --data letters
done
