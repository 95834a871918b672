package org.placewright.model.explain;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.UnlistedUse;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.scheduler.pbs.AccessList;
import org.placewright.model.scheduler.pbs.EntityLimit;
import org.placewright.model.scheduler.pbs.Flavour;
import org.placewright.model.scheduler.pbs.PbsAttributes;
import org.placewright.model.scheduler.pbs.PbsQueue;
import org.placewright.model.scheduler.pbs.PbsSite;
import org.placewright.model.scheduler.pbs.QueueOrder;
import org.placewright.model.scheduler.pbs.ResourceList;
import org.placewright.model.scheduler.pbs.Route;
import org.placewright.model.scheduler.pbs.SchedConfig;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.settings.PbsKeys;
import org.placewright.model.settings.Placement;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;

/** What could change a verdict on a site of PBS or Torque: the files that were not read, and the settings that are not modelled. */
record PbsCaveats(PbsSite site, EngineState state, Job job, Explanation.Verdict verdict) {
    /** The keys of sched_config that are modelled, or have no bearing on a verdict by themselves. */
    private static final Pattern KNOWN_KEYS = Pattern.compile(
            "round_robin|by_queue|strict_ordering|strict_fifo|backfill|node_sort_key|job_sort_key|sort_by|key|sort_queues"
                    + "|resources|resource_unset_infinite|(dedicated|primetime|nonprimetime)_prefix|prime_exempt_anytime_queues|prime_spill|provision_policy|allow_aoe_calendar"
                    + "|fairshare_\\w+|half_life|unknown_shares|sync_time|max_starve|preempt\\w+|smp_cluster_dist|log_filter|update_comments|resv_confirm_ignore|peer_translation");

    /** What each key of sched_config does, unless it is false. */
    private static final Map<String, String> EFFECTS = Map.of(
            "fair_share", "past usage decides which waiting jobs go first",
            "help_starving_jobs", "a job that has waited long may keep others waiting",
            "backfill_prime", "no job starts that would run across the edge of prime time",
            "load_balancing", "a node under load takes no job",
            "server_dyn_res", "a script says how much there is of a resource",
            "mom_resources", "the nodes say how much they have of a resource",
            "peer_queue", "jobs of another server may take the nodes",
            "max_job_check", "the scheduler may not get as far as this job");

    private static final Pattern DECIDING_EVENTS = Pattern.compile(
            "|.*(queuejob|modifyjob|movejob|runjob|periodic|provision|execjob_(begin|prologue|launch)).*");

    Stream<Caveat> all() {
        List<PbsQueue> route = route();
        return Stream.of(
                        unread(route),
                        hooks(),
                        ofScheduler(),
                        Stream.concat(route.stream().map(PbsQueue::attributes), Stream.of(site.server()))
                                .flatMap(this::access),
                        route.stream().flatMap(this::ofQueue),
                        mayRun()
                                ? route.stream()
                                        .filter(queue -> !queue.routes())
                                        .flatMap(this::ofRequest)
                                : Stream.<Caveat>empty(),
                        route.stream().filter(queue -> !queue.routes()).flatMap(this::ofExclusiveChunks),
                        mayRun() ? ofNodes() : Stream.<Caveat>empty())
                .flatMap(some -> some);
    }

    private List<PbsQueue> route() {
        try {
            return Route.of(site, job.request(), site.queueOf(job), false, any -> false)
                    .queues();
        } catch (Refusal refused) {
            return List.of(site.queue(site.queueOf(job)));
        }
    }

