# Unlike nodes, overlapping queues and every kind of limit, for RecordedSchedulesTest.
placewright: 1
name: recorded
nodes:
  - {names: "c[01-12]", cores: 8, memory: 32GB}
  - {names: "c[13-16]", cores: 16, memory: 128GB}
  - {names: "g[1-2]", cores: 16, memory: 128GB, gpus: "a100:4"}
  - {names: "g[3-4]", cores: 16, memory: 64GB, gpus: "v100:2,t4:1"}
switches:
  - {name: l1, nodes: "c[01-04]"}
  - {name: l2, nodes: "c[05-08]"}
  - {name: l3, nodes: "c[09-12]"}
  - {name: l4, nodes: "c[13-16]"}
  - {name: l5, nodes: "g[1-4]"}
  - {name: m1, children: "l[1-3]"}
  - {name: m2, children: "l[4-5]"}
  - {name: top, children: "m[1-2]"}
tags:
  fast: c[03-06,13-14]
  ssd: c[01,05-10]
queues:
  batch: {rule: "gpus=0", default: true, maxTime: 4h, defaultTime: 1h, maxRunningPerUser: 4}
  short: {rule: "*", priority: 5, maxTime: 30m, maxNodes: 4, maxGpus: 1, maxRunning: 3}
  gpu: {rule: "gpus>0", maxTime: 4h}
  wide: {nodes: "c[01-12]", minNodes: 3, wholeNodes: true, placeWait: 10m}
sets:
  l1: c[01-04]
  l2: c[05-08]
  l3: c[09-12]
  l4: c[13-16]
  l5: g[1-4]
  m1: c[01-12]
