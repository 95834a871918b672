nodes: n[1-9]
generator: {shape: hypercube, dimensions: 2, numbering: gray, nodesPerSwitch: 2, speed: 4xQDR, nodes: 'n[2-9]'}
