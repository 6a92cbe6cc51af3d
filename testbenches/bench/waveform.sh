#!/bin/bash
# Times waveforms, triggers and probes. The peer is Verilator's --trace on the same design's exported RTL, at
# whichever of its two clocks is the faster. Times are medians of three, in user and system processor time.
set -euo pipefail
tacsim=$(realpath "${TACSIM:-build/tacsim}")
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

seconds() {
    local TIMEFORMAT='%3U %3S'
    for _ in 1 2 3; do
        { time "$@" > /dev/null 2>&1; } 2>&1 | awk '{ print $1 + $2 }'
    done | sort -g | sed -n 2p
}

# Millions of value changes a second, for a command that writes trace.vcd.
rate() {
    local taken
    taken=$(seconds "$@")
    awk -v changes="$(grep -c '^[01xzbrs]' trace.vcd)" -v taken="$taken" 'BEGIN { print changes / taken / 1e6 }'
    rm trace.vcd
}

build_peer() {
    "$tacsim" export "$1" --cycles "$2" --bench-cycles "$2" --check last --clock "$3" --verilog peer 2> /dev/null
    cat > peer/bench/main.cpp << 'END'
#include "Vbench.h"
#include "verilated_vcd_c.h"

int main()
{
    VerilatedContext context;
    context.traceEverOn(true);
    Vbench bench(&context);
    VerilatedVcdC trace;
    bench.trace(&trace, 99);
    trace.open("../trace.vcd");
    for (uint64_t time = 0; !context.gotFinish(); time++) {
        bench.clock = time % 2;
        bench.eval();
        trace.dump(time);
    }
    trace.close();
    return !bench.passed;
}
END
    make -s -j2 -C peer VERILATOR_FLAGS='--trace -O3 --x-assign fast --noassert' OPTIMISE='-O2 -march=native' > /dev/null
}

compare_writing() {
    local design=$1 cycles=$2 peer=0 own
    for clock in atu cycle; do
        build_peer "$design" "$cycles" "$clock"
        peer=$(printf '%s\n' "$peer" "$(rate env -C peer build/Vbench)" | sort -g | tail -1)
        rm -r peer
    done
    "$tacsim" train "$design" --cycles "$cycles" --save-qformats points > /dev/null 2>&1
    own=$(rate "$tacsim" train "$design" --cycles "$cycles" --qformats points --trace trace.vcd --to "$cycles")
    awk -v design="$design" -v own="$own" -v peer="$peer" 'BEGIN {
        printf "All of %-4s %5.1f million changes/s, Verilator %5.1f: %.2f times   target: at least 1\n",
            design, own, peer, own / peer }'
}

# Prints a watched run's time beside the plain run's: LABEL OPTION...
compare_watching() {
    local label=$1
    shift
    awk -v label="$label" -v plain="$plain" -v watched="$(seconds "$tacsim" train "${run[@]}" "$@")" 'BEGIN {
        printf "  %-44s %6.2f s, %5.2f times the plain run\n", label, watched, watched / plain }'
}

time_plain_run() {
    "$tacsim" train "$@" --save-qformats points > /dev/null 2>&1
    run=("$@" --qformats points)
    plain=$(seconds "$tacsim" train "${run[@]}")
    printf 'train %s: %.2f s\n' "$*" "$plain"
}

if command -v verilator > /dev/null; then
    compare_writing het 4000
else
    echo "Verilator is missing, so writing is not compared with it"
fi

time_plain_run het --cycles 1e7
compare_watching "the last 8 cycles (target: 1)" --trace trace.vcd --from 9999992
compare_watching "a probe of the output" --probe multiplexer.output --every 1e5
compare_watching "a trigger that never fires" --trace trace.vcd --trigger 'multiplexer.output>9'

time_plain_run rbf --data letters --cycles 1e5
compare_watching "3 signals through the last phase" --trace trace.vcd --from 100001 --to 2e5 \
    --signals phi_5,height_3_5,distance_9
compare_watching "the answer through the last phase" --trace trace.vcd --from 100001 --to 2e5 --signals chosen_class
compare_watching "a probe of all the outputs" --probe output.output --every 1e4
