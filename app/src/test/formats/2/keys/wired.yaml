# Every key but those of generators, and every way to write a value.
$schema: cluster.schema.json
placewright: 1
name: keys
description: Every key of the first format
policy: conservative
placement: sets
wholeNodes: true
placeWait: 90s
setKeys: [switch, rack]
spanSets: false
onlyExplicitSets: true
fairShare: 1d12h
maxSwitchWait: '00:10:00'
modulePath: /opt/modulefiles

nodes:
  - login1
  - names: cn[01-08]
    cores: 8
    memory: 32GB
    tags: [ib, old]
    attributes: {rack: 1, disk: 2TB, ssd: true, nets: [ib, eth], serial: '007', model: {text: 2TB}}
    kept:
      slurm: {Weight: 7, NodeAddr: '{node}-ib'}
      pbs: {sharing: force_excl}
      torque: {note: first rack}
      htcondor: {Arch: X86_64}
  - {names: [cn09, cn10], cores: 8, memory: 32000, tags: ib, state: drained, reason: Lüfter defekt}
  - {names: cn11, cores: 8, state: down, reason: no power}
  - {names: cn12, cores: 8, state: no-fabric}
  - names: gpu[1-2]
    cores: 16
    memory: 128GB
    state: up
    gpus: [{type: v100, count: 2, memory: 32GB}, {type: t4, count: 1}]
    kept:
      slurm-gres: {'1': 'Name=gpu Type=v100 File=/dev/nvidia[0-1]', '2': Name=gpu Type=t4 File=/dev/nvidia2}
  - {names: gpu3, cores: 16, gpus: {type: a100, count: 4, memory: 80GB}}
  - {names: gpu4, cores: 16, gpus: 2}

switches:
  - name: leaf1
    description: Left
    guid: '0x0002c90200400001'
    nodes: cn[01-08]
  - name: leaf2
    nodes:
      - {names: 'cn[09-12]', ports: 1-4, speed: EDR, adapter: mlx5_0}
      - gpu[1-2]
  - name: leaf3
    nodes: {names: 'gpu[3-4]', ports: [3, 7], speed: 100G, adapter: mlx5_1}
  - {name: top, children: 'leaf[2-3]'}
  - names: spine[1-2]
  - unused

links:
  - {from: leaf1, to: spine1, fromPorts: 17-18, toPorts: [1, 2], speed: 4xEDR}
  - {from: 'leaf[1-2]', to: spine2, count: 2, speed: 100G}
  - {from: leaf2, to: spine1, fromPorts: 17, toPorts: 3}

outages:
  - {switch: unused, state: down, reason: unplugged}
  - {link: [leaf2, spine2], state: drained, reason: errors}
  - {adapter: cn08, state: down, reason: bent cable}

tags:
  unassigned:
  ecc: gpu[1-4]
  new: {rule: '!old', description: After the upgrade, status: recommended, aliases: fresh}
  old: {nodes: cn09, status: deprecated, replacement: new, aliases: [legacy, vintage]}
  slow: {nodes: [cn01, cn02], status: discouraged}
  plain: {nodes: login1, status: unrated}

tagGroups:
  age: {tags: [new, old], scope: 'cores>1'}

queues:
  batch:
    rule: gpus=0 & cores>1
    description: Most jobs
    default: true
    maxTime: 2d
    defaultTime: 1h
    maxGpus: 0
    maxRunningPerUser: 50
    policy: easy
    placement: compact
    wholeNodes: false
    placeWait: 1m
    kept:
      slurm: {AllowGroups: staff}
      pbs: {acl_user_enable: 'True', acl_users: ann}
  gpu:
    nodes: gpu[1-4]
    scarce: true
    priority: 5
    minNodes: 1
    maxNodes: 4
    maxRunning: 9
    policy: fcfs
    placement: isolated
  closed: {rule: old, enabled: false, started: false, policy: greedy, placement: first-fit, setKeys: rack}
  login: login1
  empty:

sets:
  left: cn[01-08]
  right: {nodes: 'cn[09-12],gpu[1-2]'}
  rack1: {rule: rack=1, key: rack}

positions:
  spine1: [10, -40]

kept:
  slurm: {SelectType: select/cons_tres}
  slurm-nodesets: {fast: Feature=ib}
  slurm-topology: {BlockSizes: 4}
  pbs: {scheduling: 'True'}
  pbs-resources: {scratch: size}
