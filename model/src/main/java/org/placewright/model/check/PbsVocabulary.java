package org.placewright.model.check;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;

/**
 * The attributes and built-in resources of OpenPBS 23.06 and of Torque 6.1.3, each with the form of its value. PBS's also has some
 * of older releases and of PBS Professional. Names match in any case.
 */
public final class PbsVocabulary {
    public enum Subject {
        SERVER,
        SCHED,
        QUEUE,
        NODE
    }

    public static final PbsVocabulary PBS = new PbsVocabulary(
            "PBS",
            "OpenPBS 23.06",
            Map.of(
                    Subject.SERVER, table("""
                    READ_ONLY server_state server_host total_jobs state_count resources_assigned license_count FLicenses pbs_version
                      provision_enable provision_timeout power_provisioning has_runjob_hook
                    BOOLEAN scheduling acl_host_enable acl_host_moms_enable acl_resv_host_enable acl_resv_group_enable acl_user_enable
                      acl_resv_user_enable query_other_jobs node_pack flatuid resv_enable require_cred_enable node_group_enable
                      eligible_time_enable job_history_enable clear_topjob_estimates_enable show_hidden_attribs acl_krb_realm_enable
                      cred_renew_enable single_signon_password_enable
                    LONG max_running max_user_run max_group_run max_user_run_soft max_group_run_soft log_events system_cost
                      scheduler_iteration node_fail_requeue max_array_size resend_term_delay
                    COUNT rpp_retry reserve_retry_cutoff backfill_depth pbs_license_min pbs_license_max python_gc_min_interval
                    POSITIVE max_concurrent_provision reserve_retry_time reserve_retry_init rpp_highwater python_restart_max_hooks
                      python_restart_max_objects sync_mom_hookfiles_timeout rpp_max_pkt_check pbs_license_linger_time
                    JOB_NUMBER max_job_sequence_id
                    TIME job_history_duration resv_post_processing_time cred_renew_period cred_renew_cache_period est_start_time_freq
                    POSITIVE_TIME job_requeue_timeout python_restart_min_interval
                    SCRIPT_SIZE jobscript_max_size
                    LIMITS max_queued max_run max_run_soft queued_jobs_threshold
                    LIMITS_BY_RESOURCE max_queued_res max_run_res max_run_res_soft queued_jobs_threshold_res
                    BY_RESOURCE max_user_res max_group_res max_user_res_soft max_group_res_soft resources_available resources_default
                      default_chunk resources_max
                    USERS_AT_HOSTS managers operators
                    TEXT pnames acl_hosts acl_resv_hosts acl_resv_groups acl_users acl_resv_users acl_roots node_group_key
                      restrict_res_to_release_on_suspend acl_krb_realms acl_krb_submit_realms default_queue mailer mail_from comment
                      default_node default_qdel_arguments default_qsub_arguments pbs_license_info pbs_license_file_location
                      cred_renew_tool resources_cost require_cred job_sort_formula
                    """),
                    Subject.SCHED, table("""
                    READ_ONLY state pbs_version
                    BOOLEAN do_not_span_psets only_explicit_psets sched_preempt_enforce_resumption preempt_targets_enable throughput_mode
                      scheduling
                    LONG scheduler_iteration preempt_queue_prio log_events sched_port
                    COUNT server_dyn_res_alarm attr_update_period
                    FLOAT job_sort_formula_threshold
                    TIME sched_cycle_length
                    PREEMPT_ORDER preempt_order
                    PREEMPT_LEVELS preempt_prio
                    PREEMPT_SORT preempt_sort
                    RUN_WAIT job_run_wait
                    FUZZINESS opt_backfill_fuzzy
                    TEXT sched_host partition sched_priv sched_log sched_user comment job_sort_formula
                    """),
                    Subject.QUEUE, table("""
                    READ_ONLY total_jobs state_count resources_assigned hasnodes
                    QUEUE_TYPE queue_type
                    PRIORITY Priority
                    BOOLEAN acl_host_enable acl_user_enable from_route_only require_cred_enable acl_group_enable alt_router
                      route_held_jobs route_waiting_jobs enabled started
                    LONG max_queuable max_running max_array_size checkpoint_min rendezvous_retry reserved_expedite reserved_sync
                      kill_delay max_user_run max_group_run max_user_run_soft max_group_run_soft route_retry_time route_lifetime
                    COUNT backfill_depth
                    LIMITS max_queued max_run max_run_soft queued_jobs_threshold
                    LIMITS_BY_RESOURCE max_queued_res max_run_res max_run_res_soft queued_jobs_threshold_res
                    BY_RESOURCE resources_max resources_min resources_default default_chunk resources_available max_user_res
                      max_group_res max_user_res_soft max_group_res_soft
                    TEXT acl_hosts acl_users acl_groups node_group_key route_destinations require_cred comment partition
                    """),
                    // The server passes over a node's attribute that cannot be set.
                    Subject.NODE, table("""
                    NODE_STATE state
                    PRIORITY Priority
                    BOOLEAN no_tasks resv_enable no_multinode_jobs provision_enable power_provisioning poweroff_eligible
                    LONG Port max_running max_user_run max_group_run in_multivnode_host vnode_pool
                    BY_RESOURCE resources_available
                    TEXT Mom pnames queue comment current_aoe current_eoe partition pbs_version ntype pcpus jobs resv resources_assigned
                      sharing maintenance_jobs license license_info topology_info last_state_change_time last_used_time
                    """)),
            table("""
            TIME cput walltime soft_walltime min_walltime max_walltime pcput
            SIZE mem file pmem vmem pvmem accelerator_memory hbmem
            COUNT ncpus naccelerators nchunk mpiprocs ompthreads cpupercent nodect
            LONG nice hpm ssinodes start_time pcap_node pcap_accelerator
            FLOAT energy
            BOOLEAN accelerator
            PLACE place
            PREEMPT_TARGETS preempt_targets
            TEXT select nodes arch nodemask host vnode software site exec_vnode pe_mask partition accelerator_model pstate pgov vntype
              resc aoe eoe accelerator_group
            """));

