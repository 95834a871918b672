package org.placewright.model.format.squeue;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.slurm.SlurmJson;
import org.placewright.model.format.slurm.SlurmValues;
import org.placewright.model.format.slurm.TresText;
import org.placewright.model.job.Share;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;

/** The JSON of {@code squeue}, {@code scontrol show jobs} and slurmrestd. */
final class SqueueJson {
    private static final Pattern JOBS = Pattern.compile("\"jobs\"\\s*:\\s*\\[\\s*(?:]|\\{)");

    private SqueueJson() {}

    static boolean isOne(SourceFile file) {
        return file.shows(JOBS) && !file.text().contains("\"real_memory\"");
    }

    static void read(SourceFile file, Consumer<JobRecord> records) {
        for (Doc item :
                DocReader.read(file, (key, earlier, later) -> later).asFields().items("jobs")) {
            Doc.Fields job = item.asFields();
            JobRecord record = new JobRecord(item.place());
            for (JobField field : JobField.ALL) {
                String[] keys = field.jsonKeys().toArray(String[]::new);
                if (Stream.of(keys).anyMatch(key -> job.get(key).isPresent())) {
                    record.set(field, SlurmJson.text(job, keys).orElse(""));
                }
            }
            UnaryOperator<String> positive = key -> SlurmJson.text(job, key)
                    .filter(number -> !number.equals("0"))
                    .orElse("");
            record.set(
                    JobField.ID,
                    JobRecord.shownId(
                            record.text(JobField.ID),
                            positive.apply("array_job_id"),
                            SlurmJson.text(job, "array_task_string", "array_task_id")
                                    .orElse(""),
                            positive.apply("array_max_tasks"),
                            positive.apply("het_job_id"),
                            SlurmJson.text(job, "het_job_offset").orElse("0")));
            // The sharing of an exclusive job is "none". 26.05 says so only through the nodes that a job has.
            if (record.text(JobField.EXCLUSIVE).matches("none|true")
                    || SlurmJson.text(job, "job_resources.nodes.whole").equals(Optional.of("true"))) {
                record.set(JobField.EXCLUSIVE, "NODE");
            }
            record.shares = item.place().locate(() -> shares(job));
            records.accept(record);
        }
    }

    private static List<Share> shares(Doc.Fields job) {
        List<Doc> nodes =
                job.at("job_resources.nodes.allocation").map(Doc::asList).orElse(List.of());
        List<Doc> gres = job.items("gres_detail");
        List<Share> shares = new ArrayList<>();
        for (int at = 0; at < nodes.size(); at++) {
            Doc.Fields node = nodes.get(at).asFields();
            List<Amount> amounts = new ArrayList<>(
                    at < gres.size() ? TresText.gpus(gres.get(at).text()) : List.of());
            amounts.addAll(ResourceKind.CORES.onNode(
                    SlurmValues.nodeCount(SlurmJson.text(node, "cpus.count").orElse("0"))));
            amounts.addAll(ResourceKind.MEMORY.onNode(
                    TresText.mebibytes(SlurmJson.text(node, "memory.allocated").orElse("0"))));
            shares.add(new Share(node.text("name"), Resources.of(amounts)));
        }
        return shares;
    }
}
