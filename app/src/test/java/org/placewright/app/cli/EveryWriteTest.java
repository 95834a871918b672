package org.placewright.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Folders;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.format.Target;
import org.placewright.model.text.Words;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Goes through the command tree, so a new command or a new flag that names a file fails here until it has an example. */
class EveryWriteTest {
    private static final String FOREIGN = "# The site's own.\nname,cores\nmine,1\n";

    /** A word that starts with @ is a file in the test's folder. Each line prints something. */
    private static final List<String> EXAMPLES = Stream.concat(
                    """
            --version
            import @slurm.conf --output @new/c.yaml
            import @slurm.conf --output @new/c.json
            import @slurm.conf --output @new/c.db
            import @slurm.conf --into @w.db
            import @slurm.conf --into @c.yaml
            generate --help
            generate fat-tree --fanout 2,2 --output @new/c.yaml
            generate hypercube --dimensions 2 --nodes-per-switch 1 --output @new/c.db
            generate torus --size 3,3 --nodes-per-switch 1 --output @new/c.yaml
            generate dragonfly --groups 2 --switches-per-group 2 --nodes-per-switch 1 --output @new/c.yaml
            generate single-switch --nodes 2 --output @new/c.yaml
            capture @saved/nodes.txt @saved/partitions.txt @saved/squeue.txt --output @new/c.db
            capture @saved/nodes.txt @saved/partitions.txt --output @new/c.yaml
            capture @saved/nodes.txt @saved/partitions.txt --into @captured.db
            describe @w.db --json
            nodes @w.db
            check @w.db
            check @w.db --fix unused-tag
            diff @w.db fat-tree
            cluster @w.db set --policy fcfs
            tag @w.db add x n101
            tag @c.yaml add x n101
            queue @w.db add q n101
            policy @w.db qos high Priority=10
            node @w.db add m1
            node-type @w.db add t --cores 4
            switch @w.db add top
            link @w.db add s1 s8
            derive @w.db sets --levels x#
            sets @w.db generate --budget 3
            blocks @w.db add b1 n101
            rack @w.db put R1 n101
            traffic @w.db
            route @w.db n101 n802
            order @w.db
            undo @w.db
            redo @w.db
            history @w.db
            restore @w.db 1
            place @w.db @operations
            simulate @w.db @trace.swf --jobs-csv @new/jobs.csv
            compare @w.db @trace.swf --output @new/report.html
            compare @w.db @trace.swf --csv @new/figures.csv
            audit @w.db @trace.swf --output @new/audit.html
            tune @w.db cube-16 --for wait --replays 1 --pin * --output @new/c.yaml
            workload @w.db --jobs 3
            explain @w.db --sbatch -N1
            submit @w.db --sbatch -N1
            jobs @w.db
            status @w.db
            feed @w.db @trace.swf
            live @w.db --help
            record @w.db --log @ended.txt
            changes @w.db
            plan @site.yaml --config @etc --output @new/change.patch
            apply --help
            rollback @w.db --list
            cancel @w.db 1
            hold @w.db 2
            release @w.db 3
            advance @w.db 1h
            reserve @w.db add r n101 --for 1h
            drain @w.db n101
            fail @w.db n101
            resume @w.db n802
            health @w.db
            modules --help
            completion
            help
            """.lines(),
                    Stream.of(Target.values())
                            .map(target -> "export gpu-pods --to " + Words.of(target) + " --output @new/out"))
            .toList();

    /** The flags that name a file which is only read. */
    private static final Set<String> READ = Set.of(
            "--from",
            "--config",
            "--since",
            "--tables",
            "--log",
            "--ssh-config",
            "--slurm-conf",
            "--modulepath",
            "--module-path");

    @TempDir
    static Path prepared;

    @TempDir
    Path scratch;

    private int copies;

