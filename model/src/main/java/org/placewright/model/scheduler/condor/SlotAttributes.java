package org.placewright.model.scheduler.condor;

import java.util.regex.Pattern;

/** The kinds of attribute in a slot's ad, which decide what a cluster keeps of it, and what it means if one is not there. */
public final class SlotAttributes {
    /** What a daemon reports of itself, its load and its jobs. None of it describes the hardware. */
    private static final Pattern STATUS_ATTRIBUTE = Pattern.compile(
            "(?i)(Accept|Account|Activity|ActivationRequests$|ClaimRequests$|NewDSlot|PrivateNetworkName$|HasStartDaemonAd$|Address|Assigned|Auth|Available|Can(Hib|Swap)|Checkpoint|Child|Client|Clock|COLLECTOR|Concurrency|Condor|Console|Consumption|Cpu(Busy|Is|s$|sUsage)|CUDA|Current|Daemon|Dedicated|Detected|Device|Disk(Usage)?$|Drain|Dynamic|Entered|Exe|Expected|Fetch|Global|GPUs|HardwareAddr|Hibernat|Image|Is(Local|Valid|Wake)|Job|Keyboard|KFlops|Last|Load|Machine|Max(Claim|Job)|Memory(Usage)?$|Mips|Monitor|My(Addr|Current|Type)|Name$|Next|Nice|Num(Dyn|Pids|Cpus)|OCL|Offline|Partitionable|Preempt|PSlot|Public|Rank$|Recent|Remote|Requirements|Resident|Retirement|ServerTime|Slot|Start(d|er|$)|State$|SubnetMask|Target|Time(To|Of)|Total|Unhibernate|Update|Uptime|Utsname|VirtualMemory|Wake|Within|Absent$|ParallelSchedulingGroup"
                    + "|AvgTransfer|BackfillSlot|Broken(Context|Slot|Reasons)|CgroupEnforced|Claim(EndTime|Id)|ClassAdLifetime|CleanupCategory|CODClaims|Command$|DiskQuantum|Docker(Cached|Offline)|DSlotId|GPU_[0-9a-f]{8}|Health(Exprs|Factor|y)$"
                    + "|Is(DataSlot|DirectAttach|Enforcing|Owner$|Splittable)|JavaMFlops|Lvm(Backing|Detected|Is|Non|Using)|Num(COD)?Claims|OCU(Name)?$|ParentSlotId|Placewright(Drain|Resumed)|ProportionalSetSize"
                    + "|ResourceConflict|RunningCODJob|ScratchDirFileCount|StillCleaning|\\w+Offline(Reason|Time)$|VM_(All_|AvailNum|Guest_|Memory$)|WantMatching|WorkingCM).*");

    /** What a daemon finds out about its machine. Jobs ask for these, but a configuration must not set them. */
    private static final Pattern DETECTED = Pattern.compile(
            "(?i)Arch|Microarch|OpSys.*|FileSystemDomain|UidDomain|Cpu(Family|Model|Cache).*|(Java|Docker|Singularity).+|has_(s?sse|avx).*"
                    + "|Has(TDP|File|Job|JIC|IO|MPI|VM|Java|Docker|Singularity|Container|Checkpoint|Remote|Reconnect|PerFile|Encrypt|Self|Transfer|User|Sandbox|SIF|Pid|Rotational|Ssh|CommonFiles|DisableUser|OsUser|WindowsRunAs).*"
                    + "|VM_(Type|Networking.*)|Windows(BuildNumber|M..orVersion|ProductType|ServicePack.*)|DotNetVersions");

    /** Of the status attributes, those that last and that jobs ask for. */
    private static final Pattern LASTING = Pattern.compile(
            "(?i)CondorVersion|DetectedCpus|DetectedMemory|DedicatedScheduler|Rank|Consumption.+|(GPUs_|CUDA|OCL)(?!GPU|MIG|CUDA|OCL|\\d|DevicePci|DeviceUuid)\\w+"
                    // A site's own names that begin as some of HTCondor's do
                    + "|(Accept(?!edWhileDraining)|Account(?!ingGroup)|Client(?!Machine)|Global(?!JobId)|Image(?!Size)|Load(?!Avg)|MaxJob(?!RetirementTime)|Public(?!Claim)|Target(?!Type)"
                    + "|Machine(?!MaxVacateTime|Resources|LastMatchTime)|Job(?!Id|Start|Universe|\\w*Preemptions|BusyTime|Duration|Pid|Stat)).+");
    /** These change by themselves, so no value of theirs is kept. */
    private static final Pattern PASSING = Pattern.compile(
            "(?i)(Keyboard|Console)Idle|(Total)?(Condor)?LoadAvg|CpuBusy(Time)?|CpuIsBusy|Clock(Min|Day)|MyCurrentTime|EnteredCurrent.+|Last(Benchmark|HeardFrom|Drain.+|Fetch.+)"
                    + "|Total(Time.+|Disk|VirtualMemory|Slots)|(MonitorSelf|Recent|Daemon|Child|ExpectedMachine|Update|Uptime|Assigned).+|NumDynamicSlots|Mips|KFlops|VirtualMemory"
                    + "|Job(Starts|\\w*Preemptions)|TimeToLive|MyAddress|StartdIpAddr");
    /** A slot has these only while it is claimed, drained or away. */
    private static final Pattern NOT_OF_A_FREE_SLOT = Pattern.compile(
            "(?i)Remote(Owner|User|Group)|Preempting.+|AccountingGroup|ClientMachine|(Global)?JobId|Job(Start|Universe)|NiceUser|(Image|Executable)Size|(Disk|Memory|Cpus)Usage"
                    + "|Total(Job|Claim).+|Draining|Offline|Absent|BackfillSlot|DynamicSlot|PartitionableSlot|ParallelSchedulingGroup|(Total(Slot)?|Available)?GPUs|CurrentRank");

    private static final Pattern OF_EVERY_SLOT = Pattern.compile(
            "(?i)Arch|OpSys|Disk|(Total)?Memory|FileSystemDomain|HasFileTransfer|HasJobDeferral|CondorVersion");

    private SlotAttributes() {}

    public static boolean isStatus(String name) {
        return STATUS_ATTRIBUTE.matcher(name).matches();
    }

    public static boolean isDetected(String name) {
        return DETECTED.matcher(name).matches();
    }

    public static boolean isLasting(String name) {
        return LASTING.matcher(name).matches();
    }

    /** Whether its value at one moment says nothing of the slot when that is free. */
    public static boolean isOfTheMoment(String name) {
        return isPassing(name) || isNotOfAFreeSlot(name) || name.matches("(?i)State|Activity");
    }

    static boolean isPassing(String name) {
        return PASSING.matcher(name).matches();
    }

    static boolean isNotOfAFreeSlot(String name) {
        return NOT_OF_A_FREE_SLOT.matcher(name).matches();
    }

    static boolean isOfEverySlot(String name) {
        return OF_EVERY_SLOT.matcher(name).matches();
    }
}
