package org.placewright.model.format.script;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.job.SlurmSize.Count;
import org.placewright.model.job.SlurmSize.Gres;
import org.placewright.model.resource.Resources;
import org.placewright.model.text.Words;

/** The generic resources that sbatch's options ask for, and the numbers of nodes and tasks that follow from them. */
final class SbatchGres {
    private static final Pattern AMOUNT = Pattern.compile("(?i)(\\d{1,12})([kmgt]?)");

    private enum Per {
        JOB,
        NODE,
        SOCKET,
        TASK
    }

    private final SbatchOptions options;
    private final Map<Count, Long> counts;
    private final Map<String, Gres> byLabel = new LinkedHashMap<>();
    private @Nullable Directive last;

    /** The counts are those of the other options, and are completed in place. */
    SbatchGres(SbatchOptions options, Map<Count, Long> counts) {
        this.options = options;
        this.counts = counts;
    }

    List<Gres> read() {
        add("gpus", "gpu:", Per.JOB);
        add("gpus-per-node", "gpu:", Per.NODE);
        add("gres", "", Per.NODE);
        add("gpus-per-socket", "gpu:", Per.SOCKET);
        add("gpus-per-task", "gpu:", Per.TASK);
        add("tres-per-task", "", Per.TASK);
        byLabel.values().removeIf(gres -> gres.perJob() + gres.perNode() + gres.perSocket() + gres.perTask() == 0);
        countTasks();
        for (String option : List.of("mem-per-gpu", "cpus-per-gpu")) {
            options.get(option).filter(any -> gpus() == 0).ifPresent(directive -> {
                throw directive.error("the job asks for no GPU");
            });
        }
        Set<String> names = byLabel.values().stream().map(Gres::name).collect(Collectors.toSet());
        require(
                !names.contains(SlurmSize.GPU) || Collections.disjoint(names, Set.of("shard", "mps")),
                "a job cannot have both GPUs and shares of them");
        byLabel.replaceAll((label, gres) -> checked(gres));
        counts.merge(Count.MIN_CPUS, gpus() * count(Count.CPUS_PER_GPU, 0), Math::max);
        return List.copyOf(byLabel.values());
    }

    private void add(String option, String prefix, Per per) {
        options.get(option).ifPresent(directive -> {
            for (String item : Words.list(directive.value())) {
                if (!item.equalsIgnoreCase("none") && !(option.equals("tres-per-task") && !item.startsWith("gres"))) {
                    last = directive;
                    add(directive, (prefix + item).replaceFirst("^gres[:/]", "").split("[:=]", -1), per);
                }
            }
        });
    }

    /** The words are {@code name[:type][:count]}. */
    private void add(Directive directive, String[] words, Per per) {
        Matcher amount = AMOUNT.matcher(words[words.length - 1]);
        boolean isCounted = words.length > 1 && amount.matches();
        int named = words.length - (isCounted ? 1 : 0);
        if (named > 2 || Stream.of(words).anyMatch(String::isEmpty)) {
            throw directive.error(Words.quote(directive.value()) + " is not NAME, NAME:COUNT or NAME:TYPE:COUNT");
        }
        long count = !isCounted
                ? 1
                : Resources.product(Long.parseLong(amount.group(1)), 1)
                        << (amount.group(2).isEmpty()
                                ? 0
                                : 10 * (1 + "kmgt".indexOf(amount.group(2).toLowerCase(Locale.ROOT))));
        if (count < 0 || count > 1L << 50) {
            throw directive.error(Words.quote(directive.value()) + " is more than any cluster has");
        }
        Gres none = new Gres(words[0], named == 2 ? words[1] : "", 0, 0, 0, 0);
        Gres old = byLabel.getOrDefault(none.label(), none);
        byLabel.put(
                none.label(),
                new Gres(
                        old.name(),
                        old.type(),
                        per == Per.JOB ? count : old.perJob(),
                        per == Per.NODE ? count : old.perNode(),
                        per == Per.SOCKET ? count : old.perSocket(),
                        per == Per.TASK ? count : old.perTask()));
    }

