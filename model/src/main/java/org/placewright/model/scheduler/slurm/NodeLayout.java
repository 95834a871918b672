package org.placewright.model.scheduler.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.text.Words;

/**
 * A node as Slurm divides it up.
 *
 * @param hardware what it hands out, with the site's own generic resources
 * @param cpusPerCore its threads, or 1 where its CPUs count cores
 * @param weight the lowest goes first. A node that is powered down comes after every other.
 * @param unconsumed the generic resources that a job may ask for but does not use up
 */
public record NodeLayout(
        Hardware hardware,
        int sockets,
        int coresPerSocket,
        int threadsPerCore,
        int cpusPerCore,
        long weight,
        long tmpDiskMiB,
        Resources unconsumed) {
    private static final Pattern GRES = Pattern.compile(
            "(?i)([^:]+)(?::(?!no_consume|\\d+[kmgt]?$)([^:]+))?(:no_consume)?(?::(\\d{1,12})([kmgt]?))?");

    static NodeLayout of(NodeSpec spec) {
        KeptValues kept = KeptValues.of(spec.passthrough());
        int cpus = Math.max(1, kept.count("CPUs", spec.hardware().cores()));
        int threads = Math.max(1, kept.count("ThreadsPerCore", 1));
        int cores = Math.max(1, kept.count("CoresPerSocket", 1));
        int stated = kept.count("SocketsPerBoard", 0) > 0
                ? kept.count("SocketsPerBoard", 0) * Math.max(1, kept.count("Boards", 1))
                : kept.count("Sockets", 0);
        int sockets = stated > 0 ? stated : Math.max(1, cpus / cores / threads);
        if (cpus != (long) sockets * cores && cpus != (long) sockets * cores * threads) {
            // The cores were edited, or the layout is not known.
            sockets = cpus;
            cores = 1;
            threads = 1;
        }
        List<Amount> consumed = new ArrayList<>(spec.hardware().resources().amounts());
        List<Amount> unconsumed = new ArrayList<>();
        for (String item : Words.list(kept.text("Gres"))) {
            Matcher gres = GRES.matcher(item);
            if (gres.matches()) {
                (gres.group(3) == null ? consumed : unconsumed)
                        .add(new Amount(
                                ResourceKind.ofGres(gres.group(1)),
                                Objects.requireNonNullElse(gres.group(2), ""),
                                amount(gres),
                                0));
            }
        }
        return new NodeLayout(
                new Hardware(Resources.of(consumed)),
                sockets,
                cores,
                threads,
                cpus > sockets * cores ? threads : 1,
                Math.min(0xFFFF_FFFFL, kept.number("Weight", 1))
                        + (spec.condition().flags().contains(Condition.Flag.POWERED_DOWN) ? 1L << 32 : 0),
                kept.number("TmpDisk", 0),
                Resources.of(unconsumed));
    }

    private static long amount(Matcher gres) {
        if (gres.group(4) == null) {
            return 1;
        }
        long amount = Long.parseLong(gres.group(4));
        for (int power = gres.group(5).isEmpty()
                        ? 0
                        : 1 + "kmgt".indexOf(gres.group(5).toLowerCase(Locale.ROOT));
                power > 0;
                power--) {
            amount = Resources.product(amount, 1024);
        }
        return amount;
    }

    public int cpus() {
        return hardware.cores();
    }

    /** How much it has of a generic resource, whether jobs use it up or not. As in Slurm, the case of a type counts. */
    public long amountOf(SlurmSize.Gres gres) {
        return Stream.of(hardware.resources(), unconsumed)
                .flatMap(some -> some.amounts(ResourceKind.ofGres(gres.name())).stream())
                .filter(amount -> gres.type().isEmpty() || amount.type().equals(gres.type()))
                .mapToLong(Amount::count)
                .sum();
    }
}