    public static final PbsVocabulary TORQUE = new PbsVocabulary(
            "Torque",
            "Torque 6.1",
            Map.of(
                    Subject.SERVER, table("""
                    READ_ONLY server_state total_jobs state_count resources_assigned pbs_version net_counter
                    BOOLEAN scheduling acl_host_enable acl_user_enable query_other_jobs node_pack poll_jobs down_on_error
                      disable_server_id_check job_nanny owner_purge queue_centric_limits mom_job_sync acl_logic_or acl_group_sloppy
                      allow_node_submit allow_proxy_user auto_node_np job_must_report display_job_server_suffix use_jobs_subdirs
                      record_job_info record_job_script moab_array_compatible no_mail_force cray_enabled interactive_jobs_can_roam
                      pass_cpu_clock copy_on_rerun job_exclusive_on_use disable_automatic_requeue dont_write_nodes_file legacy_vmem
                      note_append_on_error ghost_array_recovery cgroup_per_task
                    LONG max_running max_user_run max_group_run log_events system_cost scheduler_iteration node_ping_rate node_check_rate
                      tcp_timeout job_stat_rate log_level kill_delay keep_completed log_file_max_size log_file_roll_depth log_keep_days
                      next_job_number accounting_keep_days lock_file_update_time lock_file_check_time credential_lifetime np_default
                      clone_batch_size clone_batch_delay job_start_timeout job_force_cancel_time max_job_array_size max_slot_limit
                      job_log_file_max_size job_log_file_roll_depth job_log_keep_days min_threads max_threads thread_idle_seconds
                      max_user_queuable automatic_requeue_exit_code job_sync_timeout job_full_report_time exit_code_canceled_job
                      timeout_for_job_delete timeout_for_job_requeue email_batch_seconds tcp_incoming_timeout idle_slot_limit nppcu
                    BY_RESOURCE resources_available resources_default resources_max
                    USERS_AT_HOSTS managers operators
                    TEXT acl_hosts acl_users acl_roots gres_modifiers submit_hosts tokens extra_resc authorized_users acl_user_hosts
                      acl_group_hosts node_submit_exceptions default_queue mail_from comment default_node node_suffix mail_domain
                      server_name sched_version lock_file checkpoint_dir job_suffix_alias mail_subject_fmt mail_body_fmt
                      default_gpu_mode sendmail_path resources_cost
                    """),
                    Subject.QUEUE, table("""
                    READ_ONLY total_jobs state_count mtime resources_assigned
                    QUEUE_TYPE queue_type
                    BOOLEAN restartable acl_host_enable acl_user_enable from_route_only acl_group_enable acl_logic_or acl_group_sloppy
                      is_transit alt_router route_held_jobs route_waiting_jobs enabled started ghost_queue
                    LONG Priority max_queuable max_user_queuable max_report max_running checkpoint_min rendezvous_retry reserved_expedite
                      reserved_sync kill_delay max_user_run max_group_run keep_completed route_retry_time route_lifetime
                    BY_RESOURCE resources_max resources_min resources_default resources_available
                    JOB_TYPES disallowed_types
                    TEXT checkpoint_dir checkpoint_defaults features_required required_login_property hostlist acl_hosts acl_users
                      acl_groups route_destinations req_information_max req_information_min req_information_default
                    """),
                    Subject.NODE, table("""
                    READ_ONLY jobs
                    NODE_STATE state
                    LONG np mom_service_port mom_manager_port num_node_boards gpus mics total_sockets total_numa_nodes total_cores
                      total_threads dedicated_sockets dedicated_numa_nodes dedicated_cores dedicated_threads
                    TEXT power_state properties gpu_status mic_status ntype status note numa_board_str numa_gpu_node_str requestid TTL acl
                    """)),
            table("""
            READ_ONLY gpus mics srfs_assist
            LONG_TIME cput pcput walltime mppt pmppt mpptime
            SIZE file mem pmem vmem pvmem pf ppf sds psds mppmem srfs_tmp srfs_big srfs_fast maxmem
            LONG cpupercent ncpus nice nodect taskspn mta mtb mtc mtd mte mtf mtg mth procs procct mppe size mppwidth mppdepth mppnppn
              mppnodect energy_used
            TEXT arch host neednodes mpplabel other software pe_mask cpapartitionid cpaalloccookie cpaadmincookie mppnodes mpplabels
              mpphost mpparch advres deadline depend ddisk dmem epilogue feature flags gattr geometry gmetric gres hostlist image jgroup
              jobflags latency loglevel minprocspeed minpreempttime minwclimit naccesspolicy nallocpolicy nodeset opsys os partition pref
              procs_bitmap prologue qos queuejob reqattr retrycount retrycc rmtype select sid signal stagein spriority subnode
              subnode_list taskdistpolicy template termsig termtime tid tpn trig trl var vcores wcrequeue nodemask nodes tokens cpuclock
            """));

