# A PBS cluster on InfiniBand whose queues overlap. The default queue hands out no GPUs.
placewright: 1
name: gpu-queues

nodes:
  - names: cn[001-029]
    cores: 20
    memory: 64GB
    gpus: [{type: K20, count: 1, memory: 5GB}]
    attributes: {disk: 1TB}
  - names: cn[030-036]
    cores: 22
    memory: 128GB
    attributes: {disk: 2TB}
  - names: cn[037-110]
    cores: 40
    memory: 192GB
    attributes: {disk: 2TB}
  - names: cn[111-132]
    cores: 64
    memory: 256GB
    attributes: {disk: 2TB}
  - names: cn[133-134]
    cores: 32
    memory: 256GB
    gpus: [{type: P100, count: 2, memory: 12GB}]
    attributes: {disk: 2TB}
  - names: cn[135-140]
    cores: 48
    memory: 768GB
    gpus: [{type: V100S, count: 2, memory: 32GB}]
    attributes: {disk: 2TB}

generator:
  shape: fat-tree
  fanout: [20, 7]
  blocking: 2
  speed: 4xEDR

queues:
  biggpu:
    nodes: cn[135-140]
    description: Two 32 GB V100S a node
    scarce: true
    maxTime: 2d
  gpu:
    nodes: cn[001-029]
    description: One K20 a node
    maxTime: 7d
  midgpu:
    nodes: cn[133-134]
    description: Two 12 GB P100 a node
    maxTime: 7d
  workq:
    rule: '!queue:biggpu'
    description: Jobs without GPUs
    default: true
    maxTime: 14d
    maxGpus: 0
