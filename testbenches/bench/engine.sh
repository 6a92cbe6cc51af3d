#!/bin/bash
# Times the native engine beside its peers, as docs/performance.md describes, and fails if a final state is wrong.
# Usage: engine.sh [yardstick] [rtl] [systemc] [waiting] [growth]
set -euo pipefail
shopt -s inherit_errexit
tacsim=$(realpath "${TACSIM:-build/tacsim}")
yardstick=$(realpath -m "${YARDSTICK:-../shared/yardstick}")
models=$(dirname "$tacsim")/yardstick
rounds=${ROUNDS:-5}
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"
export XDG_CACHE_HOME=$work/cache LC_ALL=C
unset TACSIM_SPECIALISE TACSIM_VECTORS

fail() {
    echo "engine.sh: $*" >&2
    exit 1
}

calculate() { awk "BEGIN { print $1 }"; }
median() { sort -g "$1.times" | awk '{ line[NR] = $1 } END { print line[int((NR + 1) / 2)] }'; }
member() { sed -n "s/^ *\"$2\": \"\{0,1\}\([^\",]*\).*/\1/p" "$1.out" | head -1; }
forget() { rm -rf ./*.times "$XDG_CACHE_HOME"; }

# timed NAME COMMAND...: adds its user seconds, with its children's, to NAME.times, and leaves its output in NAME.out.
timed() {
    local name=$1 TIMEFORMAT=${CLOCK:-%3U}
    shift
    { time "$@" > "$name.out" 2> "$name.err"; } 2>> "$name.times" || fail "$* failed: $(cat "$name.err")"
}

# The design under test, with the binary points of `calibrate`. RBF is timed in its last phase.
cycles_of() { if [ "${design[0]}" = rbf ]; then echo "center=1e4,height=$1"; else echo "$1"; fi; }
train() { "$tacsim" train "${design[@]}" --format json --cycles "$(cycles_of "$1")" --jobs "${JOBS:-1}" "${@:2}"; }
fixed() { train "$@" --qformats points; }
calibrate() { train "$@" --save-qformats points > calibrated.out 2> /dev/null; }

same_state() {
    [[ -n $(member "$1" state_hash) && $(member "$1" state_hash) = "$(member "$2" state_hash)" ]] ||
        fail "${design[*]}: the $1 and $2 runs end in different states"
}

check_against_reference() {
    TACSIM_SPECIALISE=always timed specialised fixed 2000
    timed reference fixed 2000 --engine reference
    same_state specialised reference
}

# ---- The hand-tuned Verilator models ----

# build_model NAME MODEL [PARAMETERS]
build_model() {
    [ ! -x "$models/$1/Vtop" ] || return 0
    rm -rf source
    cp -r --no-preserve=mode "$yardstick" source
    [ $# -lt 3 ] || sed -i -E "s/^($2 +[^ ]+ +[0-9]+ +[0-9]+).*/\1 $3/" source/build
    bash source/build "$work/built" "$2" > build.log 2>&1 || fail "the yardstick's $2 did not build"
    mkdir -p "$models/$1"
    cp "built/$2/Vtop" "$models/$1"
    rm -r built
}

# Adds the seconds of one cycle to peer.times. A model has no reference, but must repeat its checksum.
time_model() {
    "$models/$1/Vtop" "$2" > peer.out
    awk '/training cycles/ { print 1 / $1 }' peer.out >> peer.times
    grep checksum peer.out >> "$1.$2.checksums"
    [ "$(sort -u "$1.$2.checksums" | wc -l)" = 1 ] || fail "the yardstick's $1 changed its checksum"
}

# race NAME CYCLES DESIGN...
race() {
    local name=$1 cycles=$2 round
    design=("${@:3}")
    forget
    calibrate "$cycles"
    TACSIM_SPECIALISE=never timed list fixed "$cycles"
    for ((round = 0; round < rounds; round++)); do
        rm -rf "$XDG_CACHE_HOME"
        timed cold fixed "$cycles"
        timed warm fixed "$cycles"
        [ ! -d "$yardstick" ] || time_model "$name" $((cycles / 4))
        TACSIM_SPECIALISE=always train 1 --numbers ideal > /dev/null
        timed ideal train $((cycles / 2)) --numbers ideal
        if grep -qw avx2 /proc/cpuinfo; then
            TACSIM_VECTORS=avx2 TACSIM_SPECIALISE=always fixed 1 > /dev/null
            TACSIM_VECTORS=avx2 timed avx2 fixed "$cycles"
            same_state avx2 list
        fi
        same_state cold list
        same_state warm list
    done
    check_against_reference
    print_race "$name" "$cycles"
}

