#!/bin/bash
#PBS -N small
#PBS -q biggpu
#PBS -l select=1:ncpus=4:mem=16gb:ngpus=1
#PBS -l walltime=04:00:00
./train