    @BeforeAll
    static void prepare() throws IOException {
        Path release = Prerequisites.CHECKOUT.resolve("app/src/test/formats/1");
        Folders.copy(release.resolve("saved"), prepared.resolve("saved"));
        Files.copy(release.resolve("inputs/trace.swf"), prepared.resolve("trace.swf"));
        Files.writeString(
                prepared.resolve("slurm.conf"), "NodeName=n101 CPUs=64\nPartitionName=p Nodes=ALL Default=YES\n");
        Files.writeString(
                prepared.resolve("ended.txt"),
                "JobID|State|Submit|Start|End\n1|COMPLETED|1700000000|1700000001|1700000002\n");
        Files.copy(
                prepared.resolve("slurm.conf"),
                Files.createDirectories(prepared.resolve("etc")).resolve("slurm.conf"));
        for (String design : List.of("site", "other")) {
            Outcome.done("import", prepared.resolve("etc"), "-o", prepared.resolve(design + ".yaml"));
            Outcome.done("tag", prepared.resolve(design + ".yaml"), "add", design, "n101");
        }
        Files.writeString(prepared.resolve("operations"), "+ a 2\n");
        Outcome.done("import", "cube-16", "-o", prepared.resolve("c.yaml"));
        Outcome.done("rack", prepared.resolve("c.yaml"), "put", "R1", "n101", "--position", "1");
        Outcome.done("capture", prepared.resolve("saved/nodes.txt"), "-o", prepared.resolve("captured.db"));
        CliWorkspace cli = new CliWorkspace(prepared.resolve("w.db"));
        Outcome.done("import", "cube-16", "-o", cli.workspace());
        cli.run("drain", "n802");
        cli.run("tag", "add", "x1", "*");
        cli.run("tag", "add", "unused", "!*");
        cli.run("tag", "add", "undone", "n101");
        cli.run("undo");
        Stream.of("-N1 -t 90", "-N1 --begin=now+600", "-N1 --hold").forEach(job -> cli.submit("--sbatch", job));
    }

    static List<String> examples() {
        return EXAMPLES;
    }

    static Stream<String> writers() {
        return EXAMPLES.stream().filter(line -> line.contains("@new/"));
    }

    @Test
    void everyCommandAndEveryFlagThatNamesAFileHasAnExample() {
        assertThat(commands(Cli.parser(location -> {}, "--help")).skip(1))
                .hasSizeGreaterThan(40)
                .allSatisfy(command -> {
                    String name = command.qualifiedName().substring("placewright ".length());
                    List<String> own = EXAMPLES.stream()
                            .filter(line -> (line + " ").startsWith(name + " "))
                            .toList();
                    assertThat(own).as("examples of " + name).isNotEmpty();
                    command.options().stream()
                            .filter(option -> namesAFile(option) && !READ.contains(option.longestName()))
                            .forEach(option -> assertThat(own)
                                    .as("examples of %s %s", name, option.longestName())
                                    .anyMatch(line -> line.contains(option.longestName() + " @")));
                });
    }

    private static Stream<CommandSpec> commands(CommandLine command) {
        return Stream.concat(
                Stream.of(command.getCommandSpec()),
                command.getSubcommands().values().stream().flatMap(EveryWriteTest::commands));
    }

    private static boolean namesAFile(OptionSpec option) {
        return List.of(option.auxiliaryTypes()).contains(Path.class)
                || option.paramLabel().matches("(FILE|DIR|OUT|CLUSTER|WORKSPACE).*");
    }

    @ParameterizedTest
    @MethodSource("examples")
    void aCommandTouchesNoOtherFileAndHidesNoFailedWrite(String line) throws IOException {
        Path folder = folder();
        Map<Path, String> before = Folders.contents(folder);
        StringWriter err = new StringWriter();
        int exit = CheckedOutput.run(
                new Full(),
                new PrintWriter(err),
                out -> Cli.run(out, new PrintWriter(err), location -> {}, words(line, folder)));
        assertThat(err.toString())
                .containsOnlyOnce("error:")
                .contains("could not be written to standard output: No space");
        assertThat(exit).isEqualTo(2);

        Map<Path, String> after = Folders.contents(folder);
        List<Path> changed = Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .filter(file -> !file.startsWith("new") && !Objects.equals(before.get(file), after.get(file)))
                .toList();
        assertThat(changed)
                .map(Path::toString)
                .isSubsetOf("w.db", "c.yaml", "captured.db")
                .allMatch(name -> line.contains("@" + name));
        for (Path file : changed) {
            Path blocked = folder();
            Files.createSymbolicLink(
                    blocked.resolve(file.toString().endsWith(".db") ? file + "-journal" : ".c.yaml.lock"),
                    Path.of("absent/file"));
            assertRefused(run(line, blocked), blocked.resolve(file));
            assertThat(Folders.contents(blocked)).isEqualTo(before);
        }
    }

