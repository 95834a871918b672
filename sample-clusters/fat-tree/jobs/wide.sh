#!/bin/bash
#SBATCH --job-name=wide
#SBATCH --nodes=256 --ntasks-per-node=48
#SBATCH --time=12:00:00
#SBATCH --no-requeue
srun ./solver
