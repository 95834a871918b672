placewright: 1
name: fat-tree

nodes:
  - names: n[01-17]
    cores: 4

generator:
  shape: fat-tree
  fanout: [4, 4]
  blocking: 2
  speed: 4xHDR
  nodes: n[02-17]
