#!/bin/sh
#SBATCH --nodes=2 --time=10 --job-name=script
module load solver/1
module load absent
./run
