package org.placewright.model.format.exchange;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.cluster.Queue;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.PbsSizes;
import org.placewright.model.text.PbsValues;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/**
 * Translates one scheduler's passthrough limits and routes into another's settings, where that one has an equivalent.
 */
final class LimitTranslation {
    /** What PBS and Torque spell alike. */
    private static final String SHARED =
            "(?i)resources_(max|min|default)\\.(walltime|p?cput|p?v?mem|file|nodect|ncpus)|queue_type|route_(destinations|held_jobs|waiting_jobs|lifetime|retry_time)";

    /** A count of jobs, as Torque has it and as an entry of PBS's newer limits, which cannot be mixed with its older ones. */
    private record JobCount(String plain, String key, String start) {}

    private static final List<JobCount> JOB_COUNTS = List.of(
            new JobCount("max_running", "max_run", "[o:PBS_ALL="),
            new JobCount("max_user_run", "max_run", "[u:PBS_GENERIC="),
            new JobCount("max_group_run", "max_run", "[g:PBS_GENERIC="),
            new JobCount("max_queuable", "max_queued", "[o:PBS_ALL="),
            new JobCount("max_user_queuable", "max_queued", "[u:PBS_GENERIC="));

    private static final Map<String, String> PER_CPU =
            Map.of("MaxMemPerCPU", "resources_max.pmem", "DefMemPerCPU", "resources_default.pmem");
    private static final String NUMBER = "\\d{1,9}";

    private LimitTranslation() {}

    /** For PBS or Torque. */
    static void translate(SettingsTranslator settings, boolean ofServer) {
        boolean toPbs = settings.target() == PassthroughSettings.Dialect.PBS;
        PassthroughSettings.Dialect source =
                toPbs ? PassthroughSettings.Dialect.TORQUE : PassthroughSettings.Dialect.PBS;
        settings.passthrough().of(source).forEach((key, value) -> {
            if (key.matches(SHARED)
                    ? settings.put(key, value)
                    : toPbs ? toPbs(settings, key, value) : toTorque(settings, key, value, ofServer)) {
                settings.translated(source, key);
            }
        });
        Map<String, String> slurm = settings.passthrough().anyCase(PassthroughSettings.Dialect.SLURM);
        PER_CPU.forEach((key, resource) -> {
            String mebibytes = slurm.getOrDefault(key, "");
            if (mebibytes.matches("[1-9]\\d*") && settings.put(resource, mebibytes + "mb")) {
                settings.translated(PassthroughSettings.Dialect.SLURM, key);
            }
        });
    }

    private static boolean toPbs(SettingsTranslator settings, String key, String value) {
        Optional<JobCount> count = JOB_COUNTS.stream()
                .filter(each -> each.plain.equalsIgnoreCase(key) && value.matches(NUMBER))
                .findFirst();
        count.ifPresent(found -> settings.append(found.key, found.start + value + "]"));
        return count.isPresent()
                || (key.equalsIgnoreCase("max_job_array_size") && settings.put("max_array_size", value));
    }

    private static boolean toTorque(SettingsTranslator settings, String key, String value, boolean ofServer) {
        // Torque's server has no limit on all its queued jobs.
        List<JobCount> counts = JOB_COUNTS.stream()
                .filter(count -> !(ofServer && count.plain.equals("max_queuable")))
                .toList();
        if (counts.stream().anyMatch(count -> count.plain.equalsIgnoreCase(key))) {
            return settings.put(key, value);
        }
        if (ofServer && key.equalsIgnoreCase("max_array_size")) {
            return settings.put("max_job_array_size", value);
        }
        List<String> entries = Words.list(value);
        int written = 0;
        for (String entry : entries) {
            for (JobCount count : counts) {
                if (count.key.equalsIgnoreCase(key)
                        && entry.matches(Pattern.quote(count.start) + NUMBER + "]")
                        && settings.put(count.plain, entry.substring(count.start.length(), entry.length() - 1))) {
                    written++;
                }
            }
        }
        return written > 0 && written == entries.size();
    }

    /** A partition has no server above it, so it takes over each limit that the queue left to its server. */
    static SettingValues toSlurm(Queue queue, PassthroughSettings server, SettingsTranslator settings) {
        Function<String, Optional<String>> stated = key -> Stream.of(queue.passthrough(), server)
                .flatMap(passthrough -> Stream.of(PassthroughSettings.Dialect.PBS, PassthroughSettings.Dialect.TORQUE)
                        .map(passthrough::anyCase))
                .flatMap(all -> Stream.ofNullable(all.get(key)))
                .findFirst();
        Function<String, Optional<String>> mebibytes = key -> stated.apply(key)
                .filter(PbsSizes::isSize)
                .map(size -> Long.toString(Math.max(1, PbsSizes.bytes(size) / Sizes.MIB)));
        PER_CPU.forEach((key, resource) -> mebibytes.apply(resource).ifPresent(size -> settings.put(key, size)));
        if (!settings.passthrough().of(PassthroughSettings.Dialect.SLURM).containsKey("MaxMemPerCPU")) {
            // What a whole job may have also bounds what it has on one node.
            mebibytes.apply("resources_max.mem").ifPresent(size -> settings.put("MaxMemPerNode", size));
        }
        SettingValues limits = queue.settings();
        if (limits.get(Settings.MAX_TIME).isEmpty()) {
            limits = limits.with(Settings.MAX_TIME, seconds(stated.apply("resources_max.walltime")));
        }
        OptionalLong defaultTime = seconds(stated.apply("resources_default.walltime"));
        if (limits.get(Settings.DEFAULT_TIME).isEmpty()
                && defaultTime.orElse(0) <= limits.get(Settings.MAX_TIME).orElse(Long.MAX_VALUE)) {
            limits = limits.with(Settings.DEFAULT_TIME, defaultTime);
        }
        if (limits.get(Settings.MAX_NODES).isEmpty()) {
            limits = limits.with(
                    Settings.MAX_NODES,
                    Stream.of("resources_max.nodect", "resources_max.nodes")
                            .flatMap(key -> stated.apply(key).stream())
                            .filter(count -> count.matches(NUMBER))
                            .mapToInt(Integer::parseInt)
                            .min());
        }
        return limits;
    }

    /** Removes the settings that {@link #toSlurm} has translated in full. */
    static void removeTranslatedForSlurm(SettingsTranslator settings) {
        for (PassthroughSettings.Dialect source :
                List.of(PassthroughSettings.Dialect.PBS, PassthroughSettings.Dialect.TORQUE)) {
            settings.passthrough().of(source).forEach((key, value) -> {
                if (key.matches("resources_(max|default)\\.pmem|resources_max\\.nodect")
                        || (key.matches("resources_(max|default)\\.walltime")
                                && seconds(Optional.of(value)).isPresent())) {
                    settings.translated(source, key);
                }
            });
        }
    }

    /** Whether a job in the queue is bounded in any way. */
    static boolean areSet(Queue queue) {
        return !queue.settings().only(Setting.Section.LIMITS).equals(SettingValues.DEFAULTS)
                || Stream.of(PassthroughSettings.Dialect.PBS, PassthroughSettings.Dialect.TORQUE)
                        .flatMap(dialect -> queue.passthrough().of(dialect).keySet().stream())
                        .anyMatch(key -> key.matches("(?i)(resources_)?max.*"));
    }

    private static OptionalLong seconds(Optional<String> time) {
        return time.filter(PbsValues::isTime).stream()
                .mapToLong(PbsValues::seconds)
                .filter(seconds -> seconds > 0)
                .findFirst();
    }
}
