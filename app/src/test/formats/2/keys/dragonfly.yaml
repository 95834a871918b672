nodes: n[1-7]
generator: {shape: dragonfly, groups: 3, switchesPerGroup: 2, nodesPerSwitch: 1, speed: NDR, nodes: 'n[2-7]'}
