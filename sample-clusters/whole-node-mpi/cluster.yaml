# An HTCondor pool on gigabit Ethernet, with a switch for each subnet.
placewright: 1
name: whole-node-mpi

nodes:
  - names: node[01-24]
    cores: 8
    memory: 16GB
    attributes: {Subnet: 192.168.45}
  - names: node[25-40]
    cores: 8
    memory: 16GB
    attributes: {Subnet: 192.168.46}

switches:
  - name: net45
    nodes:
      - {names: 'node[01-24]', speed: 1G}
  - name: net46
    nodes:
      - {names: 'node[25-40]', speed: 1G}
  - name: router

links:
  - {from: 'net[45-46]', to: router, speed: 1G}
