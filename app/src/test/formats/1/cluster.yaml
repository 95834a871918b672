placewright: 1
name: format-1
description: Every key of the first format
policy: easy
placement: compact
fairShare: 7d
maxSwitchWait: 10m
modulePath: modulefiles

nodes:
  - names: cn[01-04,06-12]
    cores: 8
    memory: 32GB
    attributes:
      disk: 2TB
      nets: [ib, eth]
      rack: 1
      serial: '007'
      ssd: true
  - names: cn05
    cores: 8
    memory: 32GB
    attributes:
      disk: 2TB
      nets: [ib, eth]
      rack: 1
      serial: '007'
      ssd: true
    state: down
    reason: memory
  - names: extra[1-2]
    cores: 8
    memory: 32000MB
    kept:
      slurm: {Weight: 7}
  - names: gpu[1-4]
    cores: 16
    memory: 128GB
    gpus:
      - {type: v100, count: 2, memory: 32GB}
  - names: spare1
    cores: 8
    state: drained
    reason: Lüfter defekt

switches:
  - name: leaf1
    description: Left
    guid: '0x0002c90200400001'
    nodes: cn[01-08],extra[1-2]
  - name: leaf2
    nodes:
      - {names: 'cn[09-12],gpu[1-4],spare1', ports: 1-9, speed: 4xEDR, adapter: mlx5_0}
  - name: spine1
  - name: spine2

links:
  - {from: leaf1, to: spine1, fromPorts: 17-18, toPorts: 1-2, speed: 4xEDR}
  - {from: 'leaf[1-2]', to: spine2, count: 2, speed: 100G}
  - {from: leaf2, to: spine1, count: 2, speed: 4xEDR}

outages:
  - link: [leaf2, spine2]
    state: drained
    reason: errors

tags:
  ecc: gpu[1-4]
  new:
    rule: '!old'
    description: After the upgrade
    status: recommended
  old:
    nodes: cn[01-04]
    status: deprecated
    replacement: new
    aliases: [legacy]

tagGroups:
  age:
    tags: [new, old]

queues:
  batch:
    rule: gpus=0
    default: true
    maxTime: 2d
    defaultTime: 1h
    maxGpus: 0
    maxRunningPerUser: 50
    placeWait: 1m
  gpu:
    nodes: gpu[1-4]
    description: Graphics
    scarce: true
    priority: 5
    minNodes: 1
    maxNodes: 4
    maxRunning: 9
    policy: conservative
    wholeNodes: true
  old:
    rule: old
    enabled: false
    started: false
    placement: sets
    setKeys: [switch]

sets:
  left: cn[01-08]
  rack1:
    rule: rack=1
    key: rack

positions:
  spine1: [10, -40]
