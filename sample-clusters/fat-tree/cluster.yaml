# Two levels of Omni-Path: 39 leaves, each with 32 nodes and one uplink to each of 16 spines.
placewright: 1
name: fat-tree

nodes:
  - names: ncm[0001-1032],nrm[001-007,009-216]
    cores: 48
    memory: 192GB
  - names: nrm008
    cores: 48
    memory: 192GB
    state: no-fabric
    reason: the fabric adapter is down

generator:
  shape: fat-tree
  fanout: [32, 39]
  blocking: 2
  speed: 100G

tags:
  ncm:
    nodes: ncm[0001-1032]
    description: The main class of compute node
  nrm:
    nodes: nrm[001-216]
    description: The second class of compute node

queues:
  c18m:
    rule: '*'
    default: true
    maxTime: 5d
