# A 3-D hypercube in Gray order: consecutive switches are neighbours.
placewright: 1
name: cube-16

nodes:
  - names: n[101-102,201-202,301-302,401-402,501-502,601-602,701-702,801-802]
    cores: 4

switches:
  - name: s1
    nodes: n[101-102]
  - name: s2
    nodes: n[201-202]
  - name: s3
    nodes: n[301-302]
  - name: s4
    nodes: n[401-402]
  - name: s5
    nodes: n[501-502]
  - name: s6
    nodes: n[601-602]
  - name: s7
    nodes: n[701-702]
  - name: s8
    nodes: n[801-802]

links:
  - {from: s1, to: 's[2,4,8]'}
  - {from: s2, to: 's[3,7]'}
  - {from: s3, to: 's[4,6]'}
  - {from: s4, to: s5}
  - {from: s5, to: 's[6,8]'}
  - {from: s6, to: s7}
  - {from: s7, to: s8}

queues:
  workq:
    rule: '*'
    default: true

sets:
  all: n[101-102,201-202,301-302,401-402,501-502,601-602,701-702,801-802]
  edge1: n[101-102,201-202]
  edge2: n[301-302,401-402]
  edge3: n[501-502,601-602]
  edge4: n[701-702,801-802]
  face1: n[101-102,201-202,301-302,401-402]
  face2: n[501-502,601-602,701-702,801-802]
  s1: n[101-102]
  s2: n[201-202]
  s3: n[301-302]
  s4: n[401-402]
  s5: n[501-502]
  s6: n[601-602]
  s7: n[701-702]
  s8: n[801-802]
