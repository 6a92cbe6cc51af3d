#!/bin/bash
# Times the loading of a table of a million rows and 100 columns, and the start of short runs.
set -euo pipefail
tacsim=${TACSIM:-build/tacsim}
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

# Runs tacsim, and sets `seconds` and `kilobytes`.
measure() {
    /usr/bin/time -f '%e %M' -o "$folder/time" "$tacsim" "$@" > /dev/null
    read -r seconds kilobytes < "$folder/time"
}

awk 'BEGIN {
    srand(1)
    for (row = 0; row < 10000; row++)
        for (column = 1; column <= 100; column++)
            printf "%.4f%s", 2 * rand() - 1, column < 100 ? "," : "\n"
}' > "$folder/part.csv"
for _ in $(seq 100); do cat "$folder/part.csv"; done > "$folder/table.csv"

# A lookup table of one cell adds the least work to the loading.
measure train tbl --levels 1 --cycles 1 --data "$folder/table.csv"
awk -v bytes="$(stat -c %s "$folder/table.csv")" -v seconds="$seconds" -v kilobytes="$kilobytes" 'BEGIN {
    printf "Load 1e6 x 100 (%.0f MB)   %5.0f MB/s   target: at least 100\n", bytes / 1e6, bytes / 1e6 / seconds
    printf "  peak memory              %5.0f MB     target: near the 800 of the numbers\n", kilobytes * 1024 / 1e6
}'

for task in mackey-glass letters synthetic parity; do
    start=$(date +%s%N)
    "$tacsim" train tbl --levels 1 --cycles 1 --data "$task" > /dev/null
    printf 'Start on %-17s %5d ms     target: under 50\n' "$task" $((($(date +%s%N) - start) / 1000000))
done
