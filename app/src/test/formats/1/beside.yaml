placewright: 1
name: beside

nodes:
  - names: n[1-4]
    cores: 1
  - names: n5
    cores: 1
    state: drained
    reason: firmware

generator:
  shape: single-switch
  nodesPerSwitch: 4
  speed: 4xEDR
  nodes: n[2-5]

tags:
  old: n2
