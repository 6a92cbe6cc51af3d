#!/bin/bash
#SBATCH --job-name=tacsim-sweep
#SBATCH --array=1-8
#SBATCH --requeue
#
# A sweep as a Slurm job array: each task works out one shard, and keeps a journal in FOLDER.
#
#     sbatch --array=1-32 --cpus-per-task=8 sweep.sbatch FOLDER ARCH[,ARCH...] [OPTION...]
#     tacsim sweep --merge FOLDER/*.journal --plot front.svg
#
# After a time limit or a failed node, submit the same line again: each task goes on from its journal.
set -euo pipefail

if (($# < 2)) || [[ ${SLURM_ARRAY_TASK_STEP:-} != 1 ]] ||
    ((SLURM_ARRAY_TASK_MAX - SLURM_ARRAY_TASK_MIN + 1 != SLURM_ARRAY_TASK_COUNT)); then
    echo "usage: sbatch --array=1-N sweep.sbatch FOLDER ARCH[,ARCH...] [OPTION...]" >&2
    exit 2
fi
folder=$1
shift
shard=$((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN + 1))
shards=$SLURM_ARRAY_TASK_COUNT

mkdir -p -- "$folder"
exec "${TACSIM:-tacsim}" sweep --jobs "${SLURM_CPUS_ON_NODE:-1}" "$@" \
    --shard "$shard/$shards" --journal "$folder/$shard-of-$shards.journal"
