package org.placewright.model.store;

import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Gpu;
import org.placewright.model.cluster.Hardware;
import org.placewright.model.cluster.HostList;
import org.placewright.model.cluster.NaturalOrder;
import org.placewright.model.cluster.Selection;
import org.placewright.model.cluster.Words;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.document.JsonWriter;
import org.placewright.model.format.text.SourceFile;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Resources;
import org.placewright.model.job.Run;
import org.placewright.model.job.Share;

/** Every job that a workspace has had. Calls belong inside a transaction. */
public final class JobStore {
    private final Database database;

    public JobStore(Database database) {
        this.database = database;
    }

    public long nextId() {
        return database.number("SELECT coalesce(max(id), 0) + 1 FROM job");
    }

    public List<Job> unfinished() {
        return database.query("SELECT * FROM job WHERE ended IS NULL ORDER BY id", this::job);
    }

    /** The most recently ended, earliest first. */
    public List<Job> lastFinished(int most) {
        return database.query(
                "SELECT * FROM (SELECT * FROM job WHERE ended IS NOT NULL ORDER BY ended DESC, id DESC LIMIT ?) ORDER BY ended, id",
                this::job,
                most);
    }

    public List<Job> all() {
        return database.query("SELECT * FROM job ORDER BY id", this::job);
    }

    public Optional<Job> find(long id) {
        return database.query("SELECT * FROM job WHERE id = ?", this::job, id).stream()
                .findFirst();
    }

    public void put(Job job) {
        Request request = job.request();
        Resources each = request.chunk().each();
        Optional<Run> run = job.run();
        database.update(
                "INSERT OR REPLACE INTO job VALUES (?" + ", ?".repeat(21) + ")",
                job.id(),
                request.name(),
                request.user(),
                request.queue(),
                request.chunk().count(),
                Words.of(request.chunk().unit()),
                each.cores(),
                each.memoryMiB(),
                each.gpus(),
                each.gpuType(),
                request.wholeNodes(),
                request.constraint().toString(),
                boxed(request.limitSeconds()),
                boxed(request.runSeconds()),
                job.submitted(),
                Words.of(job.state()),
                job.reason(),
                boxed(job.ended()),
                run.map(Run::started).orElse(null),
                run.map(Run::deadline).orElse(null),
                run.map(Run::hops).orElse(null),
                run.map(started -> encode(started.shares())).orElse(null));
    }

    private Job job(ResultSet row) throws SQLException {
        Resources each = new Resources(
                row.getInt("cores"), row.getLong("memory_mib"), row.getInt("gpus"), row.getString("gpu_type"));
        Request request = new Request(
                row.getString("name"),
                row.getString("user"),
                row.getString("queue"),
                new Chunk(row.getInt("units"), Words.constant(Chunk.Unit.class, row.getString("unit")), each),
                row.getBoolean("whole_nodes"),
                Selection.parse(row.getString("selection")),
                optional(row, "limit_seconds"),
                optional(row, "run_seconds"));
        String shares = row.getString("shares");
        Optional<Run> run = shares == null
                ? Optional.empty()
                : Optional.of(new Run(
                        row.getLong("started"), row.getLong("deadline"), decode(shares), row.getDouble("hops")));
        return new Job(
                row.getLong("id"),
                request,
                row.getLong("submitted"),
                Words.constant(JobState.class, row.getString("state")),
                run,
                optional(row, "ended"),
                row.getString("reason"));
    }

    /** Nodes with equal shares fold into one entry. */
    private static String encode(List<Share> shares) {
        Map<Share, List<String>> alike = shares.stream()
                .collect(Collectors.groupingBy(
                        share -> new Share("", share.cores(), share.memoryMiB(), share.gpus()),
                        LinkedHashMap::new,
                        Collectors.mapping(Share::node, Collectors.toList())));
        return JsonWriter.compact(Doc.mapping()
                .put(
                        "shares",
                        Doc.list(alike.entrySet().stream()
                                .map(group -> Doc.mapping()
                                        .put("nodes", HostList.fold(group.getValue()))
                                        .put("cores", group.getKey().cores())
                                        .put("memoryMiB", group.getKey().memoryMiB())
                                        .putIfAny(
                                                "gpus",
                                                Doc.list(group.getKey().gpus().stream()
                                                        .map(gpu -> Doc.mapping()
                                                                .put("type", gpu.type())
                                                                .put("count", gpu.count()))))))));
    }

    private List<Share> decode(String json) {
        return DocReader.read(new SourceFile(Path.of(database.place().file()), json))
                .asFields()
                .items("shares")
                .stream()
                .map(Doc::asFields)
                .flatMap(group -> {
                    List<Gpu> gpus = group.items("gpus").stream()
                            .map(Doc::asFields)
                            .map(gpu -> new Gpu(
                                    gpu.text("type"), gpu.require("count").asInt(1, Gpu.MAX_COUNT), 0))
                            .toList();
                    return HostList.expand(group.text("nodes")).stream()
                            .map(node -> new Share(
                                    node,
                                    group.require("cores").asInt(0, Hardware.MAX_CORES),
                                    Long.parseLong(group.text("memoryMiB")),
                                    gpus));
                })
                .sorted(NaturalOrder.by(Share::node))
                .toList();
    }

    private static @Nullable Long boxed(OptionalLong value) {
        return value.isPresent() ? value.getAsLong() : null;
    }

    private static OptionalLong optional(ResultSet row, String column) throws SQLException {
        long value = row.getLong(column);
        return row.wasNull() ? OptionalLong.empty() : OptionalLong.of(value);
    }
}
