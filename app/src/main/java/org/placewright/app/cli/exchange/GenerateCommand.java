package org.placewright.app.cli.exchange;

import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.common.BaseCommand;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.app.cli.common.HardwareOptions;
import org.placewright.app.cli.common.OutputOptions;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Generators;
import org.placewright.model.format.Import;
import org.placewright.model.format.clusterfile.ClusterFile;
import org.placewright.model.node.Hardware;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.FabricSpec;
import org.placewright.model.wiring.Speed;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "generate",
        description = "Make a cluster with a regular fabric.",
        subcommands = {
            GenerateCommand.FatTree.class,
            GenerateCommand.Hypercube.class,
            GenerateCommand.Torus.class,
            GenerateCommand.Dragonfly.class,
            GenerateCommand.SingleSwitch.class
        },
        footer = {"Example:", "  placewright generate fat-tree --fanout 32,39 --blocking 2 --cores 48 -o site.yaml"})
public final class GenerateCommand extends BaseCommand {
    @Override
    public Integer call() {
        throw new CommandLine.ParameterException(
                spec.commandLine(),
                "name a shape: " + String.join(", ", spec.subcommands().keySet()));
    }

    abstract static class Form extends BaseCommand {
        @Option(names = "--names", paramLabel = "HOSTLIST", description = "The nodes' names, in switch order.")
        String names = "";

        @Mixin
        HardwareOptions hardware;

        @Option(names = "--speed", description = "Of every cable, as 100G or EDR.")
        Speed speed = Speed.UNKNOWN;

        @Mixin
        OutputOptions output;

        abstract FabricSpec fabricSpec();

        @Override
        public Integer call() {
            output.check();
            Cluster cluster = Generators.cluster(
                    ClusterFile.stem(output.path), fabricSpec(), names, hardware.applyTo(Hardware.UNKNOWN), speed);
            print(output.save(Import.of(cluster), "Generate a " + spec.name()));
            return ExitCode.DONE;
        }
    }

    abstract static class DirectForm extends Form {
        @Option(names = "--nodes-per-switch", required = true, paramLabel = "N")
        int nodesPerSwitch;
    }

    @Command(
            name = "fat-tree",
            description = "Leaves under one or more levels of spines.",
            footer = {"Example:", "  placewright generate fat-tree --fanout 16,8,8 --blocking 2 -o site.yaml"})
    static final class FatTree extends Form {
        @Option(
                names = "--fanout",
                required = true,
                paramLabel = "N,N...",
                description = "Nodes a leaf, then children a level.")
        String fanout;

        @Option(
                names = "--blocking",
                paramLabel = "B",
                description = "A leaf's bandwidth down over its bandwidth up (default 1).")
        double blocking = 1;

        @Override
        FabricSpec fabricSpec() {
            FabricSpec.FatTree tree =
                    new FabricSpec.FatTree(Words.integers(fanout, 1, FabricSpec.MAX_SWITCHES), blocking);
            double actual = (double) tree.nodesPerSwitch() / tree.uplinks();
            if (Math.abs(actual - blocking) > 0.005) {
                warn("a leaf gets " + Words.count(tree.uplinks(), "uplink") + ", so the blocking is "
                        + Words.decimal(actual, 2));
            }
            return tree;
        }
    }

    @Command(
            name = "hypercube",
            description = "2^D switches, each linked to D others.",
            footer = {"Example:", "  placewright generate hypercube --dimensions 6 --nodes-per-switch 18 -o site.yaml"})
    static final class Hypercube extends DirectForm {
        @Option(names = "--dimensions", required = true, paramLabel = "D")
        int dimensions;

        @Option(
                names = "--numbering",
                paramLabel = "binary|gray",
                description = "The order of the switches (default binary).")
        FabricSpec.Numbering numbering = FabricSpec.Numbering.BINARY;

        @Override
        FabricSpec fabricSpec() {
            return new FabricSpec.Hypercube(dimensions, nodesPerSwitch, numbering);
        }
    }

    @Command(
            name = "torus",
            description = "A grid whose rows close into rings.",
            footer = {"Example:", "  placewright generate torus --size 8,8,4 --nodes-per-switch 2 -o site.yaml"})
    static final class Torus extends DirectForm {
        @Option(
                names = {"--size", "--dimensions"},
                required = true,
                paramLabel = "N,N...",
                description = "Switches in each dimension, as 8,8,4.")
        String size;

        @Override
        FabricSpec fabricSpec() {
            return new FabricSpec.Torus(Words.integers(size, 2, FabricSpec.MAX_SWITCHES), nodesPerSwitch);
        }
    }

    @Command(
            name = "dragonfly",
            description = "Fully meshed groups, with a cable between every two.",
            footer = {
                "Example:",
                "  placewright generate dragonfly --groups 9 --switches-per-group 4 --nodes-per-switch 8 -o site.yaml"
            })
    static final class Dragonfly extends DirectForm {
        @Option(names = "--groups", required = true, paramLabel = "G")
        int groups;

        @Option(names = "--switches-per-group", required = true, paramLabel = "S")
        int switchesPerGroup;

        @Override
        FabricSpec fabricSpec() {
            return new FabricSpec.Dragonfly(groups, switchesPerGroup, nodesPerSwitch);
        }
    }

    @Command(
            name = "single-switch",
            description = "Every node on one switch.",
            footer = {"Example:", "  placewright generate single-switch --names 'cn[01-24]' --cores 64 -o site.yaml"})
    static final class SingleSwitch extends Form {
        @Option(
                names = {"--nodes", "--nodes-per-switch"},
                paramLabel = "N",
                description = "How many, unless --names says.")
        @Nullable
        Integer nodes;

        @Override
        FabricSpec fabricSpec() {
            return new FabricSpec.SingleSwitch(
                    nodes != null ? nodes : HostList.parse(names).size());
        }
    }
}
