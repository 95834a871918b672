# Eight NVLink racks under Slurm, with a network rail for each GPU and a separate storage fabric.
placewright: 2
name: gpu-pods
policy: backfill
placement: slurm
fairShare: 7d

nodeTypes:
  tray: {sockets: 2, coresPerSocket: 72, installedMemory: 960GB, gpus: 'gb200:4'}

nodes:
  - {names: 'gpu[001-022,024-144]', type: tray}
  - {names: gpu023, type: tray, state: drained, reason: GPU 2 has fallen off the bus}

switches:
  # The compute fabric: four units of 36 nodes, each with a leaf for every rail.
  - name: su1-rail1
    network: compute
    nodes:
      - {names: 'gpu[001-036]', ports: 1-36, speed: NDR, adapter: mlx5_0}
  - name: su1-rail2
    network: compute
    nodes:
      - {names: 'gpu[001-036]', ports: 1-36, speed: NDR, adapter: mlx5_1}
  - name: su1-rail3
    network: compute
    nodes:
      - {names: 'gpu[001-036]', ports: 1-36, speed: NDR, adapter: mlx5_2}
  - name: su1-rail4
    network: compute
    nodes:
      - {names: 'gpu[001-036]', ports: 1-36, speed: NDR, adapter: mlx5_3}
  - name: su2-rail1
    network: compute
    nodes:
      - {names: 'gpu[037-072]', ports: 1-36, speed: NDR, adapter: mlx5_0}
  - name: su2-rail2
    network: compute
    nodes:
      - {names: 'gpu[037-046,048-072]', ports: '1-10,12-36', speed: NDR, adapter: mlx5_1}
      - {names: gpu047, ports: 11, speed: NDR, adapter: mlx5_2}
  - name: su2-rail3
    network: compute
    nodes:
      - {names: 'gpu[037-046,048-072]', ports: '1-10,12-36', speed: NDR, adapter: mlx5_2}
      - {names: gpu047, ports: 11, speed: NDR, adapter: mlx5_1}
  - name: su2-rail4
    network: compute
    nodes:
      - {names: 'gpu[037-072]', ports: 1-36, speed: NDR, adapter: mlx5_3}
  - name: su3-rail1
    network: compute
    nodes:
      - {names: 'gpu[073-108]', ports: 1-36, speed: NDR, adapter: mlx5_0}
  - name: su3-rail2
    network: compute
    nodes:
      - {names: 'gpu[073-108]', ports: 1-36, speed: NDR, adapter: mlx5_1}
  - name: su3-rail3
    network: compute
    nodes:
      - {names: 'gpu[073-108]', ports: 1-36, speed: NDR, adapter: mlx5_2}
  - name: su3-rail4
    network: compute
    nodes:
      - {names: 'gpu[073-108]', ports: 1-36, speed: NDR, adapter: mlx5_3}
  - name: su4-rail1
    network: compute
    nodes:
      - {names: 'gpu[109-144]', ports: 1-36, speed: NDR, adapter: mlx5_0}
  - name: su4-rail2
    network: compute
    nodes:
      - {names: 'gpu[109-144]', ports: 1-36, speed: NDR, adapter: mlx5_1}
  - name: su4-rail3
    network: compute
    nodes:
      - {names: 'gpu[109-144]', ports: 1-36, speed: NDR, adapter: mlx5_2}
  - name: su4-rail4
    network: compute
    nodes:
      - {names: 'gpu[109-144]', ports: 1-36, speed: NDR, adapter: mlx5_3}
  - {names: 'spine[1-6]', network: compute}

  # The storage fabric.
  - name: io-leaf1
    network: storage
    nodes:
      - {names: 'gpu[001-036]', ports: 1-36, speed: HDR, adapter: mlx5_4}
  - name: io-leaf2
    network: storage
    nodes:
      - {names: 'gpu[037-072]', ports: 1-36, speed: HDR, adapter: mlx5_4}
  - name: io-leaf3
    network: storage
    nodes:
      - {names: 'gpu[073-108]', ports: 1-36, speed: HDR, adapter: mlx5_4}
  - name: io-leaf4
    network: storage
    nodes:
      - {names: 'gpu[109-144]', ports: 1-36, speed: HDR, adapter: mlx5_4}
  - {names: 'io-spine[1-2]', network: storage}

  # An NVLink domain in each rack.
  - {name: nvswitch1, network: nvlink, nodes: 'gpu[001-018]'}
  - {name: nvswitch2, network: nvlink, nodes: 'gpu[019-036]'}
  - {name: nvswitch3, network: nvlink, nodes: 'gpu[037-054]'}
  - {name: nvswitch4, network: nvlink, nodes: 'gpu[055-072]'}
  - {name: nvswitch5, network: nvlink, nodes: 'gpu[073-090]'}
  - {name: nvswitch6, network: nvlink, nodes: 'gpu[091-108]'}
  - {name: nvswitch7, network: nvlink, nodes: 'gpu[109-126]'}
  - {name: nvswitch8, network: nvlink, nodes: 'gpu[127-144]'}

