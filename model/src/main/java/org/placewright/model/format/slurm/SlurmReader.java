package org.placewright.model.format.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.placewright.model.cluster.Policy;
import org.placewright.model.cluster.Profile;
import org.placewright.model.cluster.Scheduling;
import org.placewright.model.cluster.Words;
import org.placewright.model.format.exchange.Draft;
import org.placewright.model.format.exchange.FormatReader;
import org.placewright.model.format.text.SourceFile;

/** Reads slurm.conf, topology.conf and gres.conf. Each line says what it is, so the files' names and order do not matter. */
public final class SlurmReader implements FormatReader {
    private static final Pattern TELLTALE = Pattern.compile(
            "(?im)^[ \\t]*(?:(?:NodeName|PartitionName|NodeSet|DownNodes|SwitchName|BlockName|BlockSizes|ClusterName|SlurmctldHost|ControlMachine|GresTypes|AutoDetect|SelectType|TopologyPlugin)[ \\t]*=|Name=(?:gpu|mps|shard|mic|nic)\\b|include[ \\t]+\\S+[ \\t]*(?:#.*)?$)");

    /** The output of {@code scontrol show} looks like a configuration but means something else. */
    private static final Pattern SCONTROL = Pattern.compile("(?m)^[^#\\n]*\\b(?:CPUTot|TotalCPUs)=");

    @Override
    public String name() {
        return "Slurm configuration";
    }

    @Override
    public boolean recognises(SourceFile file) {
        return TELLTALE.matcher(file.text()).find()
                && !SCONTROL.matcher(file.text()).find();
    }

    @Override
    public void read(List<SourceFile> files, Draft draft) {
        NodeLines nodes = new NodeLines(draft);
        PartitionLines partitions = new PartitionLines(draft);
        TopologyLines topology = new TopologyLines(draft);
        GresLines gres = new GresLines(draft);
        List<ConfLine.Pair> settings = new ArrayList<>();
        for (List<ConfLine> lines : ConfFiles.read(files, draft)) {
            nodes.startFile();
            partitions.startFile();
            for (ConfLine line : lines) {
                switch (GresLines.isOne(line) ? "gres" : line.kind()) {
                    case "gres" -> gres.add(line);
                    case "nodename" -> nodes.add(line);
                    case "downnodes" -> nodes.addDown(line);
                    case "partitionname" -> partitions.add(line);
                    case "nodeset" -> partitions.addNodeSet(line);
                    case "switchname", "blockname", "blocksizes" -> topology.add(line);
                    default -> settings.addAll(line.pairs());
                }
            }
        }
        gres.applyTo(nodes.specs());
        nodes.finish();
        partitions.finish(nodes);
        topology.finish();
        readSettings(new ConfLine(files.get(0).place(0), settings), topology, draft);
    }

    private static void readSettings(ConfLine settings, TopologyLines topology, Draft draft) {
        Optional<String> name = settings.get("ClusterName").filter(text -> !text.isBlank());
        boolean linear = settings.get("SelectType")
                .filter("select/linear"::equalsIgnoreCase)
                .isPresent();
        Optional<Policy> policy = settings.get("SchedulerType")
                .filter("sched/builtin"::equalsIgnoreCase)
                .map(builtin -> Policy.FCFS);
        draft.changeProfile(old -> new Profile(
                name.orElse(old.name()),
                old.description(),
                new Scheduling(policy, Optional.empty(), linear).orElse(old.scheduling()),
                old.kept()));
        if (topology.isEmpty()
                && settings.get("TopologyPlugin")
                        .filter("topology/tree"::equalsIgnoreCase)
                        .isPresent()) {
            draft.note("TopologyPlugin is topology/tree, but no topology.conf was given");
        }
        Set<String> others = settings.except(
                        Set.of("clustername", "selecttype", "schedulertype", "topologyplugin", "grestypes"))
                .keySet();
        if (!others.isEmpty()) {
            draft.note(Words.count(others.size(), "controller setting", "is", "are")
                    + " not modelled, and an export leaves them to your slurm.conf: " + String.join(", ", others));
        }
    }
}
