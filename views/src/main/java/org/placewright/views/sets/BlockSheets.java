package org.placewright.views.sets;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.placewright.model.cluster.BlockSettings;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.edit.BlockEdits;
import org.placewright.model.edit.DerivedHierarchy;
import org.placewright.model.edit.Edit;
import org.placewright.model.scheduler.slurm.Topologies;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.EditSheet;
import org.placewright.views.common.Field;
import org.placewright.views.common.Focus;
import org.placewright.views.common.Form;

/** The dialogs that make Slurm's blocks, and say which topology is in force. */
public record BlockSheets(Context context) {
    public void derive() {
        Form form = Form.forSheet();
        Field<BlockEdits.Source> source = form.choice(
                "block-source",
                "A block for each",
                List.of(BlockEdits.Source.values()),
                kind -> switch (kind) {
                    case UNITS -> "Unit of the rails, or leaf";
                    case RACKS -> "Rack";
                    case NAMES -> "Group of names";
                    case DOMAINS -> "Domain of a further network, such as NVLink";
                },
                BlockEdits.Source.UNITS);
        Field<String> pattern = form.text(
                "block-pattern",
                "Name pattern",
                DerivedHierarchy.guessPattern(context.cluster()).orElse(""),
                "as r{block}n{node}");
        form.showWhen(pattern, () -> source.get() == BlockEdits.Source.NAMES);
        form.with(Controls.muted("They replace the blocks so far, and jobs are then placed by them."));
        new EditSheet(context, "Derive blocks", "Derive", form)
                .show(() -> BlockEdits.derive(source.get(), pattern.get()), Focus.Nothing::new);
    }

    public void put() {
        List<String> nodes = context.model().highlightedNames();
        Form form = Form.forSheet();
        Field<String> name = form.text(
                "block-name",
                "Block",
                Names.unused(
                        "block"
                                + (context.cluster()
                                                .setsWithKey(PlacementSet.BLOCK_KEY)
                                                .size()
                                        + 1),
                        own -> context.cluster().set(own).isPresent()),
                "a new or an existing one",
                text -> Names.checked("block", text.strip()));
        new EditSheet(context, "Put " + Words.count(nodes.size(), "node") + " in a block", "Put", form)
                .show(() -> BlockEdits.put(name.get(), nodes), () -> new Focus.OfSet(name.get()));
    }

    public void topology() {
        Cluster cluster = context.cluster();
        Topologies topologies = new Topologies(cluster, context.model().design().fabric());
        String sizesNow = BlockSettings.sizes(cluster);
        BlockEdits.Kind usualNow = BlockEdits.kindOf(topologies.named(""));
        Form form = Form.forSheet();
        List<Supplier<Optional<Edit>>> edits = new ArrayList<>();
        Field<String> sizes =
                form.text("block-sizes", "Block sizes", sizesNow, "from the smallest block, doubling; or as 16,32,64");
        edits.add(() ->
                Optional.of(sizes.get()).filter(text -> !text.equals(sizesNow)).map(BlockEdits::setSizes));
        Field<BlockEdits.Kind> usual = form.choice("topology", "Topology", usualNow);
        edits.add(
                () -> Optional.of(usual.get()).filter(kind -> kind != usualNow).map(BlockEdits::useByDefault));
        form.heading("For single queues, from Slurm 25.05");
        for (Queue queue : cluster.queues()) {
            Optional<BlockEdits.Kind> now = Optional.of(BlockEdits.kindOf(topologies.of(queue)))
                    .filter(any -> queue.passthrough()
                            .anyCase(PassthroughSettings.Dialect.SLURM)
                            .containsKey("Topology"));
            Field<Optional<BlockEdits.Kind>> own = form.choice(
                    "topology-" + queue.name(),
                    queue.name(),
                    Stream.concat(
                                    Stream.of(Optional.<BlockEdits.Kind>empty()),
                                    Stream.of(BlockEdits.Kind.values()).map(Optional::of))
                            .toList(),
                    kind -> kind.map(Controls::title).orElse("The cluster's"),
                    now);
            edits.add(() -> Optional.of(own.get())
                    .filter(kind -> !kind.equals(now))
                    .map(kind -> BlockEdits.useIn(queue.name(), kind)));
        }
        new EditSheet(context, "Block sizes and topology", "Change", form)
                .show(
                        () -> Edit.all(
                                "Change the block sizes and topology",
                                edits.stream()
                                        .flatMap(edit -> edit.get().stream())
                                        .toList()),
                        Focus.Nothing::new);
    }
}