print_race() {
    local run peer=0 ratios=()
    [ ! -f peer.times ] || peer=$(median peer)
    for run in warm cold avx2 list; do
        ratios+=("$([ ! -f $run.times ] || calculate "$peer * $2 / $(median $run)")")
    done
    printf '%-16s %8.0e %8.2f %8.2f %7.2f %7.2f %7.2f %7.2f %7.2f\n' "$1" "$2" "$(calculate "$peer ? 1e-6 / $peer : 0")" \
        "$(calculate "$2 / $(median warm) / 1e6")" "${ratios[@]}" "$(calculate "$(median warm) / (2 * $(median ideal))")"
}

race_runs() {
    local cycles=4000000 round
    design=(het -K 8 --data mackey-glass)
    forget
    calibrate $cycles --runs 16
    for ((round = 0; round < rounds; round++)); do
        timed lanes fixed $cycles --runs 16
        time_model het_small 5000000
    done
    same_state lanes calibrated
    printf 'het_small with --runs 16: %.1f million cycles/s in all, %.2f times the yardstick   target: 4\n' \
        "$(calculate "16 * $cycles / $(median lanes) / 1e6")" "$(calculate "$(median peer) * 16 * $cycles / $(median lanes)")"
}

bench_yardstick() {
    if [ -d "$yardstick" ]; then
        for model in het_small het_large bp rbf; do build_model $model $model; done
        build_model het_32_37_12 het_large '-GK=32 -GM=37 -GN=12'
        build_model rbf_32_37_12 rbf '-GK=32 -GM=37 -GN=12'
        build_model het_12_20_7 het_large '-GK=12 -GM=20 -GN=7'
        build_model rbf_80_9_3 rbf '-GK=80 -GM=9 -GN=3'
    else
        echo "There is no yardstick in $yardstick, so its figures are 0."
    fi
    echo "                             million cycles/s    times the yardstick (target: 2)   ideal/fixed"
    echo "model              cycles     peer   tacsim    warm    cold    avx2    list  (0.25)"
    race het_small 30000000 het -K 8 --data mackey-glass
    race het_large 3000000 het -K 8 -M 100 -N 26 --data synthetic
    race bp 6000000 bp --hidden 20x20 --data mackey-glass
    race rbf 1000000 rbf -K 128 -M 100 -N 26 --data synthetic
    race het_32_37_12 4000000 het -K 32 -M 37 -N 12 --data synthetic
    race rbf_32_37_12 6000000 rbf -K 32 -M 37 -N 12 --data synthetic
    race het_12_20_7 8000000 het -K 12 -M 20 -N 7 --data synthetic
    race rbf_80_9_3 8000000 rbf -K 80 -M 9 -N 3 --data synthetic
    [ ! -d "$yardstick" ] || race_runs
}

# ---- The exported RTL, whose bench compares its last state with the simulator's, and SystemC ----

# prepare_native DESIGN CYCLES
prepare_native() {
    design=("$1" --data mackey-glass)
    forget
    calibrate "$2"
}

race_rtl() {
    local cycles=$2 rtl_cycles=$3 round
    prepare_native "$1" "$cycles"
    "$tacsim" export "${design[@]}" --qformats points --cycles "$rtl_cycles" --bench-cycles "$rtl_cycles" --check last \
        --clock cycle --verilog "rtl_$1" 2> /dev/null
    CLOCK=%3R timed "build_$1" make -C "rtl_$1" build/Vbench OPTIMISE='-O2 -march=native'
    for ((round = 0; round < rounds; round++)); do
        (cd "rtl_$1" && build/Vbench) > rtl.out || fail "the RTL of $1 ends in another state"
        awk '/processor time/ { print $1 }' rtl.out >> rtl.times
        timed native fixed "$cycles"
    done
    same_state native calibrated
    printf 'Exported %-3s under Verilator: %.2f million cycles/s; tacsim is %.1f times that   target: 5\n' "$1" \
        "$(calculate "$rtl_cycles / $(median rtl) / 1e6")" "$(calculate "$(median rtl) / $rtl_cycles * $cycles / $(median native)")"
}

