package org.placewright.app.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.placewright.app.support.Draw;

/** A user, and options of sbatch that bear on scheduling. */
record RandomRequest(String user, List<String> options) {
    /** An ordinary job, to fill a site with. */
    static RandomRequest plain(RandomSite site) {
        Draw draw = site.draw;
        String size = draw.of(
                "-n " + draw.upTo(2 * site.cpus),
                "-N " + draw.upTo(3) + " --exclusive",
                "-N 1 -c " + draw.upTo(site.cpus) + " --mem=" + 1000 * draw.upTo(2 * site.cpus),
                "-N " + draw.upTo(4) + " --ntasks-per-node=" + draw.upTo(site.cpus),
                "-p gpu --gres=gpu:" + draw.upTo(2) + " -c 2",
                "-p debug -n " + draw.upTo(site.cpus),
                "-p shared --mem=1000 " + slices(draw),
                "--gres=nvme:" + draw.upTo(2),
                "--exclusive=user");
        return of(
                site,
                size + " -t " + (size.contains("debug") ? 50 : draw.of(30, 80, 80, 240, 600))
                        + draw.of("", "", "", " -q low", " -q low", " -L solver:" + draw.upTo(2)));
    }

    /** @param running the id of a job to depend on */
    static RandomRequest any(RandomSite site, String running) {
        Draw draw = site.draw;
        if (draw.oneIn(40)) {
            return of(
                    site,
                    "-t 30 -n " + draw.upTo(site.cpus) + " : -t 30 "
                            + draw.of("-N 2", "-p gpu --gres=gpu:1", "-C fat -n 2"));
        }
        if (draw.oneIn(25)) {
            return of(site, "-p shared -t 30 " + slices(draw));
        }
        String user = draw.of("ann", "bob", "cat", "dan");
        boolean wantsGpus = draw.oneIn(4);
        List<String> options = new ArrayList<>(List.of(wantsGpus ? gpus(site) : size(site), memory(site, wantsGpus)));
        String partition = wantsGpus
                ? "-p gpu"
                : draw.of(
                        "",
                        "",
                        "",
                        "",
                        "",
                        "",
                        "",
                        "-p debug",
                        "-p debug",
                        "-p wide",
                        "-p debug,batch",
                        "-p wide,batch");
        options.add(partition);
        options.add(
                partition.equals("-p debug") && !draw.oneIn(4)
                        ? "-t 20"
                        : draw.of(
                                "-t 10",
                                "-t 10",
                                "-t 45",
                                "-t 45",
                                "-t 45",
                                "-t 200",
                                "-t 200",
                                "-t 1000",
                                "",
                                draw.of(
                                        "-t 2-0",
                                        "-t 0",
                                        "-t 1000 --time-min=15",
                                        "-t 30 --deadline=now+20minutes",
                                        "-t 30 --deadline=now+2days")));
        draw.sometimes(
                4,
                options,
                "-q "
                        + (draw.oneIn(8) || user.matches("ann|bob")
                                ? draw.of("short", "low", "high", "high")
                                : user.equals("cat") ? draw.of("short", "low", "normal") : "high"));
        draw.sometimes(20, options, "-A " + draw.of("chem", "phys", "science"));
        draw.sometimes(
                6,
                options,
                draw.of("--exclusive", "--exclusive", "--exclusive=user", "--exclusive=topo", "--oversubscribe"));
        draw.sometimes(
                wantsGpus ? 20 : 5,
                options,
                draw.of(
                        "-C fat",
                        "-C std",
                        "-C ib",
                        "-C std&ib",
                        "-C fat|std",
                        "-C [fat|std]",
                        "-C fat*1",
                        "-C amd",
                        "--prefer=fat"));
        draw.sometimes(
                wantsGpus ? 40 : 8,
                options,
                draw.of("-w " + site.node(), "-w c[01-02]", "-x " + site.node(), "-x c[01-04]"));
        draw.sometimes(
                8,
                options,
                site.hasBlocks && draw.oneIn(2)
                        ? "--segment=" + draw.of(1, 2, 4)
                        : draw.of(
                                "--switches=1",
                                "--switches=2@10",
                                "--contiguous",
                                "--spread-job",
                                "--use-min-nodes",
                                "-m cyclic"));
        draw.sometimes(
                8,
                options,
                draw.of(
                        "--threads-per-core=1",
                        "--hint=nomultithread",
                        "--hint=multithread",
                        "--ntasks-per-core=1",
                        "--sockets-per-node=2",
                        "--cores-per-socket=" + draw.of(2, 8),
                        "--ntasks-per-socket=" + draw.upTo(3),
                        "-B 2:2",
                        "--mincpus=" + draw.upTo(site.cpus + 2),
                        "--overcommit",
                        "--tmp=" + draw.of(500, 5000)));
        draw.sometimes(
                6,
                options,
                draw.of(
                        "-L solver:" + draw.upTo(5),
                        "-L other",
                        "--nice=500",
                        "--nice=30000",
                        "--hold",
                        "--begin=now+1hour",
                        "-d afterok:" + running,
                        "-d after:" + running,
                        "--reservation=course",
                        "--array=1-" + draw.of(2, 7),
                        "--no-requeue",
                        "--gres=nvme:" + draw.upTo(3)));
        return of(user, String.join(" ", options));
    }

