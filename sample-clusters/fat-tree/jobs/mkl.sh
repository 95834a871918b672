#!/bin/bash
#SBATCH --job-name=mkl
#SBATCH --ntasks=96
#SBATCH --time=1:00:00
module load intel
module load python
srun ./solver
