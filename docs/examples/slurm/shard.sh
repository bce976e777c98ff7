#!/bin/sh
#SBATCH --job-name=passfuzz
#SBATCH --signal=B:TERM@60
# One task of the array that submit.sh starts: shard.sh FOLDER SHARDS [OPTION...]
# A minute before the job's time limit, SIGTERM ends the campaign in good order.
set -eu

folder=$1
shards=$2
shift 2
"${PASSFUZZ:-passfuzz}" fuzz --shard "$SLURM_ARRAY_TASK_ID/$shards" \
  --jobs "${SLURM_CPUS_PER_TASK:-1}" \
  --db "$folder/shard-$SLURM_ARRAY_JOB_ID-$SLURM_ARRAY_TASK_ID.db" "$@" &
campaign=$!
trap 'kill -TERM "$campaign"' TERM

status=0
wait "$campaign" || status=$?
if [ "$status" -gt 128 ]; then # the signal ended the wait, and not yet the campaign
  status=0
  wait "$campaign" || status=$?
fi
[ "$status" -le 1 ] # status 1 means findings, which is no failure of the job