    RandomRequest withoutDelays() {
        return of(
                user,
                (" " + String.join(" ", options)).replaceAll(" (--hold|--begin=\\S+|-d \\S+|--switches=\\S+)", ""));
    }

    private static String size(RandomSite site) {
        Draw draw = site.draw;
        int nodes = draw.of(1, 1, 2, 2, 3, 4, draw.upTo(site.nodes + 1));
        return draw.of(
                "",
                "-n " + draw.upTo(site.cpus),
                "-n " + draw.upTo(4 * site.cpus),
                "-N " + nodes,
                "-N " + nodes,
                "-N " + nodes + "-" + (nodes + draw.upTo(3)),
                "-N " + nodes + " -n " + draw.upTo(nodes * site.cpus + 2),
                "-N " + nodes + " --ntasks-per-node=" + draw.upTo(site.cpus + 1),
                "-c " + draw.upTo(site.cpus + 1),
                "-n " + draw.upTo(8) + " -c " + draw.upTo(site.cpus / 2 + 1),
                "-N " + nodes + " --ntasks-per-node=" + draw.upTo(3) + " -c " + draw.upTo(4),
                "-n " + draw.upTo(12) + " --ntasks-per-node=" + draw.upTo(4),
                draw.of("-N 1,2,4", "-N 2-6:2", "-N 2 -c 3"));
    }

    private static String gpus(RandomSite site) {
        Draw draw = site.draw;
        String type = draw.of("", "", "", "", "a100:", "a100:", "v100:");
        int few = draw.of(1, 1, 2, 2, 3, 4, 5);
        return draw.of(
                        "--gres=gpu:" + type + few,
                        "--gres=gpu:" + type + few + " -N 2",
                        "--gpus=" + type + draw.upTo(9),
                        "--gpus=" + type + draw.upTo(8) + " -N " + draw.upTo(2),
                        "--gpus-per-node=" + type + few + " -n " + draw.upTo(6),
                        "--gpus-per-task=" + type + draw.upTo(2) + " -n " + draw.upTo(5),
                        "--gpus=" + few + " --ntasks-per-gpu=" + draw.upTo(2),
                        "--gpus-per-socket=1 --sockets-per-node=" + draw.upTo(2),
                        "--gres=gpu")
                + draw.of("", "", "", " --cpus-per-gpu=" + draw.upTo(4), " -c " + draw.upTo(4));
    }

    private static String slices(Draw draw) {
        return "--gres="
                + draw.of(
                        "shard:" + draw.upTo(5),
                        "shard:4",
                        "gpu:1g.5gb:" + draw.upTo(5),
                        "gpu:3g.20gb:1",
                        "gpu:t4:1",
                        "gpu:" + draw.upTo(3));
    }

    private static String memory(RandomSite site, boolean hasGpus) {
        Draw draw = site.draw;
        return draw.of(
                "",
                "",
                "",
                "",
                "--mem=" + 500 * draw.upTo(5 * site.cpus),
                "--mem=" + 500 * draw.upTo(4),
                "--mem-per-cpu=" + draw.of(500, 1000, 2000, 3000, 6000),
                hasGpus
                        ? "--mem-per-gpu=" + draw.of(2000, 10000)
                        : draw.of("--mem=0", "--mem=" + 5000 * site.cpus, "--mem-per-cpu=100"));
    }

    private static RandomRequest of(RandomSite site, String options) {
        return of(site.draw.of("ann", "bob", "cat", "dan"), options);
    }

    private static RandomRequest of(String user, String options) {
        return new RandomRequest(
                user,
                Stream.of(options.split(" ", -1))
                        .filter(word -> !word.isEmpty())
                        .toList());
    }

    @Override
    public String toString() {
        return user + ": sbatch " + String.join(" ", options);
    }
}
