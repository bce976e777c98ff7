#!/bin/sh
#SBATCH --job-name=passfuzz-merge
# The job that follows the array: merge.sh FOLDER
set -eu

"${PASSFUZZ:-passfuzz}" merge "$1"/shard-*.db --db "$1/passfuzz.db"
"${PASSFUZZ:-passfuzz}" report --db "$1/passfuzz.db" --output "$1/report.html"
"${PASSFUZZ:-passfuzz}" findings --db "$1/passfuzz.db"
