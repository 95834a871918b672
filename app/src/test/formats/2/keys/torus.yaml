nodes: n[01-10]
generator: {shape: torus, size: [3, 3], nodesPerSwitch: 1, speed: 100G, nodes: 'n[02-10]'}
