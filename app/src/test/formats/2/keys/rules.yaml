# Every key of the site's rules. No value is Slurm's default, so that each is written back.
placewright: 2
name: rules
nodes: {names: 'c[1-4]', cores: 8, memory: 32GB, gpus: 2, tags: ib}
queues:
  batch: {nodes: 'c[1-4]', default: true}

faults:
  - {file: slurm.conf, line: 12, refused: true, releases: 23.11-, cause: the key FastSchedule is no longer read}

slurmConfig:
  ClusterName: rules
  Version: 24.11.5
  Whole: true
  AccountingStorageEnforce: [associations, limits, qos]
  AccountingStorageTRES: gres/gpu
  AccountingStorageType: accounting_storage/slurmdbd
  AllowSpecResourcesUsage: true
  BurstBufferType: burst_buffer/lua
  CliFilterPlugins: lua
  CompleteWait: 32
  DefCpuPerGPU: 2
  DefMemPerCPU: 1000
  DefMemPerGPU: 4000
  DefMemPerNode: 2000
  DependencyParameters: kill_invalid_depend
  DisableRootJobs: true
  EnforcePartLimits: all
  FairShareDampeningFactor: 2
  FastSchedule: 0
  FederationParameters: fed_display
  GresTypes: gpu
  JobRequeue: false
  JobSubmitPlugins: lua
  KillWait: 60
  LicenseParameters: RemoteFuzzyMatch
  MaxArraySize: 5001
  MaxBatchRequeue: 3
  MaxJobCount: 50000
  MaxMemPerCPU: 4000
  MaxMemPerNode: 30000
  MaxTasksPerNode: 128
  MCSParameters: enforced
  MCSPlugin: mcs/user
  MinJobAge: 60
  NodeFeaturesPlugins: node_features/helpers
  OverTimeLimit: 5
  PlugStackConfig: true
  PreemptExemptTime: '00:05:00'
  PreemptMode: REQUEUE
  PreemptParameters: youngest_first
  PreemptType: preempt/qos
  PriorityCalcPeriod: 2
  PriorityDecayHalfLife: 14-0
  PriorityFavorSmall: true
  PriorityFlags: [MAX_TRES, ACCRUE_ALWAYS]
  PriorityMaxAge: 3-0
  PriorityParameters: site=1
  PrioritySiteFactorParameters: factor
  PrioritySiteFactorPlugin: site_factor/example
  PriorityType: priority/multifactor
  PriorityUsageResetPeriod: monthly
  PriorityWeightAge: 1000
  PriorityWeightAssoc: 200
  PriorityWeightFairshare: 10000
  PriorityWeightJobSize: 300
  PriorityWeightPartition: 400
  PriorityWeightQOS: 5000
  PriorityWeightTRES: CPU=10,GRES/gpu=20
  PrivateData: usage
  PrologFlags: Alloc
  PrologSlurmctld: true
  ResumeProgram: true
  ResumeRate: 50
  ResumeTimeout: 600
  ResvOverRun: 10
  ReturnToService: 2
  SchedulerParameters: bf_continue,bf_window=2880
  SchedulerTimeSlice: 60
  SchedulerType: sched/builtin
  SelectType: select/cons_tres
  SelectTypeParameters: CR_Core_Memory
  SlurmctldParameters: enable_configless
  SlurmdParameters: config_overrides
  SuspendProgram: true
  SuspendTime: 900
  TopologyParam: TopoOptional
  TopologyPlugin: topology/tree
  TrackWCKey: true
  OtherKeys: SiteSetting

licences:
  solver: {Total: 4, Nodes: 'c[1-2]'}
  mesher@db: {Total: 10, Remote: true}

qos:
  normal:
  debug:
    Priority: 50
    Flags: [DenyOnLimit, NoDecay]
    Preempt: normal
    PreemptMode: cancel
    PreemptExemptTime: '00:02:00'
    GraceTime: 30
    UsageFactor: 1.5
    UsageThreshold: 0.25
    LimitFactor: 2
    MaxJobsPerUser: 1
    MaxJobsAccruePerUser: 2
    MaxSubmitJobsPerUser: 3
    MaxTRESPerUser: cpu=16
    MaxTRESRunMinsPerUser: cpu=1000
    MaxJobsPerAccount: 4
    MaxJobsAccruePerAccount: 5
    MaxSubmitJobsPerAccount: 6
    MaxTRESPerAccount: cpu=24,gres/gpu=4
    MaxTRESRunMinsPerAccount: cpu=2000
    MinTRESPerJob: cpu=2
    GrpJobs: 7
    GrpJobsAccrue: 8
    GrpSubmitJobs: 9
    GrpTRES: node=3
    GrpTRESMins: cpu=90000
    GrpTRESRunMins: cpu=3000
    GrpWall: 30-0
    MaxTRESPerJob: mem=48G
    MaxTRESPerNode: gres/gpu=1
    MaxTRESMinsPerJob: cpu=400
    MaxWall: '00:30:00'
    MinPrioThreshold: 10
    OtherKeys: SiteLimit

associations:
  root:
  chem:
    Parent: root
    Fairshare: 60
    Priority: 5
    QOS: [debug, normal]
    DefaultQOS: normal
    MaxJobs: 20
    MaxJobsAccrue: 21
    MaxSubmitJobs: 22
    MaxTRESRunMins: cpu=50000
    GrpJobs: 23
    GrpJobsAccrue: 24
    GrpSubmitJobs: 25
    GrpTRES: cpu=28
    GrpTRESMins: cpu=1000000
    GrpTRESRunMins: cpu=60000
    GrpWall: 90-0
    MaxTRESPerJob: node=3
    MaxTRESPerNode: cpu=6
    MaxTRESMinsPerJob: cpu=40000
    MaxWall: 2-0
    MinPrioThreshold: 3
    OtherKeys: SiteLimit
  chem/ann: {Default: true, Fairshare: parent}
  chem/bob/batch: {MaxJobs: 2}

reservations:
  course:
    StartTime: '2026-12-28T11:00:00Z'
    EndTime: '2026-12-28T13:00:00Z'
    Nodes: c[1-2]
    Cores: c1=4
    TRES: cpu=12
    PartitionName: batch
    Features: ib
    Licenses: solver:1
    Users: ann
    Groups: staff
    Accounts: chem
    QOS: normal
    AllowedPartitions: batch
    Flags: [SPEC_NODES, MAGNETIC]
    MaxStartDelay: '00:10:00'

readAt: '2026-12-28T10:00:00Z'
licenceUsage:
  mesher@db: {Used: 2, Reserved: 1, LastConsumed: 5, LastDeficit: 3}
usage:
  chem/ann: {RawUsage: 86400, GrpTRESRaw: cpu=1440, FairShare: 0.5}
