package org.placewright.model.format.clusterfile;

import java.util.List;
import org.placewright.model.format.document.Doc;
import org.placewright.model.rules.Releases;
import org.placewright.model.settings.FileFault;

/** The remembered faults of imported files, as the section {@code faults} of a cluster file. */
final class FaultCodec {
    private FaultCodec() {}

    static Doc encode(List<FileFault> faults) {
        return Doc.list(faults.stream().map(FaultCodec::encode));
    }

    private static Doc encode(FileFault fault) {
        Doc.Fields fields = Doc.mapping().put("file", fault.file());
        if (fault.line() > 0) {
            fields.put("line", fault.line());
        }
        return fields.put("refused", Doc.of(fault.refused()))
                .putIfAny("releases", fault.releases().map(Releases::toString).orElse(""))
                .put("cause", fault.cause());
    }

    static List<FileFault> decode(Doc.Fields root) {
        return root.items("faults").stream()
                .map(item -> item.asFields().only("file", "line", "refused", "releases", "cause"))
                .map(fields -> new FileFault(
                        fields.require("file").text(),
                        fields.get("line")
                                .map(line -> line.asInt(0, Integer.MAX_VALUE))
                                .orElse(0),
                        fields.get("refused").map(Doc::asFlag).orElse(false),
                        fields.require("cause").text(),
                        fields.get("releases").map(run -> run.as(Releases::parse))))
                .toList();
    }
}
