nodes: n[1-5]
generator: {shape: single-switch, nodesPerSwitch: 4, speed: EDR, nodes: 'n[2-5]'}