links:
  - {from: 'su[1-4]-rail[1-4]', to: 'spine[1-6]', count: 6, speed: NDR}
  - {from: 'io-leaf[1-4]', to: 'io-spine[1-2]', count: 6, speed: HDR}

sets:
  nvl1: {nodes: 'gpu[001-018]', key: block}
  nvl2: {nodes: 'gpu[019-036]', key: block}
  nvl3: {nodes: 'gpu[037-054]', key: block}
  nvl4: {nodes: 'gpu[055-072]', key: block}
  nvl5: {nodes: 'gpu[073-090]', key: block}
  nvl6: {nodes: 'gpu[091-108]', key: block}
  nvl7: {nodes: 'gpu[109-126]', key: block}
  nvl8: {nodes: 'gpu[127-144]', key: block}

racks:
  A1:
    room: hall
    row: A
    units: 42
    holds:
      - {names: 'gpu[001-008]', position: 9}
      - {names: nvswitch1, position: 17, height: 9}
      - {names: 'gpu[009-018]', position: 26}
  A2:
    room: hall
    row: A
    units: 42
    holds:
      - {names: 'gpu[019-026]', position: 9}
      - {names: nvswitch2, position: 17, height: 9}
      - {names: 'gpu[027-036]', position: 26}
  A3:
    room: hall
    row: A
    units: 42
    holds:
      - {names: 'gpu[037-044]', position: 9}
      - {names: nvswitch3, position: 17, height: 9}
      - {names: 'gpu[045-054]', position: 26}
  A4:
    room: hall
    row: A
    units: 42
    holds:
      - {names: 'gpu[055-062]', position: 9}
      - {names: nvswitch4, position: 17, height: 9}
      - {names: 'gpu[063-072]', position: 26}
  A5:
    room: hall
    row: A
    units: 42
    holds:
      - {names: 'su[1-2]-rail[1-4]', position: 3, height: 2}
      - {names: 'spine[1-3]', position: 21, height: 4}
      - {names: 'io-leaf[1-2],io-spine1', position: 36, height: 2}
  B1:
    room: hall
    row: B
    units: 42
    holds:
      - {names: 'gpu[073-080]', position: 9}
      - {names: nvswitch5, position: 17, height: 9}
      - {names: 'gpu[081-090]', position: 26}
  B2:
    room: hall
    row: B
    units: 42
    holds:
      - {names: 'gpu[091-098]', position: 9}
      - {names: nvswitch6, position: 17, height: 9}
      - {names: 'gpu[099-108]', position: 26}
  B3:
    room: hall
    row: B
    units: 42
    holds:
      - {names: 'gpu[109-116]', position: 9}
      - {names: nvswitch7, position: 17, height: 9}
      - {names: 'gpu[117-126]', position: 26}
  B4:
    room: hall
    row: B
    units: 42
    holds:
      - {names: 'gpu[127-134]', position: 9}
      - {names: nvswitch8, position: 17, height: 9}
      - {names: 'gpu[135-144]', position: 26}
  B5:
    room: hall
    row: B
    units: 42
    holds:
      - {names: 'su[3-4]-rail[1-4]', position: 3, height: 2}
      - {names: 'spine[4-6]', position: 21, height: 4}
      - {names: 'io-leaf[3-4],io-spine2', position: 36, height: 2}

queues:
  train: {rule: '*', description: Whole nodes for training, default: true, wholeNodes: true, maxTime: 2d}
  debug: {nodes: 'gpu[127-144]', description: Short trials, maxNodes: 4, maxTime: 1h}

slurmConfig:
  Whole: true
  Version: 24.11.5
  TopologyPlugin: topology/block
  GresTypes: gpu
  SchedulerType: sched/backfill
  SelectType: select/cons_tres
  PriorityType: priority/multifactor
  PriorityWeightAge: 1000
  PriorityWeightFairshare: 10000
  AccountingStorageEnforce: associations,limits

associations:
  root: {}
  language: {Parent: root, Fairshare: 60}
  language/user1: {Fairshare: 1}
  language/user2: {Fairshare: 1}
  language/user3: {Fairshare: 1}
  language/user4: {Fairshare: 1}
  language/user5: {Fairshare: 1}
  vision: {Parent: root, Fairshare: 30}
  vision/user6: {Fairshare: 1}
  vision/user7: {Fairshare: 1}
  vision/user8: {Fairshare: 1}
  vision/user9: {Fairshare: 1}
  vision/user10: {Fairshare: 1}
  students: {Parent: root, Fairshare: 10, GrpTRES: node=36}
  students/user11: {Fairshare: 1}
  students/user12: {Fairshare: 1}
