#!/bin/bash
#PBS -I
#PBS -q midgpu
#PBS -l select=2:ncpus=32:ngpus=2
#PBS -l walltime=01:00:00
