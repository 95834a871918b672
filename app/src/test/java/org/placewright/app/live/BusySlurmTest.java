package org.placewright.app.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.SlurmSandbox;

/**
 * Fills a real Slurm with random jobs, drains and reservations, and compares a capture with Slurm's own JSON, which a capture does
 * not read. {@code -Dplacewright.seed} varies it.
 */
class BusySlurmTest {
    private static final String SITE = """
            SelectType=select/cons_tres
            SelectTypeParameters=CR_Core_Memory
            DefMemPerCPU=500
            SchedulerParameters=bf_interval=1,sched_interval=1,batch_sched_delay=0
            GresTypes=gpu
            Licenses=solver:3
            AccountingStorageTRES=gres/gpu
            AccountingStorageEnforce=associations,limits,qos
            MinJobAge=3600
            NodeName=c[01-12] Sockets=2 CoresPerSocket=8 ThreadsPerCore=1 RealMemory=32000
            NodeName=t[1-3] Sockets=1 CoresPerSocket=8 ThreadsPerCore=2 RealMemory=48000
            NodeName=g[1-4] Sockets=2 CoresPerSocket=8 ThreadsPerCore=1 RealMemory=64000 Gres=gpu:a100:4
            NodeName=m1 Sockets=2 CoresPerSocket=8 ThreadsPerCore=1 RealMemory=64000 Gres=gpu:1g.5gb:4,gpu:3g.20gb:2
            PartitionName=batch Nodes=c[01-12],t[1-3] Default=YES DefaultTime=60
            PartitionName=gpu Nodes=g[1-4],m1 DefaultTime=60
            PartitionName=mixed Nodes=c[09-12],g[3-4] DefaultTime=60
            """;
    private static final int JOBS = 60;

    private final Random random = new Random(Long.getLong("placewright.seed", 1));

    @TempDir
    Path folder;

    @Test
    void whatIsFreeAndWhatEachJobHasAreSlurmsOwn() throws Exception {
        try (SlurmSandbox slurm =
                SlurmSandbox.startWithAccounting(SlurmSandbox.configured(folder.resolve("slurm"), SITE))) {
            fill(slurm);
            CliWorkspace site = new CliWorkspace(folder.resolve("site.db"));
            JsonNode jobs;
            JsonNode nodes;
            int tries = 0;
            do {
                assertThat(++tries).as("Slurm goes on starting jobs").isLessThan(20);
                jobs = jobsOf(slurm);
                nodes = Outcome.parse(slurm.run("scontrol", "--json", "show", "nodes"))
                        .get("nodes");
                Outcome.done(slurm.reachedAs("bob", "capture", "-o", site.workspace(), "--force"));
            } while (!states(jobs).equals(states(jobsOf(slurm))));

            assertThat(states(jobs).toString()).contains("RUNNING", "PENDING", "SUSPENDED");
            compareJobs(site, jobs);
            compareNodes(site, nodes);
            compareQueues(site, slurm, nodes);
        }
    }

    private void fill(SlurmSandbox slurm) throws InterruptedException {
        slurm.run("sacctmgr", "-i", "add", "qos", "few", "MaxJobsPerUser=1");
        slurm.run("sacctmgr", "-i", "add", "account", "chem,phys");
        slurm.run(
                "sacctmgr",
                "-i",
                "add",
                "user",
                "ann,bob,cat,dan",
                "account=chem,phys",
                "qos=normal,few",
                "defaultqos=normal");
        slurm.run(
                "scontrol",
                "create",
                "reservation",
                "ReservationName=course",
                "StartTime=now",
                "Duration=600",
                "Users=ann,bob,cat,dan",
                "Nodes=" + anyNode());
        slurm.run(
                "scontrol",
                "create",
                "reservation",
                "StartTime=now+3hours",
                "Duration=60",
                "Users=root",
                "Flags=MAINT",
                "Nodes=c[01-06]");
        for (int job = 0; job < JOBS; job++) {
            // Slurm refuses some of these, which is as it should be.
            slurm.attemptAs(
                    pick(SlurmSandbox.USERS.toArray(String[]::new)),
                    "sbatch",
                    (options(job) + " -D /tmp --wrap true").strip().split(" +", -1));
        }
        slurm.run(
                "scontrol",
                "update",
                "NodeName=" + anyNode() + "," + anyNode() + ",g" + (1 + random.nextInt(4)),
                "State=DRAIN",
                "Reason=test");
        Thread.sleep(3000);
        List<String> running = slurm.run("squeue", "-h", "-t", "running", "-o", "%i")
                .lines()
                .filter(id -> !id.contains("+"))
                .sorted()
                .toList();
        slurm.run("scontrol", "suspend", pick(running.toArray(String[]::new)));
        Thread.sleep(2500);
    }

