package org.placewright.model.format.pbs;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.check.PbsChecks;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.Signature;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.settings.PbsKeys;
import org.placewright.model.text.Names;
import org.placewright.model.text.NaturalOrder;

/** The attributes of a server and of its schedulers that are not modelled. They are kept with the cluster, in and out. */
record ServerSettings(PbsVariant variant) {
    /** These are written from the cluster's own settings. */
    static final Pattern MODELLED =
            Pattern.compile("(?i)default_queue|node_group_(key|enable)|do_not_span_psets|only_explicit_psets");

    /** Status, and what belongs to one installation. Whether a server is scheduling is transient too. */
    private static final Pattern STATUS_ATTRIBUTE = Pattern.compile(
            "(?i)server_(state|host|name)|state|scheduling|comment|total_jobs|state_count|resources_assigned\\..*|license_count|FLicenses"
                    + "|(pbs|sched)_version|net_counter|next_job_number|pnames|provision_(enable|timeout)|power_provisioning|has_runjob_hook");

    private static final Pattern OF_INSTALLATION = Pattern.compile("(?i)sched_(host|port|priv|log)|partition");

    /** PBS Professional prints this, and OpenPBS refuses it. */
    private static final Pattern ZERO_INTERVAL = Pattern.compile("(?i)python_restart_min_interval=[0:]+");

    void read(ServerState state, ImportBuilder builder) {
        Map<String, String> passthrough = new HashMap<>();
        for (ServerState.Kind kind : List.of(ServerState.Kind.SERVER, ServerState.Kind.SCHED)) {
            for (ServerState.Entry owner : state.all(kind)) {
                String prefix = kind == ServerState.Kind.SERVER ? "" : ("sched " + owner.name()).strip() + " ";
                owner.settings().stream()
                        .filter(setting -> isKept(kind, owner, setting))
                        .forEach(setting -> passthrough.put(prefix + setting.key(), setting.value()));
            }
        }
        builder.addPassthrough(variant.dialect(), passthrough);
    }

    /** Keeps what a verdict needs to know of a site's own files, and no attribute says. */
    void remark(ServerState state, List<SourceFile> files, ImportBuilder builder) {
        if (files.stream().allMatch(file -> Signature.hasHeading(file.text()))) {
            return;
        }
        List<String> queues = state.all(ServerState.Kind.QUEUE).stream()
                .map(ServerState.Entry::name)
                .toList();
        if (!Names.isAscending(queues, NaturalOrder.NAMES)) {
            builder.addPassthrough(variant.dialect(), Map.of(PbsKeys.QUEUE_ORDER, String.join(",", queues)));
        }
        ServerState.Entry server = state.only(ServerState.Kind.SERVER);
        if (server.settings().stream().noneMatch(setting -> isKept(ServerState.Kind.SERVER, server, setting))) {
            builder.addPassthrough(variant.dialect(), Map.of(PbsKeys.NO_SERVER, "True"));
        }
    }

    /** Of a setting of the server or of a scheduler. */
    static boolean isKept(ServerState.Kind kind, ServerState.Entry owner, ServerState.Setting setting) {
        String key = setting.key();
        boolean isModelled = MODELLED.matcher(key).matches()
                || (kind == ServerState.Kind.SCHED
                        && OF_INSTALLATION.matcher(key).matches());
        return !STATUS_ATTRIBUTE.matcher(key).matches()
                && !ZERO_INTERVAL.matcher(key + "=" + setting.value()).matches()
                && !(isModelled && owner.name().isEmpty());
    }

    void write(Cluster cluster, ServerState state) {
        cluster.settings().passthrough().of(variant.dialect()).forEach((key, value) -> {
            Matcher scheduler = PbsChecks.OF_SCHEDULER.matcher(key);
            if (scheduler.matches()) {
                state.entry(ServerState.Kind.SCHED, Objects.requireNonNullElse(scheduler.group(1), ""))
                        .set(scheduler.group(2), value);
            } else if (!MODELLED.matcher(key).matches() && !PbsKeys.isOne(key)) {
                state.entry(ServerState.Kind.SERVER, "").set(key, value);
            }
        });
    }
}
