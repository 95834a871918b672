# The keys that the second format added for node types, racks, networks and notes.
placewright: 2
name: drawn
policy: backfill
placement: slurm
network: compute

nodeTypes:
  compute: {sockets: 2, coresPerSocket: 4, threadsPerCore: 1, installedMemory: 64GB, reservedMemory: 2GB, adapters: 1, weight: 3}
  small: {cores: 4, memory: 15GB, gpus: 't4:1'}
  large: {cores: 32, memory: 500GB, gpus: [{type: a100, count: 4, memory: 80GB}], adapters: 2}

nodes:
  - {names: 'cn[01-07]', type: compute}
  - {names: cn08, type: compute, memory: 30GB}
  - {names: vis1, type: small}
  - names: gpu1
    type: large
    kept:
      htcondor-slots: {slot1: '[Cpus = 32; PartitionableSlot = true]'}

switches:
  - {name: leaf1, network: compute, ports: 8, speed: HDR, nodes: 'cn[01-04],vis1'}
  - name: leaf2
    network: compute
    nodes:
      - {names: 'cn[05-08]', ports: '1/[1-4]'}
      - {names: gpu1, adapter: mlx5_0}
  - {names: 'spine[1-2]', network: compute, chassis: director}
  - {name: store1, network: storage, nodes: {names: gpu1, adapter: mlx5_1}}

links:
  - {from: 'leaf[1-2]', to: 'spine[1-2]'}

queues:
  batch: {rule: '*', default: true, assumedDefault: true}
  pool: {nodes: gpu1, placement: htcondor}

sets:
  b1: {nodes: 'cn[01-04]', key: block}
  b2: {nodes: 'cn[05-08]', key: block}
  pair: cn[01-02]

generatedSets: {names: pair, budget: 4}

racks:
  A1:
    site: north
    room: hall
    row: A
    units: 42
    at: [1200, 4000]
    turn: 180
    holds:
      - {names: 'cn[01-08]', position: 1, width: 1/2}
      - {names: gpu1, position: 21, height: 4}
      - {names: vis1, position: 30, width: 0.5, column: 2}
      - {names: leaf1, position: 42, rear: true}
  A2: {holds: leaf2}
  A3:

notes:
  - Row A is to be cabled anew.
  - {text: Spare ports, at: [40, -80]}

kept:
  slurm-controller: {SuspendExcNodes: vis1}
  slurm-topology: {BlockSizes: '4,8', BlockOrder: 'b2,b1'}
  htcondor-config: {JOB_DEFAULT_REQUESTMEMORY: 512}