    private String options(int job) {
        String size = random.nextInt(3) == 0
                ? "-p " + pick("gpu", "gpu", "gpu,mixed") + " "
                        + pick(
                                "--gres=gpu:1",
                                "--gres=gpu:a100:2",
                                "--gres=gpu:3g.20gb:1",
                                "--gpus=2",
                                "--gpus=a100:3",
                                "-n2 --gpus-per-task=1",
                                "-N2 --gpus-per-node=1")
                : pick(
                        "-n1",
                        "-n3",
                        "-n2 -c3",
                        "-N2 -n19",
                        "-n20",
                        "-N2 --ntasks-per-node=3",
                        "--exclusive",
                        "-p mixed -n4",
                        "-N1-3",
                        "-n2 : -n3");
        return String.join(
                " ",
                "-A " + pick("chem", "phys"),
                pick("", "", "--mem=1001", "--mem=9G", "--mem-per-cpu=1500", "--mem=0"),
                pick("", "", "-t 30", "-t 300"),
                pick(
                        "",
                        "",
                        "",
                        "",
                        "",
                        "",
                        "-H",
                        "-b now+1hour",
                        "-d afterok:" + (1 + random.nextInt(job + 1)),
                        "-q few",
                        "-L solver:2",
                        "--reservation=course",
                        "-a 1-4%2",
                        "-a 1,5,9,14,20,27,35,44,54,65,77,90,104,119,135%1"),
                size);
    }