    private Stream<Caveat> unread(List<PbsQueue> route) {
        boolean groups = route.stream()
                        .anyMatch(queue -> Placement.of(queue.definition()
                                        .inheriting(site.cluster().settings())
                                        .settings())
                                == Placement.SETS)
                || job.request().option(JobOption.InGroup.class).isPresent();
        boolean knowsNoJobs = state.unlisted().stream().anyMatch(UnlistedUse::busy)
                || state.jobs().stream()
                        .anyMatch(other ->
                                other.isReal() && other.request().user().isEmpty());
        return Stream.of(
                        when(
                                !site.isWhole(),
                                "qmgr",
                                "the whole output of qmgr -c 'print server' was not read, so the server may have further queues, resources, defaults and limits"),
                        when(
                                isPbs()
                                        && groups
                                        && site.server().values().keySet().stream()
                                                .noneMatch(key -> key.startsWith("sched ")),
                                "do_not_span_psets",
                                "the output of qmgr -c 'print sched' was not read, so it is not known whether a job may span placement sets"),
                        when(
                                isPbs() && !site.config().isWhole(),
                                "sched_config",
                                site.config().lines().isEmpty()
                                        ? "sched_priv/sched_config was not read; every resource is taken to count, and whatever fits to start, queue by queue"
                                        : "only the resources line of sched_priv/sched_config was read; whatever fits is taken to start, queue by queue"),
                        when(
                                isPbs()
                                        && !site.config().isWhole()
                                        && hookNames().isEmpty(),
                                "hook",
                                "the output of qmgr -c 'print hook' was not read; a hook may change or refuse any job"),
                        when(
                                mayRun() && knowsNoJobs,
                                "qstat",
                                "the output of qstat -f was not read, or hides other users' jobs; it is not known when those end, or which wait"),
                        when(
                                mayRun()
                                        && state.reservations().stream()
                                                .anyMatch(one -> one.kind() == Reservation.Kind.UNLISTED),
                                "pbs_rstat",
                                "the output of pbs_rstat -f was not read, so the nodes in reservations are taken to stay closed"))
                .flatMap(some -> some);
    }

    private List<String> hookNames() {
        return site.server().values().keySet().stream()
                .filter(key -> key.startsWith(PbsKeys.HOOK))
                .toList();
    }

    private Stream<Caveat> hooks() {
        return hookNames().stream()
                .filter(key -> DECIDING_EVENTS.matcher(site.server().text(key)).matches())
                .map(key -> new Caveat(
                        key, "hooks are not modelled; this one may change the job, refuse it or keep it waiting"));
    }

    /** Those that hold for every job. */
    Stream<Caveat> ofScheduler() {
        SchedConfig config = site.config();
        return Stream.of(
                        when(
                                !isPbs(),
                                "Maui or Moab",
                                "if either schedules this site, its priorities, limits, reservations and choice of nodes are not modelled"),
                        config.lines().keySet().stream()
                                .filter(key -> (mayRun() || key.matches("server_dyn_res|mom_resources"))
                                        && !KNOWN_KEYS.matcher(key).matches())
                                .filter(key -> config.differsOutsidePrimeTime(key)
                                        || config.values(key).stream()
                                                .anyMatch(value -> !value.matches("(?i)false|no|off|all_jobs")))
                                .map(key -> new Caveat(
                                        key,
                                        "it is not modelled; "
                                                + EFFECTS.getOrDefault(
                                                        key,
                                                        "this version of Placewright does not know what it does"))),
                        Stream.of(
                                        "round_robin",
                                        "by_queue",
                                        "strict_ordering",
                                        "strict_fifo",
                                        "node_sort_key",
                                        "job_sort_key",
                                        "sort_by")
                                .filter(key -> mayRun() && config.differsOutsidePrimeTime(key))
                                .map(key -> new Caveat(
                                        key, "it differs outside prime time, and the value for prime time is taken")),
                        when(
                                mayRun()
                                        && config.jobSortKeys().stream()
                                                .anyMatch(key -> !key.name().equals("job_priority")
                                                        && site.definitions()
                                                                .find(key.name())
                                                                .isEmpty()),
                                "job_sort_key",
                                "a key that is no resource is not modelled, and may change which waiting jobs go first"),
                        Stream.of("job_sort_formula", "sched job_sort_formula", "sched job_sort_formula_threshold")
                                .filter(key ->
                                        mayRun() && site.server().get(key).isPresent())
                                .map(
                                        key -> new Caveat(
                                                key.replace("sched ", ""),
                                                "it is not modelled; the formula decides which waiting jobs go first, and whether one may start at all")),
                        when(
                                verdict == Explanation.Verdict.LATER && preempts(),
                                "preemptive_sched",
                                "preemption is not modelled; a job of an express queue, or within its soft limits, may take the nodes of others"))
                .flatMap(some -> some);
    }

