package org.placewright.model.format.htcondor;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.placewright.model.scheduler.condor.SlotAttributes;

/** The names that HTCondor uses itself, for its configuration and in a machine's ad. */
public final class CondorNames {
    /** Attributes of a job. A machine's own of the same name would be found first, by START = (Owner == "ann") for example. */
    private static final Pattern OF_JOB = Pattern.compile(
            "(?i)Owner|User|Scheduler|Cmd|Iwd|Arguments|ClusterId|ProcId|QDate|AcctGroup(User)?|Request(Cpus|Memory|Disk|GPUs)|RequireGPUs|Submitter.+|M(in|ax)Hosts");

    private static final Set<String> KNOBS = words("""
        activitytimer backgroundload benchmarktimer bigjob bin biotech collector continue continueidletime credd defrag docker etc execute gangliad gridmanager had highload
        highport history hostname hour include iscollector ismaster ismpi isnegotiator isschedd isshadow isstandard isstartd isstarter issubmit isvanilla isvm iswindows java kbdd kill
        lib libexec localname lock log lowport mail master maxsuspendtime maxvacatetime mediumjob minute mpi negotiator parrot pid placementd plugins ppid preen procd replication
        rooster run runbenchmarks sbin schedd scp sendmail shadow singularity smalljob spool sshd standard startidletime statetimer subsystem suspend transferer username vanilla vm
        tilde dollar use if elif else endif error warning true false undefined is isnt parent my gpu_monitor gpu_discovery_extra is_owner memory_usage_metric memory_usage_metric_vm
        x_runs_here xauthority_users already_created_local_dynamic_directories alternate_job_spool catalog_space check_reactivate_after_checkpoint coalesce_failure_mode
        data_reuse_bytes data_reuse_directory data_reuse_extra_debug dprintf_block_signals enforce_cpu_affinity fake_create_thread fips idle_interval is_local_startd
        legacy_allow_semantics librarian ligo_nfs_server_hacks limit_directory_access mail_from never_use_kill_for_dc_signals nobody_slot_user outbound_ccb_address
        parent_check_first_interval parent_check_interval proportional_swap_assignment redirect_filetransfer_plugin_stderr_to_stdout rotate_history_daily rotate_history_monthly
        scheduler_universe_cool_down_duration scitokens_file scitokens_server_audience service_command_socket_max_socket_index strict_classad_evaluation thread_worker_pool_size
        token_request_auto_approve_max_lifetime tool_debug_on_error udp_loopback_fragment_size udp_network_fragment_size userid_map using_librarian
        verbose_nested_custom_resource_props volume_manager_timeout""");

    /** The first words of the knobs that have several. */
    private static final Set<String> KNOB_FAMILIES = words("""
        abort add adstash advertise alive all allow always annex append arc assign auto azure backfill base batch benchmarks bind blahpd bootstrap box broken c ccb certificate
        cgahp cgroup chirp chown claim classad cm config container continue core count create cred credd credmon curb dagman dc dcstatistics dead debug default defrag delegate deny disable
        discard disconnected dns docker drop dropbox ec2 ecryptfs email enable encrypt environment event except file filesystem filetransfer flock force fs full gahp ganglia gangliad gce gdrive
        gracefully gridmanager group ha had have history host hpc http ignore immutable in interactive invalid ip ipv4 ipv6 java kbdd keep kerberos kernel keyring killing librarian libvirt
        linux local lock log logs lvm master match max min modify mount mpi must named negotiate negotiation negotiator network no nonblocking not num obituary onedrive openmpi out passwd
        per periodic persistent pid pipe placementd placewright plugin polling pool preen prefer priority private procd protected publish python3 q query queue real receive reconnect release remove
        replication require reserved restart reuse rooster run runtime sched schedd sec secure settable shadow shared shutdown sign singularity smtp socket soft ssh sshd ssl start
        stash statistics submit sysapi system tcp temp thinpool tmp tokens tools touch transfer transferer trunc trust trusted uid uname unused use user valid virtual vm want warn windows x509 xen""");

    private CondorNames() {}

    /** Whether a daemon reports this of itself. It begins its names with a capital, so a site's totalview is none. */
    static boolean isReading(String name) {
        return SlotAttributes.isStatus(name)
                && (Character.isUpperCase(name.charAt(0)) || AdKey.named(name).isPresent());
    }

    static boolean isOfJob(String name) {
        return OF_JOB.matcher(name).matches();
    }

    /** A tag of such a name, in lower case, would change how the daemons work. */
    public static boolean isReserved(String name) {
        return SlotAttributes.isStatus(name)
                || SlotAttributes.isDetected(name)
                || KNOBS.contains(name)
                || (name.contains("_") && KNOB_FAMILIES.contains(name.substring(0, name.indexOf('_'))));
    }

    private static Set<String> words(String text) {
        return Set.copyOf(List.of(text.split("\\s+", -1)));
    }
}
