package org.placewright.model.store;

import java.util.stream.Collectors;
import org.placewright.model.format.document.Doc;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.text.Words;

/** A request's size in Slurm's terms, as JSON. */
final class SlurmSizeCodec {
    private SlurmSizeCodec() {}

    static Doc encode(Doc.Fields fields, SlurmSize size) {
        return fields.put(
                        "counts",
                        Doc.mapping()
                                .putEach(
                                        size.counts().keySet().stream().sorted().toList(),
                                        Words::of,
                                        count -> size.get(count, 0)))
                .putIfAny(
                        "flags",
                        Doc.texts(size.flags().stream().sorted().map(Words::of).toList()))
                .putIfAny(
                        "gres",
                        Doc.list(size.gres().stream()
                                .map(gres -> Doc.mapping()
                                        .put("name", gres.name())
                                        .putIfAny("type", gres.type())
                                        .put("perJob", gres.perJob())
                                        .put("perNode", gres.perNode())
                                        .put("perSocket", gres.perSocket())
                                        .put("perTask", gres.perTask()))))
                .putIfAny("nodeCounts", Doc.list(size.nodeCounts().stream().map(count -> Doc.of((long) count))));
    }

    static SlurmSize decode(Doc.Fields fields) {
        Doc.Fields counts = fields.require("counts").asFields();
        return new SlurmSize(
                counts.fields().keySet().stream()
                        .collect(Collectors.toMap(
                                key -> Words.constant(SlurmSize.Count.class, key),
                                key -> JobCodec.number(counts, key))),
                fields.items("flags").stream()
                        .map(flag -> flag.asConstant(SlurmSize.Flag.class))
                        .collect(Collectors.toSet()),
                JobCodec.each(fields, "gres")
                        .map(gres -> new SlurmSize.Gres(
                                gres.text("name"),
                                gres.text("type"),
                                JobCodec.number(gres, "perJob"),
                                JobCodec.number(gres, "perNode"),
                                JobCodec.number(gres, "perSocket"),
                                JobCodec.number(gres, "perTask")))
                        .toList(),
                fields.items("nodeCounts").stream()
                        .map(count -> count.asInt(1, Integer.MAX_VALUE))
                        .toList());
    }
}