    private boolean preempts() {
        boolean hasSoftLimits = site.server().text("sched preempt_prio").matches(".*(softlimits|fairshare).*");
        return site.config().isTrue("preemptive_sched")
                && (hasSoftLimits || site.queues().stream().anyMatch(site.order()::isExpress));
    }

    private Stream<Caveat> access(PbsAttributes owner) {
        Request request = job.request();
        String group = EntityLimit.Entity.GROUP.of(request);
        return request.is(Request.Flag.ACCEPTED) || !mayRun()
                ? Stream.empty()
                : Stream.of(
                                when(
                                        AccessList.of(owner, "host")
                                                .filter(list -> !list.entries().contains("*"))
                                                .isPresent(),
                                        "acl_hosts",
                                        owner.owner()
                                                + " takes jobs only from some hosts, and it is not known where this one is submitted"),
                                when(
                                        AccessList.of(owner, "user")
                                                .filter(list -> list.dependsOnHost(request.user()))
                                                .isPresent(),
                                        "acl_users",
                                        owner.owner() + " takes jobs of " + request.user() + " only from some hosts"),
                                when(
                                        AccessList.of(owner, "group")
                                                .filter(list -> !list.admits(group))
                                                .isPresent(),
                                        "acl_groups",
                                        owner.owner() + " is open only to some groups, and those of user "
                                                + request.user() + " are not known"),
                                when(
                                        owner.isTrue("require_cred_enable"),
                                        "require_cred",
                                        owner.owner() + " takes only jobs with a credential"))
                        .flatMap(some -> some);
    }

    private Stream<Caveat> ofQueue(PbsQueue queue) {
        PbsAttributes own = queue.attributes();
        String name = queue.definition().name();
        Stream<Caveat> ofRouting = Stream.concat(
                when(own.isTrue("alt_router"), "alt_router", own.owner() + " routes jobs by the site's own program"),
                when(
                        queue.definition().destinations().stream().anyMatch(destination -> destination.contains("@")),
                        "route_destinations",
                        own.owner()
                                + " may send the job to another server; a queue there is taken to be this server's of the same name"));
        boolean limitsGroups = Stream.concat(queue.runLimits().stream(), queue.queuedLimits().stream())
                .anyMatch(limit -> limit.entity() == EntityLimit.Entity.GROUP);
        return Stream.of(
                        ofRouting,
                        Stream.of("dedicated", "primetime", "nonprimetime")
                                .filter(time -> mayRun()
                                        && site.config()
                                                .value(time + "_prefix")
                                                .filter(name::startsWith)
                                                .isPresent())
                                .map(time -> new Caveat(
                                        time + "_prefix",
                                        own.owner() + " runs jobs only at certain times, which are not modelled")),
                        when(
                                limitsGroups
                                        && EntityLimit.Entity.GROUP
                                                .of(job.request())
                                                .isEmpty(),
                                "group_list",
                                "a limit holds for each group, and the job's group is not known; give it with -W group_list"),
                        when(
                                own.get("partition").isPresent(),
                                "partition",
                                own.owner() + " has a scheduler of its own, with its own settings and nodes"),
                        Stream.of("hostlist", "req_information_max", "req_information_min", "required_login_property")
                                .filter(key -> mayRun()
                                        && (own.get(key).isPresent()
                                                || !own.under(key).isEmpty()))
                                .map(key -> new Caveat(
                                        key, "it is not modelled, and may keep the job out of " + own.owner())),
                        when(
                                !isPbs()
                                        && !site.cluster()
                                                .members(queue.definition())
                                                .equals(site.cluster().nodes().all())
                                        && !queue.routes(),
                                "resources_default.neednodes",
                                "the job is taken to keep to the nodes of " + own.owner()
                                        + ", which Torque's own scheduler does not enforce"))
                .flatMap(some -> some);
    }