    private void countTasks() {
        long perGpu = count(Count.TASKS_PER_GPU, 0);
        long nodes = count(Count.MIN_NODES, 0);
        boolean isPerTask = byLabel.values().stream().anyMatch(gres -> gres.perTask() > 0);
        if ((isPerTask || perGpu > 0)
                && !counts.containsKey(Count.TASKS)
                && nodes > 0
                && nodes == count(Count.MAX_NODES, 0)
                && (perGpu > 0
                        || counts.containsKey(Count.TASKS_PER_NODE)
                        || !counts.containsKey(Count.CPUS_PER_TASK))) {
            counts.put(Count.TASKS, nodes * (perGpu > 0 ? perGpu : count(Count.TASKS_PER_NODE, 1)));
        }
        if (perGpu > 0) {
            last = options.get("ntasks-per-gpu").orElseThrow();
            if (gpus() > 0) {
                counts.put(Count.TASKS, gpus() * perGpu);
            } else {
                require(counts.containsKey(Count.TASKS), "it needs a number of GPUs, of tasks or of nodes");
                require(count(Count.TASKS, 0) % perGpu == 0, "the number of tasks must be a multiple of it");
                byLabel.put(SlurmSize.GPU, new Gres(SlurmSize.GPU, "", count(Count.TASKS, 0) / perGpu, 0, 0, 0));
            }
        }
    }

    /** The fewest that the job gets. */
    private long gpus() {
        long nodes = count(Count.MIN_NODES, 1);
        return byLabel.values().stream()
                .filter(Gres::isGpu)
                .mapToLong(gres -> LongStream.of(
                                gres.perJob(),
                                gres.perNode() * nodes,
                                gres.perSocket() * nodes * count(Count.SOCKETS_PER_NODE, 1),
                                gres.perTask() * count(Count.TASKS, 1))
                        .max()
                        .orElseThrow())
                .sum();
    }

    private Gres checked(Gres gres) {
        String name = gres.label();
        require(gres.perSocket() == 0 || counts.containsKey(Count.SOCKETS_PER_NODE), "it needs --sockets-per-node");
        if (gres.perJob() > 0 && gres.perNode() > 0) {
            long nodes = quotient(gres.perJob(), gres.perNode(), name + " for the job", "each node");
            require(
                    nodes >= count(Count.MIN_NODES, 0) && nodes <= count(Count.MAX_NODES, nodes),
                    "its " + name + " come to " + Words.count(nodes, "node") + ", which --nodes does not allow");
            counts.put(Count.MIN_NODES, nodes);
            counts.put(Count.MAX_NODES, nodes);
        }
        require(
                gres.perJob() == 0 || gres.perSocket() <= gres.perJob(),
                "it asks for more " + name + " for each socket than for the job");
        imply(Count.SOCKETS_PER_NODE, gres.perNode(), gres.perSocket(), name + " for each node", "each socket");
        imply(Count.TASKS, gres.perJob(), gres.perTask(), name + " for the job", "each task");
        require(
                gres.perTask() == 0 || counts.containsKey(Count.TASKS),
                "it needs --ntasks" + (gres.isGpu() ? " or --gpus" : ""));
        imply(Count.TASKS_PER_NODE, gres.perNode(), gres.perTask(), name + " for each node", "each task");
        imply(Count.TASKS_PER_SOCKET, gres.perSocket(), gres.perTask(), name + " for each socket", "each task");
        if (gres.isGpu() && gres.perTask() > 0 && counts.containsKey(Count.CPUS_PER_GPU)) {
            counts.put(Count.CPUS_PER_TASK, gres.perTask() * count(Count.CPUS_PER_GPU, 0));
        }
        long total = gres.perTask() > 0 ? gres.perTask() * count(Count.TASKS, 0) : gres.perJob();
        if (total > 0) {
            require(
                    total >= count(Count.MIN_NODES, 0),
                    "it asks for fewer " + name + " than nodes, and each node needs one");
            counts.computeIfPresent(Count.MAX_NODES, (same, nodes) -> Math.min(nodes, total));
        }
        return new Gres(gres.name(), gres.type(), total, gres.perNode(), gres.perSocket(), gres.perTask());
    }

    /** Two amounts give a count, which must be the one that was stated, if any was. */
    private void imply(Count count, long whole, long part, String ofWhole, String ofPart) {
        if (whole > 0 && part > 0) {
            long implied = quotient(whole, part, ofWhole, ofPart);
            require(
                    counts.computeIfAbsent(count, any -> implied) == implied,
                    "the " + ofWhole + " and for " + ofPart + " come to " + implied + " "
                            + Words.of(count).replace('-', ' ') + ", not " + count(count, 0));
        }
    }

    private long quotient(long whole, long part, String ofWhole, String ofPart) {
        require(whole % part == 0, "the number of " + ofWhole + " must be a multiple of that for " + ofPart);
        return whole / part;
    }

    private long count(Count count, long otherwise) {
        return counts.getOrDefault(count, otherwise);
    }

    private void require(boolean holds, String cause) {
        if (!holds) {
            throw Objects.requireNonNull(last).error(cause);
        }
    }
}