    private final String label;
    private final String release;
    private final Map<Subject, Map<String, PbsValueForm>> attributes;
    private final Map<String, PbsValueForm> resources;

    private PbsVocabulary(
            String label,
            String release,
            Map<Subject, Map<String, PbsValueForm>> attributes,
            Map<String, PbsValueForm> resources) {
        this.label = label;
        this.release = release;
        this.attributes = attributes;
        this.resources = resources;
    }

    public String label() {
        return label;
    }

    /** The release whose vocabulary this is. Another may know more. */
    public String release() {
        return release;
    }

    /** The key may name a resource after a dot. */
    public Optional<PbsValueForm> attribute(Subject subject, String key) {
        int dot = key.indexOf('.');
        return Optional.ofNullable(attributes
                .getOrDefault(subject, Map.of())
                .get((dot < 0 ? key : key.substring(0, dot)).toLowerCase(Locale.ROOT)));
    }

    public Optional<PbsValueForm> builtInResource(String name) {
        return Optional.ofNullable(resources.get(name.toLowerCase(Locale.ROOT)));
    }

    /** Each entry starts a line with a form, and goes on with the names that have it. */
    private static Map<String, PbsValueForm> table(String text) {
        Map<String, PbsValueForm> forms = new HashMap<>();
        for (String entry : text.strip().split("\n(?! )", -1)) {
            List<String> words = List.of(entry.split("\\s+"));
            words.stream()
                    .skip(1)
                    .forEach(name -> forms.put(name.toLowerCase(Locale.ROOT), PbsValueForm.valueOf(words.get(0))));
        }
        return Map.copyOf(forms);
    }

    /** Whether the key is so like an attribute that it is a slip of the pen, rather than an attribute of another release. */
    public boolean isMisspelt(Subject subject, String key) {
        return attribute(subject, key).isEmpty() && !hint(subject, key).isEmpty();
    }

    /** For a key that is no attribute. */
    public String unknown(Subject subject, String key) {
        return release + " has no attribute " + Words.quote(key) + hint(subject, key);
    }

    private String hint(Subject subject, String key) {
        return Names.hint(
                key.split("\\.", 2)[0],
                new TreeSet<>(attributes.getOrDefault(subject, Map.of()).keySet()));
    }
}