    private Stream<Caveat> ofRequest(PbsQueue queue) {
        Request request = job.request();
        ResourceList resources =
                site.resourcesIfValid(request, queue.definition().name());
        QueueOrder order = site.order();
        boolean isStopped = order.isInForce()
                && order.of(queue.definition().name()).stop() != QueueOrder.Stop.NONE
                && state.jobs().stream()
                        .anyMatch(other -> other.id() != job.id()
                                && (other.state() == JobState.BLOCKED
                                        ? other.isReal()
                                        : other.state() == JobState.QUEUED));
        return Stream.of(
                        Stream.of("aoe", "eoe")
                                .filter(name -> resources.chunks().stream()
                                        .anyMatch(chunk -> chunk.resources().containsKey(name)))
                                .map(name ->
                                        new Caveat(name, "provisioning is not modelled, and may keep the job waiting")),
                        when(
                                resources.get("min_walltime").isPresent() && verdict == Explanation.Verdict.LATER,
                                "min_walltime",
                                "the job is taken to need its longest time; PBS may shrink it to start it sooner"),
                        when(
                                isStopped && verdict == Explanation.Verdict.NOW,
                                isPbs() ? "strict_ordering" : "strict_fifo",
                                "a waiting job that can never run, or only after a repair, would keep this one waiting"),
                        when(
                                isPbs()
                                        && !site.config()
                                                .counts(site.definitions().builtIn("ncpus")),
                                "resources",
                                "ncpus is not on this line of sched_config; it is counted all the same"),
                        when(
                                isPbs()
                                        && request.option(JobOption.Qsub.class).isPresent()
                                        && !site.choosesVnodes(
                                                request,
                                                queue.definition()
                                                        .inheriting(
                                                                site.cluster().settings())),
                                "placement",
                                "the cluster's own placement is used, so hosts, sharing and the site's own resources on nodes play no part"))
                .flatMap(some -> some);
    }

    /** Where the answer rests on a fault of OpenPBS that another release need not have. */
    private Stream<Caveat> ofExclusiveChunks(PbsQueue queue) {
        ResourceList resources =
                site.resourcesIfValid(job.request(), queue.definition().name());
        boolean restsOnIt = site.goesByBuckets(resources.place(), resources.chunks())
                && resources.chunks().stream().anyMatch(chunk -> {
                    List<Double> amounts = chunk.resources().entrySet().stream()
                            .flatMap(asked -> site
                                    .definitions()
                                    .find(asked.getKey())
                                    .filter(site::countsOnVnodes)
                                    .map(known -> known.amount(asked.getValue()))
                                    .stream())
                            .toList();
                    return amounts.get(amounts.size() - 1) == 0
                            || (amounts.size() > 1
                                    && chunk.times() > 1
                                    && !resources.place().scatters());
                });
        return when(
                restsOnIt,
                "place",
                "OpenPBS 23.06 counts how many chunks of an exclusive job fit on a node by the chunk's last amount alone, and finds room for none if that is 0; another release may differ");
    }

    private Stream<Caveat> ofNodes() {
        NodeTable nodes = site.cluster().nodes();
        NodeSet among = verdict == Explanation.Verdict.NOW ? nodes.named(job.nodes()) : nodes.all();
        return Stream.of("no_multinode_jobs", "max_user_run", "max_group_run", "partition", "resources_available.ncpus")
                .flatMap(key -> {
                    NodeSet having = site.vnodes()
                            .having(key)
                            .and(among)
                            .filter(node -> !site.vnodes().text(node, key).equalsIgnoreCase("false"));
                    return when(
                            !having.isEmpty(),
                            key,
                            "it is set on " + HostList.brief(nodes.names(having)) + ", and is not modelled there");
                });
    }

    private boolean isPbs() {
        return site.flavour() == Flavour.PBS;
    }

    private boolean mayRun() {
        return verdict != Explanation.Verdict.NEVER;
    }

    private static Stream<Caveat> when(boolean holds, String setting, String message) {
        return holds ? Stream.of(new Caveat(setting, message)) : Stream.empty();
    }
}
