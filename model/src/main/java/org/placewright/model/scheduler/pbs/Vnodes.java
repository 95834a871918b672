package org.placewright.model.scheduler.pbs;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Hosts;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.Sizes;

/** A cluster's nodes as PBS sees them: their hosts, their sharing, their owners and their amounts. */
public final class Vnodes {
    private static final String AVAILABLE = "resources_available.";

    private final PbsSite site;
    private final NodeTable nodes;
    private final Hosts hosts;
    private final Sharing[] sharing;
    private final int[] mostJobs;
    private final Map<String, Stock> stocks = new HashMap<>();
    private final boolean hasRulesOfTheirOwn;

    Vnodes(PbsSite site) {
        this.site = site;
        nodes = site.cluster().nodes();
        hosts = Hosts.of(nodes);
        sharing = new Sharing[nodes.size()];
        Arrays.fill(sharing, Sharing.DEFAULT_SHARED);
        NodeSet withSharing = having("sharing");
        withSharing.stream().forEach(node -> sharing[node] = Sharing.named(text(node, "sharing")));
        mostJobs = numbers("max_running", Integer.MAX_VALUE);
        hasRulesOfTheirOwn = hosts.hasVnodes()
                || !withSharing.isEmpty()
                || !having("max_running").isEmpty();
    }

    public Hosts hosts() {
        return hosts;
    }

    public Sharing sharing(int node) {
        return sharing[node];
    }

    public int mostJobs(int node) {
        return mostJobs[node];
    }

    public int[] priorities() {
        return numbers("Priority", 0);
    }

    boolean hasRulesOfTheirOwn() {
        return hasRulesOfTheirOwn;
    }

    /** A queue that owns vnodes has only those, and the others share the rest. */
    public NodeSet poolOf(String queue) {
        NodeSet owned = having("queue");
        NodeSet own = owned.filter(node -> text(node, "queue").equals(queue));
        return own.isEmpty() ? nodes.all().minus(owned) : own;
    }

    /** Those that have an attribute, in any case. */
    public NodeSet having(String key) {
        return nodes.having(spec -> !text(spec, key).isEmpty());
    }

    public String text(int node, String key) {
        return text(nodes.get(node).spec(), key)
                .replace(PassthroughSettings.NODE_NAME, nodes.get(node).name());
    }

    private static String text(NodeSpec spec, String key) {
        for (Map.Entry<String, String> kept :
                spec.passthrough().of(PassthroughSettings.Dialect.PBS).entrySet()) {
            if (kept.getKey().equalsIgnoreCase(key)) {
                return kept.getValue();
            }
        }
        return "";
    }

    private int[] numbers(String key, int unset) {
        int[] numbers = new int[nodes.size()];
        Arrays.fill(numbers, unset);
        having(key).filter(node -> text(node, key).matches("-?\\d{1,9}")).stream()
                .forEach(node -> numbers[node] = Integer.parseInt(text(node, key)));
        return numbers;
    }

    /** The nodes with all that the engine must count on them: the site's own resources, and what they draw from other vnodes. */
    public NodeTable table() {
        NodeTable table = nodes;
        for (ResourceDefinition definition : site.definitions().all()) {
            boolean isOnNodes = definition.isUsedUpOnVnodes()
                    && !definition.name().equals("ncpus")
                    && !(having(AVAILABLE + definition.name()).isEmpty()
                            && nodes.having(spec -> spec.attributes().containsKey(definition.name()))
                                    .isEmpty());
            if (isOnNodes) {
                Stock stock = stock(definition);
                Map<String, Long> totals = new HashMap<>();
                IntStream.range(0, nodes.size())
                        .filter(node -> stock.totals()[node] > 0
                                && stock.totals()[node] < Stock.UNLIMITED
                                && nodes.get(node).hardware().amount(stock.kind()) == 0)
                        .forEach(node -> totals.put(nodes.get(node).name(), stock.totals()[node]));
                table = table.changedBy(
                        totals,
                        (spec, total) -> spec.withHardware(spec.hardware().with(stock.kind(), total)));
            }
        }
        return table;
    }

    public Stock stock(ResourceDefinition definition) {
        return stocks.computeIfAbsent(definition.name(), name -> {
            NodeSet pointing = name.equals("ncpus")
                    ? NodeSet.EMPTY
                    : having(AVAILABLE + name)
                            .filter(node ->
                                    nodes.has(text(node, AVAILABLE + name).substring(1)));
            int[] holders = IntStream.range(0, pointing.isEmpty() ? 0 : nodes.size())
                    .map(node -> pointing.contains(node)
                            ? nodes.indexOf(text(node, AVAILABLE + name).substring(1))
                            : node)
                    .toArray();
            Map<Integer, int[]> sharers = new HashMap<>();
            pointing.stream()
                    .boxed()
                    .collect(Collectors.groupingBy(node -> holders[node]))
                    .forEach((holder, others) -> sharers.put(
                            holder,
                            IntStream.concat(
                                            IntStream.of(holder),
                                            others.stream().mapToInt(Integer::intValue))
                                    .toArray()));
            ResourceKind kind = definition.kind();
            long unset = site.config().isInfiniteIfUnset(name) ? Stock.UNLIMITED : 0;
            long[] totals = new long[nodes.size()];
            Arrays.setAll(totals, node -> own(holders.length == 0 ? node : holders[node], definition, kind, unset));
            return new Stock(definition, kind, totals, holders, sharers);
        });
    }

    private long own(int node, ResourceDefinition definition, ResourceKind kind, long unset) {
        NodeSpec spec = nodes.get(node).spec();
        if (!kind.isGres()) {
            long amount = spec.hardware().amount(kind);
            // Memory that is not known limits no job, but a vnode has none if others of its host have some.
            boolean isUnknown = amount == 0
                    && kind.mayBeUnknown()
                    && spec.hardware().cores() > 0
                    && IntStream.of(hosts.vnodesBeside(node))
                            .allMatch(other -> nodes.get(other).hardware().amount(kind) == 0);
            return isUnknown ? Stock.UNLIMITED : amount > 0 || kind.equals(ResourceKind.CORES) ? amount : unset;
        }
        Attribute value = spec.attributes().get(definition.name());
        if (value instanceof Attribute.Size size) {
            return size.bytes() / Sizes.MIB;
        }
        return value == null
                ? unset
                : (long) Math.min(
                        0x1p58,
                        Math.max(
                                0,
                                definition.units(
                                        definition.amountIfValid(value.text()).orElse(0))));
    }
}
