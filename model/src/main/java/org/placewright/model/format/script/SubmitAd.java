package org.placewright.model.format.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.classad.Ad;
import org.placewright.model.classad.AdValues;
import org.placewright.model.classad.Expression;
import org.placewright.model.scheduler.condor.CondorConfig;
import org.placewright.model.scheduler.condor.CondorKnob;
import org.placewright.model.scheduler.condor.Universe;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;

/** Makes one job's ad of a submit file's commands, as condor_submit does, as far as a match can turn on it. */
final class SubmitAd {
    private static final long KB = 1024;
    private static final Pattern SIZE =
            Pattern.compile("(?i)\\+?(\\d{1,18}(?:\\.\\d{0,3})?|\\.\\d{1,3})\\d*+\\s*+(?:([KMGT])B?)?");
    private static final Map<String, String> TEXTS = Map.of(
            "batch_name",
            "JobBatchName",
            "transfer_input_files",
            "TransferInput",
            "output_destination",
            "OutputDestination",
            "transfer_output_remaps",
            "TransferOutputRemaps",
            "transfer_plugins",
            "TransferPlugins",
            "container_image",
            "ContainerImage",
            "docker_image",
            "DockerImage",
            "docker_network_type",
            "DockerNetworkType",
            "vm_type",
            "JobVMType");
    private static final Map<String, String> EXPRESSIONS = Map.of(
            "priority",
            "JobPrio",
            "prio",
            "JobPrio",
            "allowed_job_duration",
            "AllowedJobDuration",
            "allowed_execute_duration",
            "AllowedExecuteDuration",
            "deferral_time",
            "DeferralTime",
            "deferral_window",
            "DeferralWindow",
            "checkpoint_exit_code",
            "SuccessCheckpointExitCode",
            "max_job_retirement_time",
            "MaxJobRetirementTime",
            "encrypt_execute_directory",
            "EncryptExecuteDirectory",
            "concurrency_limits_expr",
            "ConcurrencyLimits");

    private final SubmitMacros macros;
    private final CondorConfig config;
    private final Consumer<String> warnings;
    private final Map<String, Expression> attributes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> varying = Ad.names();

    /** A later job of a file has each attribute of the first that its own commands do not set. */
    SubmitAd(SubmitMacros macros, CondorConfig config, Ad first, String user, Consumer<String> warnings) {
        this.macros = macros;
        this.config = config;
        this.warnings = warnings;
        attributes.putAll(first.attributes());
        TEXTS.forEach((command, name) -> macros.get(command)
                .ifPresent(given -> put(name, Expression.of(given.value().replace(SubmitMacros.UNKNOWN, "")))));
        EXPRESSIONS.forEach((command, name) -> expression(command).ifPresent(value -> put(name, value)));
        macros.get("concurrency_limits")
                .ifPresent(given -> put(
                        "ConcurrencyLimits",
                        Expression.of(
                                given.value().replace(SubmitMacros.UNKNOWN, "").toLowerCase(Locale.ROOT))));
        if (macros.keys().stream().anyMatch(key -> key.matches("cron_(minute|hour|day_of_month|month|day_of_week)"))) {
            attributes.put("CronMinute", Expression.unknown("cron_minute"));
        }
        universe();
        owner(user);
        sizes();
        requests();
        expression("rank", "preferences")
                .or(() -> config.expression(CondorKnob.DEFAULT_RANK))
                .ifPresent(rank -> put("Rank", rank));
        transfer();
        for (String key : macros.keys()) {
            macros.get(key.startsWith("+") ? key : "")
                    .ifPresent(given -> put(given.name().substring(1), parsed(given)));
        }
    }

    /** Without its Requirements, unless the file forces those. */
    Ad ad() {
        return new Ad(attributes);
    }

    /** Whether an attribute was made from a variable of this one job. */
    boolean varies(String name) {
        return varying.contains(name);
    }

    /** For a command that bears on the verdict, so what is missing from it is warned of. */
    Optional<Directive> command(String... keys) {
        Optional<Directive> given = Optional.empty();
        for (int at = 0; at < keys.length && given.isEmpty(); at++) {
            given = macros.get(keys[at]);
            macros.setAt(keys[at])
                    .ifPresent(set -> macros.undefined()
                            .forEach(name -> warnings.accept(
                                    set.warning("uses $(" + name + "), which is not set, and so is empty"))));
        }
        given.filter(own -> !SubmitMacros.isKnown(own))
                .ifPresent(own -> warnings.accept(
                        own.warning("has a value that is settled only when the job is submitted, and is ignored")));
        return given;
    }

    Optional<Expression> expression(String... keys) {
        return command(keys).map(SubmitAd::parsed);
    }

    private static Expression parsed(Directive given) {
        return SubmitMacros.isKnown(given) ? given.as(Expression::parseOfJob) : Expression.unknown(given.name());
    }

    /** Comes right after the expansion of its value. */
    private void put(String name, Expression value) {
        attributes.put(name, value);
        if (macros.varied()) {
            varying.add(name);
        }
    }

