package org.placewright.model.check;

import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.text.Words;

/**
 * Why a server of PBS or Torque refuses one setting, whether that stands in a script, in a cluster or in an export. An attribute
 * or a resource that is not known has no fault here unless it is misspelt, since another release may know it.
 *
 * @param definitions the type and flags of each custom resource, as {@code long nh}, by its name in any case
 */
public record PbsSettingRules(PbsVocabulary vocabulary, Map<String, String> definitions) {
    public static final String NO_DESTINATION = "a routing queue cannot be enabled without route_destinations";

    private static final Pattern OF_EXECUTION = Pattern.compile(
            "(?i)(?:checkpoint_\\w+|kill_delay|keep_completed|is_transit|backfill_depth|node_group_key|max_(?:user|group)_r(?:un|es)\\w*|max_run(?:_res|_soft|_res_soft)?|default_chunk|resources_available)(?:\\..*)?");
    private static final Pattern OF_ROUTING = Pattern.compile("(?i)route_\\w+|alt_router");
    private static final Pattern ON_HOSTS = Pattern.compile(
            "(?i)v?mem|hbmem|ncpus|nchunk|mpiprocs|ompthreads|arch|host|vnode|vntype|[ae]oe|n?accelerator\\w*");
    private static final Pattern LIMIT =
            Pattern.compile("\\[\\s*(o\\s*:\\s*PBS_ALL|[ugp]\\s*:\\s*(?!PBS_ALL\\b)[^=\\]]+?)\\s*=\\s*([^\\]]*?)\\s*]");

    public Optional<String> fault(PbsVocabulary.Subject subject, String key, String value) {
        if (vocabulary.isMisspelt(subject, key)) {
            return Optional.of(vocabulary.unknown(subject, key));
        }
        return vocabulary
                .attribute(subject, key)
                .flatMap(form -> switch (form) {
                    case READ_ONLY -> Optional.of("only the server sets it");
                    case LIMITS -> limitsFault(value, PbsValueForm.COUNT);
                    case BY_RESOURCE, LIMITS_BY_RESOURCE -> resourceFault(form, key, value);
                    default ->
                        vocabulary == PbsVocabulary.PBS
                                        && subject != PbsVocabulary.Subject.SCHED
                                        && key.equalsIgnoreCase("partition")
                                        && value.equals("pbs-default")
                                ? Optional.of("only the server gives the default partition")
                                : form.fault(value);
                })
                .map(cause -> key + ": " + cause);
    }

    /** Some attributes are only for a routing queue, and some only for an execution queue. */
    public static Optional<String> misplaced(String key, boolean routes) {
        return (routes ? OF_EXECUTION : OF_ROUTING).matcher(key).matches()
                ? Optional.of(key + ": " + (routes ? "a routing" : "an execution") + " queue cannot have it")
                : Optional.empty();
    }

    /** The resource that a key such as {@code resources_max.mem} names. */
    public Optional<String> resourceIn(PbsVocabulary.Subject subject, String key) {
        return vocabulary
                .attribute(subject, key)
                .filter(form -> key.contains(".")
                        && (form == PbsValueForm.BY_RESOURCE || form == PbsValueForm.LIMITS_BY_RESOURCE))
                .map(form -> key.substring(key.indexOf('.') + 1));
    }

    /** Empty for a resource that is neither built in nor defined. */
    public Optional<PbsValueForm> formOf(String resource) {
        return vocabulary
                .builtInResource(resource)
                .or(() -> Optional.ofNullable(definitions.get(resource))
                        .map(definition ->
                                PbsValueForm.ofResourceType(definition.split(" ", -1)[0])));
    }

    /** Of a custom resource's flags. */
    public static Optional<String> flagsFault(String definition) {
        String[] words = definition.split(" ", 2);
        String flags = words.length < 2 ? "" : words[1];
        Predicate<String> has = letters -> letters.chars().allMatch(letter -> flags.indexOf(letter) >= 0);
        if (!flags.matches("[qfnhmri]*")) {
            return Optional.of("a flag is one of the letters q, f, n, h, m, r and i, not " + Words.quote(flags));
        }
        if (has.test("ir") || has.test("nf")) {
            return Optional.of("the flags " + (has.test("ir") ? "i and r" : "n and f") + " exclude each other");
        }
        if (flags.matches(".*[nf].*") && !has.test("h")) {
            return Optional.of("the flags n and f need the flag h");
        }
        return flags.matches(".*[nfq].*") && !words[0].matches("long|float|size")
                ? Optional.of("the flags n, f and q count a resource, and so need the type long, float or size")
                : Optional.empty();
    }

    private Optional<String> resourceFault(PbsValueForm kind, String key, String value) {
        int dot = key.indexOf('.');
        if (dot < 0) {
            return Optional.of("it needs a resource, as in " + key + ".ncpus")
                    .filter(cause -> vocabulary == PbsVocabulary.PBS);
        }
        String resource = key.substring(dot + 1);
        PbsValueForm form = formOf(resource).orElse(PbsValueForm.TEXT);
        if (form == PbsValueForm.READ_ONLY) {
            return Optional.of("only the server sets it");
        }
        if (key.matches("(?i)resources_m(?:ax|in)\\.m(?:ax|in)_walltime")) {
            return Optional.of("this resource can have no limit");
        }
        if (key.matches("(?i)default_chunk\\..*") && formOf(resource).isPresent() && !isOnHosts(resource)) {
            return Optional.of("a chunk takes only resources with the flag h");
        }
        if (kind == PbsValueForm.LIMITS_BY_RESOURCE) {
            return limitsFault(value, form);
        }
        // A vnode may point at another's resource.
        return value.startsWith("@") ? Optional.empty() : form.fault(value);
    }

    private boolean isOnHosts(String resource) {
        return ON_HOSTS.matcher(resource).matches()
                || definitions.getOrDefault(resource, "").matches("\\w+ .*h.*");
    }

    private static Optional<String> limitsFault(String value, PbsValueForm form) {
        Set<String> seen = new HashSet<>();
        for (String entry : value.strip().split("(?<=])\\s*,\\s*", -1)) {
            Matcher limit = LIMIT.matcher(entry);
            if (!limit.matches()) {
                return Optional.of(Words.quote(entry) + " is not a limit such as [u:PBS_GENERIC=4] or [o:PBS_ALL=100]");
            }
            if (!seen.add(limit.group(1))) {
                return Optional.of(limit.group(1) + " has two limits");
            }
            if (form.fault(limit.group(2)).isPresent()) {
                return form.fault(limit.group(2));
            }
        }
        return Optional.empty();
    }
}