    private String anyNode() {
        return "c%02d".formatted(7 + random.nextInt(6));
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static JsonNode jobsOf(SlurmSandbox slurm) {
        return Outcome.parse(slurm.run("squeue", "--json", "--states=all")).get("jobs");
    }

    private static List<String> states(JsonNode jobs) {
        return jobs.valueStream()
                .map(job -> job.get("job_id") + " " + job.get("job_state") + job.get("state_reason"))
                .sorted()
                .toList();
    }

    private static void compareJobs(CliWorkspace site, JsonNode jobs) {
        Map<String, JsonNode> ours = site.run("jobs", "--all", "--json")
                .json()
                .valueStream()
                .collect(Collectors.toMap(
                        job -> job.get("externalId").asText().replaceFirst("_\\[.*", "_rest"), job -> job));
        assertThat(ours).hasSameSizeAs(jobs);
        for (JsonNode real : jobs) {
            JsonNode job = ours.get(idOf(real));
            String state = real.get("job_state").get(0).asText();
            String tres = real.get(
                            real.get("tres_alloc_str").asText().isEmpty() || state.equals("PENDING")
                                    ? "tres_req_str"
                                    : "tres_alloc_str")
                    .asText();
            // Without a slurmd, a job that asked for GPUs in all or for each task shows them only in its request.
            long gpus = Math.max(
                    amount(tres, "gres/gpu"), amount(real.get("tres_req_str").asText(), "gres/gpu"));
            assertThat(Stream.of("state", "cores", "memoryMiB", "gpus", "account", "qos")
                            .map(key -> job.get(key).asText()))
                    .as("%s", job)
                    .containsExactly(
                            state.equals("PENDING")
                                    ? real.get("hold").asBoolean() ? "held" : "queued"
                                    : state.toLowerCase(Locale.ROOT),
                            Long.toString(amount(tres, "cpu")),
                            Long.toString(amount(tres, "mem")),
                            Long.toString(gpus),
                            real.get("account").asText(),
                            real.get("qos").asText());
            if (state.equals("PENDING")) {
                assertThat(site.verdict("--job", job.get("externalId").asText()))
                        .as("%s", job)
                        .isEqualTo("later");
            }
        }
    }

    private static String idOf(JsonNode job) {
        ToLongFunction<String> number = key -> job.get(key).get("number").asLong();
        if (number.applyAsLong("array_job_id") > 0) {
            return number.applyAsLong("array_job_id") + "_"
                    + (job.get("array_task_id").get("set").asBoolean()
                            ? Long.toString(number.applyAsLong("array_task_id"))
                            : "rest");
        }
        return number.applyAsLong("het_job_id") > 0
                ? number.applyAsLong("het_job_id") + "+" + number.applyAsLong("het_job_offset")
                : job.get("job_id").asText();
    }

    private static void compareNodes(CliWorkspace site, JsonNode nodes) {
        assertThat(site.run("nodes", "--json")
                        .json()
                        .valueStream()
                        .map(node -> Stream.of(
                                        "name",
                                        "usedCores",
                                        "usedMemoryMiB",
                                        "usedGpus",
                                        "idleCores",
                                        "idleMemoryMiB",
                                        "idleGpus",
                                        "draining")
                                .map(key -> node.get(key).asText())
                                .toList()))
                .containsExactlyInAnyOrderElementsOf(nodes.valueStream()
                        .map(node -> Stream.of(
                                        node.get("name").asText(),
                                        used(node, "cpu"),
                                        used(node, "mem"),
                                        used(node, "gres/gpu"),
                                        idle(node, "cpu"),
                                        idle(node, "mem"),
                                        idle(node, "gres/gpu"),
                                        isDrained(node) && used(node, "cpu") + used(node, "mem") > 0)
                                .map(String::valueOf)
                                .toList())
                        .toList());
    }

    private static void compareQueues(CliWorkspace site, SlurmSandbox slurm, JsonNode nodes) {
        for (JsonNode queue : site.run("status", "--json").json()) {
            String name = queue.get("queue").asText();
            List<JsonNode> members = nodes.valueStream()
                    .filter(node -> CliWorkspace.texts(node.get("partitions")).contains(name))
                    .toList();
            String cpus = slurm.run("sinfo", "-h", "-p", name, "-o", "%C");
            assertThat(queue.get("freeCores").asText()).as(name).isEqualTo(cpus.split("/", -1)[1]);
            Map.of("mem", "MemoryMiB", "gres/gpu", "Gpus").forEach((tres, key) -> {
                assertThat(queue.get("idle" + key).asLong())
                        .as(name)
                        .isEqualTo(members.stream()
                                .mapToLong(node -> idle(node, tres))
                                .sum());
                assertThat(queue.get("free" + key).asLong())
                        .as(name)
                        .isEqualTo(members.stream()
                                .filter(node -> idle(node, "cpu") > 0)
                                .mapToLong(node -> idle(node, tres))
                                .sum());
            });
        }
    }

    private static boolean isDrained(JsonNode node) {
        return CliWorkspace.texts(node.get("state")).contains("DRAIN");
    }

    private static long used(JsonNode node, String tres) {
        return amount(node.get("tres_used").asText(), tres);
    }

    private static long idle(JsonNode node, String tres) {
        return isDrained(node) ? 0 : amount(node.get("tres").asText(), tres) - used(node, tres);
    }

    private static long amount(String list, String name) {
        Matcher item = Pattern.compile("(?:^|,)" + name + "=([\\d.]+)([MG]?)").matcher(list);
        return item.find()
                ? Math.round(Double.parseDouble(item.group(1)) * (item.group(2).equals("G") ? 1024 : 1))
                : 0;
    }
}
