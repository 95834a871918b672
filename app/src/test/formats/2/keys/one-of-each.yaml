nodes: n1
switches: {names: 'leaf[1-2]'}
links: {from: leaf1, to: leaf2, count: 2, fromPorts: 1-2, toPorts: 3-4, speed: EDR}
