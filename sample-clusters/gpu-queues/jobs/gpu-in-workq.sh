#!/bin/bash
#PBS -N train
#PBS -l ngpus=1
#PBS -l walltime=04:00:00
./train