    @ParameterizedTest
    @MethodSource("writers")
    void aForeignFileOrAWorkspaceIsReplacedOnlyByForce(String line) throws IOException {
        for (Path result : results(line)) {
            for (boolean isWorkspace : List.of(false, true)) {
                Path folder = folder();
                Path target = folder.resolve(result);
                Files.createDirectories(target.getParent());
                Files.write(
                        target,
                        isWorkspace
                                ? Files.readAllBytes(folder.resolve("w.db"))
                                : FOREIGN.getBytes(StandardCharsets.UTF_8));
                Map<Path, String> before = Folders.contents(folder);
                Outcome refused = run(line, folder);
                assertRefused(refused, target);
                assertThat(refused.err()).contains("--force");
                assertThat(Folders.contents(folder)).isEqualTo(before);

                assertThat(run(line + " --force", folder).exit()).isEqualTo(exitOf(line));
                assertThat(Folders.contents(folder).get(result)).isNotEqualTo(before.get(result));
                if (isWorkspace) {
                    assertThat(Outcome.done("jobs", target + ".bak.db").out())
                            .isEqualTo(
                                    Outcome.done("jobs", folder.resolve("w.db")).out());
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("writers")
    void ourOwnResultIsReplacedUntilSomebodyChangesIt(String line) throws IOException {
        Path folder = folder();
        assertThat(run(line, folder).exit()).isEqualTo(exitOf(line));
        assertThat(run(line, folder).exit()).isEqualTo(line.contains("@new/c.") ? 2 : exitOf(line));
        if (!line.contains("@new/c.")) {
            String other = line.replace("gpu-pods", "@c.yaml")
                    .replace("@trace.swf", "cube-16")
                    .replace("@site.yaml", "@other.yaml");
            Map<Path, String> first = Folders.contents(folder);
            assertThat(run(other, folder).exit()).isEqualTo(exitOf(line));
            assertThat(Folders.contents(folder)).isNotEqualTo(first);
            assertThat(Folders.contents(folder).keySet())
                    .noneMatch(file -> file.toString().endsWith("~"));
            Path target = folder.resolve(results(line).get(0));
            Files.writeString(target, "# by hand\n", StandardOpenOption.APPEND);
            Outcome refused = run(line, folder);
            assertRefused(refused, target);
            assertThat(refused.err()).contains("changed since");
        }
    }

    @ParameterizedTest
    @MethodSource("writers")
    void aResultThatCannotBeWrittenIsAnError(String line) throws IOException {
        for (Path result : results(line)) {
            Path folder = folder();
            Path target = folder.resolve(result);
            Files.createDirectories(target.getParent());
            Files.createSymbolicLink(target, folder.resolve("operations/below-a-file"));
            Map<Path, String> before = Folders.contents(folder);
            assertRefused(run(line + " --force", folder), target);
            assertThat(Folders.contents(folder)).isEqualTo(before);
        }
    }

    private List<Path> results(String line) throws IOException {
        Path folder = folder();
        Outcome outcome = run(line, folder);
        assertThat(outcome.exit()).as(outcome.err()).isEqualTo(exitOf(line));
        List<Path> results = Folders.contents(folder).keySet().stream()
                .filter(file -> file.startsWith("new"))
                .toList();
        assertThat(results).isNotEmpty();
        return results;
    }

    /** A plan that finds a change answers no. */
    private static int exitOf(String line) {
        return line.startsWith("plan ") ? 1 : 0;
    }

    private static void assertRefused(Outcome outcome, Path file) {
        assertThat(outcome.exit()).as(outcome.out()).isEqualTo(2);
        assertThat(outcome.err()).contains("error: " + file + ": ");
    }

    private Path folder() throws IOException {
        return Folders.copy(prepared, scratch.resolve("site-" + ++copies));
    }

    private static Outcome run(String line, Path folder) {
        return Outcome.of((Object[]) words(line, folder));
    }

    private static String[] words(String line, Path folder) {
        return Stream.of(line.split(" ", -1))
                .map(word ->
                        word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word)
                .toArray(String[]::new);
    }

    private static final class Full extends Writer {
        @Override
        public void write(char[] text, int offset, int length) throws IOException {
            throw new IOException("No space left on device");
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
