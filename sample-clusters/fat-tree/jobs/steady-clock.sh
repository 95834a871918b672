#!/bin/bash
#SBATCH --job-name=steady-clock
#SBATCH --nodes=2 --ntasks-per-node=4
#SBATCH --disable-turbomode
#SBATCH --cpu-freq=2100000
#SBATCH --time=30
srun ./benchmark
