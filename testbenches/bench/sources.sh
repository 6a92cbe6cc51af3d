#!/bin/bash
# Times the CEP paper's table and the k-means family, compiling included.
set -euo pipefail
tacsim=${TACSIM:-build/tacsim}
XDG_CACHE_HOME=$(mktemp -d)
export XDG_CACHE_HOME
trap 'rm -r "$XDG_CACHE_HOME"' EXIT
TIMEFORMAT='%2R s (processor: %2U s)'

timed() {
    printf '%-58s' "$1"
    shift
    { time "$tacsim" "$@" > /dev/null 2>&1; } 2>&1
}

timed "CEP's Table II, 500 runs (target: under 60 s)" tables --paper cep
timed "cep, Mackey-Glass, 20 units" train cep
timed "cep, synthetic letters" train cep --data letters
for rule in optm cons sqrt trad; do
    timed "kmeans, $rule, K=16, S-curve, 1e7 cycles" train kmeans --data s-curve --partition "$rule" --cycles 1e7
done
