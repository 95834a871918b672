# A Torque cluster whose tags are a curated vocabulary.
placewright: 1
name: tagged-lab

nodes:
  - names: gpu[01-04]
    cores: 12
    memory: 48GB
    gpus: [{type: C2070, count: 2}]
  - names: gpu[05-10]
    cores: 12
    memory: 64GB
    gpus: [{type: K20m, count: 2}]
  - names: gpu[11-13]
    cores: 10
    memory: 32GB
    gpus: [{type: GTX580, count: 2}]
  - names: gpu[14-16]
    cores: 10
    memory: 32GB
    gpus: [{type: GTX690, count: 2}]
  - names: ib[01-16]
    cores: 8
    memory: 24GB
  - names: ib[17-32]
    cores: 16
    memory: 32GB
  - names: phi[01-12]
    cores: 64
    memory: 96GB

switches:
  - name: core
    children: sw-gpu,sw-ib[1-2],sw-phi
  - name: sw-gpu
    nodes: gpu[01-16]
  - name: sw-ib1
    nodes: ib[01-16]
  - name: sw-ib2
    nodes: ib[17-32]
  - name: sw-phi
    nodes: phi[01-12]

tags:
  c10g:
    nodes: gpu[11-16]
    description: 10-core hosts of the gaming cards, for benchmarks only
    status: discouraged
  c12k:
    nodes: gpu[05-10]
    description: 12-core hosts of the Kepler cards, for benchmarks only
    status: discouraged
  c12s:
    nodes: gpu[01-04]
    description: 12-core hosts of the Fermi cards, for benchmarks only
    status: discouraged
  cache-a2a:
    nodes: phi[07-08]
    description: Fast memory as a cache, all-to-all mode
    status: recommended
  cache-quad:
    nodes: phi[01-06]
    description: Fast memory as a cache, quadrant mode
    status: recommended
  cores8:
    nodes: ib[01-16]
    description: 8 cores and 24 GB
    status: recommended
  cores16:
    nodes: ib[17-32]
    description: 16 cores and 32 GB
    status: recommended
  ecc:
    nodes: gpu[01-10]
    description: GPUs with error-correcting memory
    status: recommended
    aliases: [Tesla]
  Fermi:
    nodes: gpu[01-04,11-13]
    description: GPUs of the Fermi generation
    status: recommended
  flat-quad:
    nodes: phi[09-12]
    description: Fast memory addressed directly, quadrant mode
    status: recommended
  GTX:
    nodes: gpu[11-16]
    description: Gaming cards, which never have ecc
    status: recommended
  GTX580:
    nodes: gpu[11-13]
    description: One card model, for benchmarks only
    status: discouraged
  GTX690:
    nodes: gpu[14-16]
    description: One card model, for benchmarks only
    status: discouraged
  ib:
    nodes: ib[01-32]
    description: Choose the queue ib instead
    status: deprecated
  intel:
    rule: '*'
    description: Every node has it
    status: deprecated
  k20:
    nodes: gpu[05-10]
    description: The old name of the Kepler nodes
    status: deprecated
    replacement: K20m
  K20m:
    nodes: gpu[05-10]
    description: Kepler K20m GPUs
    status: recommended
  kf:
    rule: Fermi | K20m
    description: Either Fermi or K20m
    status: recommended
  mic:
    nodes: phi[01-12]
    description: Many-core processors, for benchmarks only
    status: discouraged

tagGroups:
  memory-mode:
    tags: [cache-a2a, cache-quad, flat-quad]
    scope: queue:phi

queues:
  gpu:
    nodes: gpu[01-16]
    default: true
  ib:
    nodes: ib[01-32]
  phi:
    nodes: phi[01-12]
