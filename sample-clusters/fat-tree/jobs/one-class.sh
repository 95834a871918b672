#!/bin/bash
#SBATCH --job-name=one-class
#SBATCH --partition=c18m
#SBATCH --ntasks=1920
#SBATCH -C ncm
#SBATCH --time=2:00:00
srun ./solver
