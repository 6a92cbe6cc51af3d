#!/bin/bash
# Times sweeps: cost points on one core, their memory, and a training sweep against its runs alone.
set -euo pipefail
tacsim=${TACSIM:-build/tacsim}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Sets `wall` and `cpu` in seconds, and `memory` in kB.
measure() {
    /usr/bin/time -o "$scratch/time" -f '%e %U %S %M' "$@" >/dev/null
    read -r wall cpu memory < <(awk '{ print $1, $2 + $3, $4 }' "$scratch/time")
}

for architecture in het rbf; do
    for format in text csv json; do
        measure "$tacsim" sweep $architecture -K 2:201 -M 1:250 --jobs 1 --format $format
        awk -v name="$architecture, $format" -v cpu="$cpu" \
            'BEGIN { printf "%-34s %7.0f points/s   target: 20000\n", "costing " name, 50000 / cpu }'
    done
done

for inputs in 10 1000; do
    measure "$tacsim" sweep het -K 1:1000 -M "1:$inputs"
    printf '%-34s %7d kB         target: no growth\n' "memory, $((1000 * inputs)) points" "$memory"
done

# The first sweep compiles the engines, which the runs alone and the second sweep then find in the cache.
training() {
    local title=$1 alone=0 alone_cpu=0 command
    shift
    "$tacsim" sweep "$@" --replay | grep -o 'tacsim train .*' >"$scratch/commands"
    while read -ra command; do
        measure "$tacsim" "${command[@]:1}" --jobs 1 2>/dev/null
        read -r alone alone_cpu < <(awk "BEGIN { print $alone + $wall, $alone_cpu + $cpu }")
    done <"$scratch/commands"
    measure "$tacsim" sweep "$@"
    awk -v title="$title" -v alone="$alone" -v wall="$wall" -v cores="$(nproc)" -v cpu="$cpu" \
        -v alone_cpu="$alone_cpu" 'BEGIN {
        printf "%-34s %7.2f            target: 1.10 (%.2f s against %.2f s alone, on %d cores; CPU time x%.2f)\n",
            title, wall / (alone / cores), wall, alone, cores, cpu / alone_cpu }'
}

training "training / (alone / cores), 1 run" het,bp -K 4:64:x2 --hidden 8,16,32 --data mackey-glass --cycles 2e6
training "training / (alone / cores), 5 runs" het,rbf -K 2:64:x2 --data mackey-glass --runs 5 --cycles 5e5
