package org.placewright.app.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** A full Slurm of 10,000 nodes with 3,000 and with 90,000 jobs waiting, as separate jobs of many shapes and as arrays. */
final class DeepQueue {
    private static final int NODES = 10_000;
    private static final int FEW = 3_000;
    private static final int MANY = 90_000;
    private static final int ROUNDS = 3;
    private static final List<String> ARRAYS = List.of(
            "-p gpu --gres=gpu:2 --mem=60G -c 8 -t 120",
            "-C rome --mem=100G -c 4 -t 60",
            "-N 2 --ntasks-per-node=16 --mem-per-cpu=2G -t 240");
    private static final List<List<String>> COMMANDS = List.of(
            List.of("tag", "add", "unrelated", "cn00001"),
            List.of("explain", "--user", "ann", "--sbatch=-N3 -c 8 --mem=20G -t 60"),
            List.of("advance", "1h"));

    private DeepQueue() {}

    static List<Figure> measure(Bench bench) throws IOException, InterruptedException {
        List<Figure> figures = new ArrayList<>();
        Path full = captured(bench, 0);
        for (String kind : List.of("jobs", "arrays")) {
            Path few = kind.equals("jobs") ? captured(bench, FEW) : withArrays(bench, full, FEW);
            Path many = kind.equals("jobs") ? captured(bench, MANY) : withArrays(bench, full, MANY);
            double status = seconds(bench, few, List.of("status"));
            for (List<String> command : COMMANDS) {
                double shallow = seconds(bench, few, command);
                figures.add(Figure.ofTimes(
                        command.get(0) + " with 3,000 waiting as " + kind + ", over status", shallow, status, 5));
                figures.add(Figure.ofTimes(
                        command.get(0) + " with 90,000 waiting as " + kind + ", over 3,000",
                        seconds(bench, many, command),
                        shallow,
                        3));
            }
        }
        return figures;
    }

    private static Path captured(Bench bench, int waiting) throws IOException, InterruptedException {
        Path programs = LargeSite.write(bench.file("site" + waiting), NODES, running -> waiting);
        Path workspace = bench.file("jobs" + waiting + ".db");
        ProcessBuilder capture = bench.product("", "capture", "--from", "slurm", "-o", workspace);
        capture.environment().merge("PATH", programs.toString(), (own, ours) -> ours + ":" + own);
        bench.run(capture);
        return workspace;
    }

    private static Path withArrays(Bench bench, Path full, int waiting) throws IOException, InterruptedException {
        Path workspace = Files.copy(full, bench.file("arrays" + waiting + ".db"));
        for (String options : ARRAYS) {
            bench.run(
                    "submit",
                    workspace,
                    "--user",
                    "ann",
                    "--sbatch=--array=1-" + waiting / ARRAYS.size() + " " + options);
        }
        return workspace;
    }

    /** Each run has a fresh copy, since two of the commands change the workspace. */
    private static double seconds(Bench bench, Path workspace, List<String> command)
            throws IOException, InterruptedException {
        double[] seconds = new double[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            Path copy = Files.copy(workspace, bench.file("copy.db"), StandardCopyOption.REPLACE_EXISTING);
            seconds[round] = bench.run(Stream.concat(
                                    Stream.of(command.get(0), copy),
                                    command.stream().skip(1))
                            .toArray())
                    .seconds();
        }
        return Figure.median(DoubleStream.of(seconds));
    }
}
