package org.placewright.model.check.slurm;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.placewright.model.rules.Releases;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.text.Words;

/** The rules for a NodeName line of slurm.conf. */
record NodeRules(Site site, Findings findings) {
    private static final List<String> ADDRESSES = List.of("NodeAddr", "NodeHostname", "BcastAddr");

    /** A line with its defaults, and the nodes that it defines. */
    record Definition(Line line, List<String> names) {
        boolean isCloud() {
            return line.get("State")
                    .filter(state -> state.matches("(?i)cloud.*"))
                    .isPresent();
        }
    }

    void checkDefaults(Line line) {
        Keys.NODE.check(line, findings);
        ADDRESSES.stream()
                .filter(line::has)
                .forEach(key -> findings.refuse(line, key, "NodeName=DEFAULT cannot have " + key));
    }

    /** The rules that hold however many nodes the line defines. */
    void checkSettings(Line line) {
        Keys.NODE.check(line, findings);
        site.checkWeights(line, "TRESWeights", Releases.ALL, findings);
        for (String item : Words.list(line.get("Topology").orElse(""))) {
            List<String> path = List.of(item.split(":", -1));
            site.checkTopology(line, path.get(0), findings)
                    .filter(any -> path.size() > 1)
                    .ifPresent(topology -> checkPath(line, path, topology));
        }
        line.get("State")
                .filter(state -> state.matches("(?i)external.*"))
                .ifPresent(state -> findings.onlyIn(line, "State", Releases.since("25.05"), "State=EXTERNAL"));
        Layout layout = Layout.of(line);
        if (site.isConsumable() && layout.cpus() == layout.sockets() && layout.cores() > layout.sockets()) {
            findings.refuse(
                    line,
                    "",
                    Releases.before("23.02"),
                    "CPUs=" + layout.cpus() + " counts the sockets, and neither the cores nor the threads");
        }
        if (site.isConsumable()
                && site.selects("CR_SOCKET")
                && !site.config().values().is(SlurmConfig.ALLOW_SPEC_RESOURCES_USAGE)) {
            layout.reservingOnEverySocket(line)
                    .ifPresent(releases -> findings.refuse(
                            line,
                            line.has("CpuSpecList") ? "CpuSpecList" : "CoreSpecCount",
                            releases,
                            "jobs get whole sockets, but every socket has a reserved core"));
        }
    }

    /** A path is a topology's name and then its units from the top down, of which Slurm creates any after the first. */
    private void checkPath(Line line, List<String> path, Site.Topology topology) {
        String last = path.get(path.size() - 1);
        if (topology.units().filter(units -> !units.contains(path.get(1))).isPresent()) {
            findings.refuse(
                    line,
                    "Topology",
                    "Topology= names " + Words.quote(path.get(1)) + ", which is not in the topology "
                            + Words.quote(path.get(0)));
        } else if (topology.upper().contains(last)) {
            findings.refuse(line, "Topology", "Topology= ends at " + Words.quote(last) + ", which is no leaf switch");
        }
    }

    void checkNames(Definition nodes) {
        Line line = nodes.line();
        Keys.checkRanges(line, line.settings().get(0), findings);
        if (line.subject().equalsIgnoreCase("ALL")) {
            findings.refuse(line, "", "a node cannot be called ALL");
        }
        ADDRESSES.forEach(key -> checkCount(nodes, key, line.hosts(key)));
        line.get("Port").filter(ports -> !ports.isEmpty()).ifPresent(ports -> {
            List<String> each = Line.kept(
                            line.source(), "Port=" + (ports.matches("[^\\[]*[-,].*") ? "[" + ports + "]" : ports))
                    .hosts("Port");
            checkCount(nodes, "Port", each);
            if (each.isEmpty() || !each.stream().allMatch(NodeRules::isPort)) {
                findings.refuse(
                        line, "Port", new Line.Setting("Port", ports) + " is not a list of ports from 1 to 65535");
            }
        });
    }

    private void checkCount(Definition nodes, String key, List<String> values) {
        if (values.size() > 1 && values.size() != nodes.names().size()) {
            findings.refuse(
                    nodes.line(),
                    key,
                    key + "= has " + Words.count(values.size(), "value") + " for "
                            + Words.count(nodes.names().size(), "node"));
        }
    }

    private static boolean isPort(String text) {
        return text.matches("\\d{1,5}") && Integer.parseInt(text) > 0 && Integer.parseInt(text) < 1 << 16;
    }

    /** A node's sockets, cores and CPUs in all, after Slurm has filled in and corrected them. */
    record Layout(long sockets, long cores, long cpus) {
        static Layout of(Line line) {
            long perSocket = atLeastOne(line, "CoresPerSocket");
            long threads = perSocket * atLeastOne(line, "ThreadsPerCore");
            long stated =
                    line.has("CPUs") ? atLeastOne(line, "CPUs") : line.has("Procs") ? atLeastOne(line, "Procs") : 0;
            long sockets = line.has("SocketsPerBoard")
                    ? atLeastOne(line, "Boards") * atLeastOne(line, "SocketsPerBoard")
                    : line.has("Sockets")
                            ? atLeastOne(line, "Sockets")
                            : stated > 0 && stated % threads == 0 ? stated / threads : atLeastOne(line, "Boards");
            return new Layout(
                    sockets,
                    sockets * perSocket,
                    stated == sockets || stated == sockets * perSocket ? stated : sockets * threads);
        }

        private static long atLeastOne(Line line, String key) {
            return Math.max(1, Math.min(0xFFFF, line.count(key).orElse(1)));
        }

        /** The releases that leave no socket free. Since 23.02, a count of reserved cores is dealt out to the sockets in turn. */
        Optional<Releases> reservingOnEverySocket(Line line) {
            Optional<BitSet> listed = line.get("CpuSpecList").flatMap(list -> ids(list, cpus));
            if (listed.isPresent()) {
                long each = Math.max(1, cpus / sockets);
                long touched = listed.get().stream()
                        .map(cpu -> (int) (cpu / each))
                        .distinct()
                        .count();
                return Optional.of(Releases.ALL).filter(any -> touched == sockets);
            }
            long stated = line.count("CoreSpecCount").orElse(0);
            long count = stated >= cores ? 1 : stated;
            return count > cores - cores / sockets
                    ? Optional.of(Releases.ALL)
                    : Optional.of(Releases.since("23.02")).filter(any -> count >= sockets);
        }

        /** The numbers of a list such as {@code 0-3,8}, if it is one and they are all below the limit. */
        static Optional<BitSet> ids(String list, long limit) {
            BitSet ids = new BitSet();
            for (String range : list.replaceAll("[\\[\\]]", "").split(",", -1)) {
                if (!range.matches("\\d{1,5}(-\\d{1,5})?")) {
                    return Optional.empty();
                }
                int first = Integer.parseInt(range.replaceFirst("-.*", ""));
                int last = Integer.parseInt(range.replaceFirst(".*-", ""));
                if (first > last || last >= limit) {
                    return Optional.empty();
                }
                ids.set(first, last + 1);
            }
            return Optional.of(ids);
        }
    }
}
