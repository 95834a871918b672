#!/bin/bash
#PBS -q gpu
#PBS -l nodes=1:ecc:GTX
#PBS -l walltime=02:00:00
./simulate
