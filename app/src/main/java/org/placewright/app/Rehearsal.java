package org.placewright.app;

import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs the usual commands once in a given folder, so that the launcher can archive the classes that they load. */
public final class Rehearsal {
    private static final List<String> COMMANDS = List.of(
            "--version",
            "describe cube-16",
            "describe gpu-queues --json",
            "check tagged-lab",
            "nodes tagged-lab --where ecc&!state:down",
            "generate fat-tree --fanout 4,2,2 -o @tree.yaml",
            "describe @tree.yaml",
            "tag @tree.yaml add big cores>0",
            "export gpu-queues --to slurm -o @slurm",
            "export cube-16 --to pbs -o @pbs",
            "import @slurm -o @slurm.yaml",
            "diff cube-16 @tree.yaml",
            "import cube-16 -o @site.db",
            "explain @site.db --qsub -lnodes=2",
            "submit @site.db --sbatch -N2",
            "jobs @site.db",
            "advance @site.db 1h",
            "simulate cube-16 cube-16",
            "check --help");

    private Rehearsal() {}

    public static void main(String[] arguments) {
        failures(Path.of(arguments[0])).forEach(System.err::println);
    }

    /** The commands that were refused. These only leave the archive with fewer classes. */
    static List<String> failures(Path folder) {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        return COMMANDS.stream()
                .filter(command -> Main.run(nowhere, nowhere, words(command, folder)) > 1)
                .toList();
    }

    private static String[] words(String command, Path folder) {
        return Stream.of(command.split(" ", -1))
                .map(word ->
                        word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word)
                .toArray(String[]::new);
    }
}