bench_rtl() {
    command -v verilator > /dev/null || { echo "skipped: Verilator is not installed" && return; }
    race_rtl bp 6000000 100000
    race_rtl het 30000000 1000000
    for ((round = 0; round < rounds; round++)); do
        rm -rf "$XDG_CACHE_HOME"
        CLOCK=%3R timed default "$tacsim" train het --data mackey-glass --cycles 1e7
    done
    printf "Het, 1e7 cycles with calibration and compiling: %.2f s by the clock   target: under Verilator's build, %.1f s\n" \
        "$(median default)" "$(median build_het)"
}

bench_systemc() {
    local cycles=30000000 few=20000 round cycle
    [ -x "$(dirname "$tacsim")/tacsim-systemc" ] || { echo "skipped: SystemC is not installed" && return; }
    prepare_native het $cycles
    for ((round = 0; round < rounds; round++)); do
        timed start fixed 1 --engine systemc
        timed systemc fixed $few --engine systemc
        timed native fixed $cycles
    done
    timed short fixed $few
    same_state systemc short
    cycle=$(calculate "($(median systemc) - $(median start)) / $few")
    printf 'Het under SystemC: %.0f cycles/s; tacsim is %.0f times that   target: 1000\n' \
        "$(calculate "1 / $cycle")" "$(calculate "$cycle * $cycles / $(median native)")"
}

# ---- What else a user waits for ----

bench_waiting() {
    local round
    design=(het -K 8 -M 100 -N 26 --data synthetic)
    forget
    calibrate 2000000 --runs 2
    for ((round = 0; round < rounds; round++)); do
        CLOCK=%3R timed short "$tacsim" train het --data mackey-glass --cycles 1000
        CLOCK=%3R timed one fixed 2000000 --runs 4
        CLOCK=%3R JOBS=2 timed two fixed 2000000 --runs 4
    done
    cmp -s one.out two.out || fail "one core and two give different results"
    printf 'A run of 1000 cycles, with calibration: %.0f ms by the clock   target: under 50\n' "$(calculate "1000 * $(median short)")"
    printf 'Four runs of het_large on two cores: %.2f times one core   target: 1.8\n' "$(calculate "$(median one) / $(median two)")"
}

# grow ARCH K M N CYCLES: the time is that of CYCLES more cycles, so the data and the test are left out.
grow() {
    local active
    design=("$1" -K "$2" -M "$3" -N "$4" --data synthetic)
    forget
    calibrate $((2 * $5))
    export TACSIM_SPECIALISE=always
    fixed 1 > /dev/null
    timed once fixed "$5"
    timed twice /usr/bin/time -f %M -o memory "$tacsim" train "${design[@]}" --format json --cycles "$(cycles_of $((2 * $5)))" --qformats points
    unset TACSIM_SPECIALISE
    active=$(tr -d ' \n' < twice.out | grep -o '"active":{[^}]*' | tail -1 | grep -o '[0-9]\+' | paste -sd+)
    printf '%-3s K=%-4d M=%-4d N=%-3d %8d active operators, %5.1f ps each, %4d MB\n' "${@:1:4}" $((active)) \
        "$(calculate "($(median twice) - $(median once)) / $5 / ($active) * 1e12")" $(($(cat memory) / 1024))
}

bench_growth() {
    grow het 8 100 26 2000000
    grow het 24 300 78 200000
    grow het 80 1000 260 10000
    grow rbf 128 100 26 500000
    grow rbf 384 300 78 50000
    grow rbf 1280 1000 260 5000
}

[ $# -gt 0 ] || set -- yardstick rtl systemc waiting growth
for part in "$@"; do "bench_$part"; done
