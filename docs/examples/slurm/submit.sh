#!/bin/sh
# Fuzzes on a Slurm cluster: an array job of shards, then one job that merges them.
#
#   submit.sh FOLDER SHARDS [OPTION OF `passfuzz fuzz`...]
#
# Prints the id of the merge job. That job leaves passfuzz.db and report.html in FOLDER, which all
# nodes must share. PASSFUZZ names the program if it is not on the nodes' PATH, and CPUS is the
# number of cores for each shard. sbatch reads SBATCH_PARTITION, SBATCH_TIMELIMIT and the like.
set -eu

if [ $# -lt 2 ]; then
  echo "usage: $0 FOLDER SHARDS [OPTION OF passfuzz fuzz...]" >&2
  exit 2
fi
here=$(dirname "$0")
folder=$1
shards=$2
shift 2
mkdir -p -- "$folder"
logs=$(printf '%s\n' "$folder" | sed 's/%/%%/g') # sbatch expands % in the name of a log

# All shards get one seed.
case " $* " in
*" --seed "* | *" --seed="*) ;;
*) set -- --seed "$(date +%s)" "$@" ;;
esac
array=$(sbatch --parsable --array="1-$shards" --cpus-per-task="${CPUS:-1}" \
  --output="$logs/shard-%A-%a.log" "$here/shard.sh" "$folder" "$shards" "$@")
array=${array%%;*}
# `afterany`, since a shard that is cancelled or runs out of time still leaves its findings.
sbatch --parsable --dependency="afterany:$array" --output="$logs/merge-$array.log" \
  "$here/merge.sh" "$folder"
