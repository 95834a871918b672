package org.placewright.model.format.slurmplan;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.placewright.model.cluster.BlockSettings;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.Editable;
import org.placewright.model.format.document.EditedText;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.plan.Change;
import org.placewright.model.format.plan.Definitions;
import org.placewright.model.format.plan.FileEdit;
import org.placewright.model.format.plan.Subject;
import org.placewright.model.format.slurm.SlurmDefinitions;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** Edits the tree and the blocks of topology.yaml that the design models. */
record YamlPatch(String name, String bytes, Definitions present, Definitions wanted) {
    Optional<FileEdit> run() {
        List<Change> changes = present.changesTo(wanted).stream()
                .filter(change -> change.is(Subject.Kind.SWITCH)
                        || change.is(Subject.Kind.BLOCK)
                        || change.is(Subject.Kind.TOPOLOGY))
                .toList();
        if (changes.isEmpty()) {
            return Optional.empty();
        }
        SourceFile source = new SourceFile(Path.of(name), FileEdit.textOf(bytes));
        if (!asSaved(source).equals(bytes)) {
            throw source.place(0)
                    .error(
                            "the file has mixed line ends or is not plain UTF-8, so an edit would change other lines; save it as UTF-8 with one kind of line end");
        }
        EditedText text = new EditedText(source, Set.of());
        if (changes.stream().anyMatch(change -> change.is(Subject.Kind.SWITCH))) {
            edit(
                    body(text.root(), "tree"),
                    "switches",
                    "switch",
                    Subject.Kind.SWITCH,
                    wanted.names(Subject.Kind.SWITCH));
        }
        if (changes.stream().anyMatch(change -> !change.is(Subject.Kind.SWITCH))) {
            Editable block = body(text.root(), "block");
            Subject topology = Subject.Kind.TOPOLOGY.only();
            edit(
                    block,
                    "blocks",
                    "block",
                    Subject.Kind.BLOCK,
                    HostList.expand(wanted.get(topology, BlockSettings.ORDER)));
            List<String> sizes = Words.list(wanted.get(topology, BlockSettings.SIZES));
            if (!sizes.equals(Words.list(present.get(topology, BlockSettings.SIZES)))) {
                set(block, "block_sizes", Doc.list(sizes.stream().map(size -> Doc.of(Long.parseLong(size)))));
            }
        }
        return Optional.of(new FileEdit(
                name,
                Optional.of(bytes),
                Optional.of(asSaved(text.write(Integer.MAX_VALUE)
                        .orElseThrow(() -> source.place(0)
                                .error("the file cannot be edited without losing a comment; change it by hand"))))));
    }

    /** Whether the file lists nodes in a topology that the design does not model. */
    static boolean hasOthers(String name, String bytes) {
        List<Editable> all = new EditedText(new SourceFile(Path.of(name), FileEdit.textOf(bytes)), Set.of())
                .root()
                .items();
        return all.stream().filter(entry -> entry.get("flat").isEmpty()).count()
                > Stream.of("tree", "block")
                        .filter(kind ->
                                all.stream().anyMatch(entry -> entry.get(kind).isPresent()))
                        .count();
    }

    private String asSaved(SourceFile file) {
        return FileEdit.bytesOf(bytes.contains("\r\n") ? file.text().replace("\n", "\r\n") : file.text());
    }

    /** That of the default topology, or else of the first of its kind, as an import chooses it. */
    private Editable body(Editable root, String kind) {
        return root.items().stream()
                .sorted(Comparator.comparing(entry -> !entry.get("cluster_default")
                        .map(flag -> flag.doc().asFlag())
                        .orElse(false)))
                .flatMap(entry -> entry.get(kind).stream())
                .findFirst()
                .orElseThrow(() -> new Place(name, 0)
                        .error("the file has no " + kind + " topology; add one by hand, and import it"));
    }

    private void edit(Editable body, String listKey, String nameKey, Subject.Kind kind, List<String> order) {
        Editable list = body.get(listKey)
                .filter(Editable::isList)
                .orElseThrow(() -> new Place(name, 0).error(Words.quote(listKey) + " is not a list"));
        Map<String, Editable> items = new HashMap<>();
        for (Editable item : list.children()) {
            Subject subject = kind.named(item.get(nameKey).map(Editable::text).orElse(""));
            items.put(subject.name(), item);
            if (!wanted.has(subject)) {
                item.remove();
                continue;
            }
            for (Change change : present.changesTo(wanted, subject)) {
                String key = change.key().equals(SlurmDefinitions.NODES) ? "nodes" : "children";
                set(
                        item,
                        key,
                        Doc.of(Lists.ofHosts(
                                item.get(key)
                                        .filter(Editable::isScalar)
                                        .map(Editable::text)
                                        .orElse(""),
                                HostList.expand(change.after()))));
            }
        }
        Optional<Editable> previous = Optional.empty();
        for (String each : order) {
            Editable item = items.get(each);
            Subject subject = kind.named(each);
            previous = Optional.of(
                    item != null
                            ? item
                            : list.insert(
                                    previous,
                                    "",
                                    Doc.mapping()
                                            .put(nameKey, each)
                                            .putIfAny("children", wanted.get(subject, SlurmDefinitions.SWITCHES))
                                            .putIfAny("nodes", wanted.get(subject, SlurmDefinitions.NODES))));
        }
    }

    private static void set(Editable mapping, String key, Doc value) {
        if (value.isEmpty()) {
            mapping.get(key).ifPresent(Editable::remove);
        } else {
            mapping.get(key).ifPresentOrElse(field -> field.set(value), () -> mapping.append(key, value));
        }
    }
}
