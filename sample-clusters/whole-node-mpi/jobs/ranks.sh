#!/bin/bash
#SBATCH --job-name=ranks
#SBATCH --ntasks=64
#SBATCH --time=1:00:00
srun ./solver
