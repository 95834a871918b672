package org.placewright.model.format.pbs;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.node.Hardware;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.scheduler.pbs.ResourceDefinition;
import org.placewright.model.text.PbsSizes;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/** What a job or a reservation holds on each of its nodes, from the lists that PBS and Torque print. */
final class Holdings {
    /** PBS's names of the kinds. */
    static final Map<String, ResourceKind> KINDS =
            Map.of("ncpus", ResourceKind.CORES, "mem", ResourceKind.MEMORY, "ngpus", ResourceKind.GPUS);

    private static final Pattern VNODE = Pattern.compile("([^()+:]++)((?::[^()+:]*+)*+)");
    private static final Pattern AMOUNT = Pattern.compile(":([\\w-]+)=([^:]*)");
    private static final Pattern ON_A_HOST = Pattern.compile("([^/+]++)(?:/([\\d,-]++)(?:\\*(\\d{1,6}))?)?");
    private static final String GPU_SUFFIX = "-gpu";

    private Holdings() {}

    /** From PBS's {@code (a:ncpus=4:mem=8gb)+(b[0]:ncpus=2+b[1]:ngpus=1)}. */
    static Map<String, Resources> onVnodes(String list) {
        Map<String, Resources> held = new LinkedHashMap<>();
        Matcher vnode = VNODE.matcher(list);
        while (vnode.find()) {
            List<Amount> amounts = new ArrayList<>(KINDS.size());
            Matcher amount = AMOUNT.matcher(vnode.group(2));
            while (amount.find()) {
                ResourceKind kind = ResourceDefinition.kindOf(amount.group(1));
                amounts.add(new Amount(
                        kind,
                        "",
                        kind.isGres() ? ofSite(amount.group(1), amount.group(2)) : amount(kind, amount.group(2)),
                        0));
            }
            held.merge(vnode.group(1), Resources.of(amounts), Resources::plus);
        }
        return held;
    }

    /** From Torque's {@code a/0-3,6+b/0+b/1}, and its GPUs as {@code a-gpu/0+a-gpu/1}. */
    static Map<String, Resources> onHosts(String slots, String gpus) {
        Map<String, Resources> held = new LinkedHashMap<>();
        counts(slots).forEach((host, cores) -> held.put(host, Resources.ofCores(cores)));
        if (!gpus.isEmpty()) {
            HostNames hosts = new HostNames(List.copyOf(held.keySet()));
            counts(gpus)
                    .forEach((name, count) -> held.merge(
                            hosts.resolve(
                                    name.endsWith(GPU_SUFFIX)
                                            ? name.substring(0, name.length() - GPU_SUFFIX.length())
                                            : name),
                            ResourceKind.GPUS.of(count),
                            Resources::plus));
        }
        return held;
    }

    /** Of one of the site's own resources. PBS prints a size with its unit. */
    private static long ofSite(String name, String text) {
        ResourceDefinition resource = new ResourceDefinition(
                name,
                text.endsWith("b") ? ResourceDefinition.Type.SIZE : ResourceDefinition.Type.FLOAT,
                ResourceDefinition.Level.VNODE);
        return resource.wholeUnits(resource.amountIfValid(text).orElse(0));
    }

    /** Memory is rounded up to whole MiB. */
    static long amount(ResourceKind kind, String text) {
        return kind.equals(ResourceKind.MEMORY)
                ? -Math.floorDiv(-PbsSizes.bytes(text), Sizes.MIB)
                : Words.integer(text, 0, Integer.MAX_VALUE);
    }

    /** How many slots a list such as {@code 0-3,6} has. */
    static int slots(String ranges) {
        long count = 0;
        for (String range : ranges.split(",", -1)) {
            int dash = range.indexOf('-');
            if (dash < 0) {
                count += range.isEmpty() ? 0 : 1;
            } else {
                int first = Words.integer(range.substring(0, dash), 0, Hardware.MAX_CORES);
                count += Words.integer(range.substring(dash + 1), first, Hardware.MAX_CORES) - first + 1;
            }
        }
        return (int) Math.min(count, Hardware.MAX_CORES);
    }

    private static Map<String, Integer> counts(String list) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        Matcher host = ON_A_HOST.matcher(list);
        while (host.find()) {
            counts.merge(
                    host.group(1),
                    host.group(3) != null
                            ? Integer.parseInt(host.group(3))
                            : host.group(2) != null ? slots(host.group(2)) : 0,
                    (some, more) -> Math.min(Hardware.MAX_CORES, some + more));
        }
        return counts;
    }
}
