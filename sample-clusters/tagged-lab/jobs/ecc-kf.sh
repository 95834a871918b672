#!/bin/bash
#PBS -q gpu
#PBS -l nodes=4:ecc:kf
#PBS -l walltime=02:00:00
./simulate