    private void universe() {
        Optional<Directive> given = command("universe").filter(SubmitMacros::isKnown);
        String name = given.map(Directive::value)
                .orElse(config.text(CondorKnob.DEFAULT_UNIVERSE))
                .toLowerCase(Locale.ROOT);
        Optional<Universe> known = switch (name) {
            case "docker", "container" -> Optional.of(Universe.VANILLA);
            case "mpi" -> Optional.of(Universe.PARALLEL);
            default ->
                Stream.of(Universe.values())
                        .filter(universe ->
                                Words.of(universe).equals(name) || name.equals(Integer.toString(universe.number())))
                        .findFirst();
        };
        if (known.isEmpty() && given.isPresent()) {
            throw given.get()
                    .error("HTCondor has no universe " + Words.quote(name)
                            + Names.hint(
                                    name,
                                    Stream.of(Universe.values()).map(Words::of).toList()));
        }
        Universe universe = known.orElse(Universe.VANILLA);
        attributes.putIfAbsent("JobUniverse", Expression.of(universe.number()));
        if (name.equals("docker")) {
            attributes.put("WantDocker", Expression.of(true));
        } else if (name.equals("container")
                || (universe == Universe.VANILLA
                        && (attributes.containsKey("ContainerImage") || attributes.containsKey("DockerImage")))) {
            attributes.put("WantContainer", Expression.of(true));
        }
        if (universe == Universe.PARALLEL) {
            command("machine_count", "node_count")
                    .filter(SubmitMacros::isKnown)
                    .ifPresent(count -> Stream.of("MinHosts", "MaxHosts")
                            .forEach(bound -> put(bound, Expression.of(count.count(1)))));
        }
    }

    private void owner(String user) {
        attributes.put("Owner", Expression.of(user));
        Optional.of(config.text(CondorKnob.UID_DOMAIN))
                .filter(domain -> !domain.isEmpty())
                .ifPresent(domain -> attributes.put("User", Expression.of(user + "@" + domain)));
        Optional.of(config.text(CondorKnob.FILESYSTEM_DOMAIN))
                .filter(domain -> !domain.isEmpty())
                .ifPresent(domain -> attributes.put("FileSystemDomain", Expression.of(domain)));
        Optional<String> group = known("accounting_group")
                .or(() -> known("nice_user").filter(SubmitFile::isTrue).map(nice -> "nice-user"));
        Optional<String> member = known("accounting_group_user");
        group.ifPresent(name -> attributes.put("AcctGroup", Expression.of(name)));
        if (group.isPresent() || member.isPresent()) {
            attributes.put("AcctGroupUser", Expression.of(member.orElse(user)));
            attributes.put(
                    "AccountingGroup",
                    Expression.of(group.map(name -> name + ".").orElse("") + member.orElse(user)));
        }
    }

    private void transfer() {
        boolean onEviction = known("when_to_transfer_output")
                .filter("ON_EXIT_OR_EVICT"::equalsIgnoreCase)
                .isPresent();
        Optional<Directive> given = macros.get("should_transfer_files").filter(SubmitMacros::isKnown);
        if (given.isEmpty()) {
            attributes.putIfAbsent(
                    "ShouldTransferFiles",
                    Expression.of(onEviction ? "YES" : config.text(CondorKnob.SUBMIT_DEFAULT_SHOULD_TRANSFER_FILES)));
            return;
        }
        String should = switch (given.get().value().toUpperCase(Locale.ROOT)) {
            case "YES", "TRUE" -> "YES";
            case "NO", "FALSE" -> "NO";
            case "IF_NEEDED" -> "IF_NEEDED";
            default ->
                throw given.get()
                        .error("expected YES, NO or IF_NEEDED, not "
                                + Words.quote(given.get().value()));
        };
        macros.get("transfer_input_files", "transfer_output_files", "when_to_transfer_output")
                .filter(other -> should.equals("NO") && !other.value().matches("(?i)NEVER|\"\""))
                .or(() -> macros.get("when_to_transfer_output").filter(any -> onEviction && should.equals("IF_NEEDED")))
                .ifPresent(other -> {
                    throw other.error("condor_submit refuses this beside should_transfer_files = " + should);
                });
        attributes.put("ShouldTransferFiles", Expression.of(should));
    }

    private Optional<String> known(String command) {
        return macros.get(command).filter(SubmitMacros::isKnown).map(Directive::value);
    }

    /** A file that is not here counts as empty. */
    private void sizes() {
        long executable = Math.max(1, kilobytes("executable"));
        long inputs = kilobytes("transfer_input_files");
        attributes.put("ExecutableSize", Expression.of(rounded(executable)));
        attributes.put("ImageSize", size(KB, "image_size").orElse(Expression.of(rounded(executable))));
        attributes.put("DiskUsage", Expression.of(rounded(executable + inputs)));
        attributes.put("TransferInputSizeMB", Expression.of(inputs / KB));
    }

