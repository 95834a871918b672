#!/bin/bash
#PBS -q gpu
#PBS -l nodes=2:Tesla
#PBS -l walltime=02:00:00
./simulate
