# 4,096 switches with 9 nodes each. Neighbours' numbers differ by a power of two,
# and a switch's ports after its nodes' lead along dimensions 1 to 12 in turn.
placewright: 1
name: hypercube-12d

nodes:
  - names: n[00001-36864]
    cores: 24
    memory: 128GB

generator:
  shape: hypercube
  dimensions: 12
  numbering: binary
  nodesPerSwitch: 9
  speed: 4xFDR

queues:
  workq:
    rule: '*'
    default: true