    private long kilobytes(String command) {
        return macros.get(command).stream()
                .flatMapToLong(given -> Words.list(given.value()).stream()
                        .mapToLong(name -> (NamedFiles.size(name, given.place()) + KB - 1) / KB))
                .sum();
    }

    /** The schedd rounds a size up to a quarter of its order of magnitude. */
    private static long rounded(long size) {
        double step = Math.pow(10, Math.floor(Math.log10((double) size))) / 4;
        return (long) Math.ceil(Math.ceil((double) size / step) * step);
    }

    private void requests() {
        request("RequestCpus", expression("request_cpus"), CondorKnob.JOB_DEFAULT_REQUESTCPUS, 1);
        request("RequestMemory", size(KB * KB, "request_memory"), CondorKnob.JOB_DEFAULT_REQUESTMEMORY, KB * KB);
        request("RequestDisk", size(KB, "request_disk"), CondorKnob.JOB_DEFAULT_REQUESTDISK, KB);
        for (String key : macros.keys()) {
            if (key.matches("request_(?!(cpus?|memory|disk|gpu|gpus?_memory)$)[a-z]\\w+")) {
                expression(key)
                        .filter(SubmitAd::isDefined)
                        .ifPresent(value -> put(
                                key.equals("request_gpus")
                                        ? "RequestGPUs"
                                        : "Request" + key.substring("request_".length()),
                                value));
            }
        }
        if (attributes.containsKey("RequestGPUs")) {
            gpuConditions();
        }
        known("cuda_version")
                .filter(version -> version.matches("\\d{1,6}(\\.\\d{1,2})?"))
                .ifPresent(version -> put("CUDAVersion", version(version, 1)));
    }

    private void request(String name, Optional<Expression> given, CondorKnob usual, long unit) {
        if (given.isEmpty()) {
            amount(config.text(usual), unit)
                    .or(() -> config.expression(usual))
                    .ifPresent(value -> attributes.putIfAbsent(name, value));
        }
        given.filter(SubmitAd::isDefined).ifPresent(value -> put(name, value));
    }

    private static boolean isDefined(Expression value) {
        return !value.equals(new Expression.Literal(AdValues.UNDEFINED));
    }

    /** A limit is left out if require_gpus names its property. */
    private void gpuConditions() {
        List<Expression> clauses =
                new ArrayList<>(expression("require_gpus").stream().toList());
        Set<String> named = Ad.names();
        clauses.stream().flatMap(Expression::names).forEach(name -> named.add(name.name()));
        BiConsumer<String, Optional<Expression>> limit = (clause, given) -> given.ifPresent(value -> {
            put(clause.substring(clause.lastIndexOf(' ') + 1), value);
            if (!named.contains(clause.substring(0, clause.indexOf(' ')))) {
                clauses.add(Expression.parse(clause));
            }
        });
        limit.accept("Capability >= GPUsMinCapability", expression("gpus_minimum_capability"));
        limit.accept("Capability <= GPUsMaxCapability", expression("gpus_maximum_capability"));
        limit.accept("GlobalMemoryMb >= GPUsMinMemory", size(KB * KB, "gpus_minimum_memory"));
        limit.accept(
                "MaxSupportedVersion >= GPUsMinRuntime",
                command("gpus_minimum_runtime")
                        .map(given -> given.value().matches("\\d{1,6}(\\.\\d{1,2})?")
                                ? version(given.value(), 10)
                                : parsed(given)));
        if (!clauses.isEmpty()) {
            attributes.put("RequireGPUs", Expression.allOf(clauses));
        }
    }

    /** As CUDA numbers its versions, so 11.2 is 11020. One that is written that way stays as it is. */
    private static Expression version(String text, int ofMinor) {
        String[] parts = text.split("\\.", 2);
        long major = Long.parseLong(parts[0]);
        return Expression.of(
                parts.length == 1 && major > 1000
                        ? major
                        : major * 1000 + (parts.length == 1 ? 0 : Long.parseLong(parts[1]) * ofMinor));
    }

    /** In this unit of bytes. What is no size is an expression. */
    private Optional<Expression> size(long unit, String key) {
        return command(key)
                .map(given -> amount(given.value(), unit).orElseGet(() -> {
                    if (given.value().matches("[\\d.]+\\s*[A-Za-z]+")
                            && !given.value().matches("[\\d.]+[eE]\\d+")) {
                        throw given.error(Words.quote(given.value())
                                + " is not a size; HTCondor's units are K, M, G and T, with or without a B");
                    }
                    return parsed(given);
                }));
    }

    private static Optional<Expression> amount(String text, long unit) {
        Matcher size = SIZE.matcher(text);
        if (!size.matches()) {
            return Optional.empty();
        }
        double bytes = size.group(2) == null
                ? (double) unit
                : Math.pow(KB, 1 + "KMGT".indexOf(size.group(2).toUpperCase(Locale.ROOT)));
        return Optional.of(Expression.of((long) Math.ceil(Double.parseDouble(size.group(1)) * bytes / (double) unit)));
    }
}
