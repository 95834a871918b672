package org.placewright.views.nodes;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.control.TextArea;
import org.placewright.model.edit.NodeTypeEdits;
import org.placewright.model.format.MachineDescription;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.node.Doubt;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Memory;
import org.placewright.model.node.NodeType;
import org.placewright.model.node.Processors;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.EditSheet;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.common.Inputs;

/** The dialog that makes or changes a node type. */
public final class NodeTypeSheet {
    private final Form form = Form.forSheet();
    private final Field<String> name =
            form.text("type-name", "Name", "", "as compute", text -> Names.checked("node type", text.strip()));
    private final Field<Integer> sockets = count("type-sockets", "Sockets", "unknown", Hardware.MAX_CORES);
    private final Field<Integer> cores = form.text(
            "type-cores",
            "Cores a socket",
            "",
            "all cores, if the sockets are unknown",
            text -> Words.integer(text, 1, Hardware.MAX_CORES));
    private final Field<Integer> threads = count("type-threads", "Threads a core", "1", Hardware.MAX_CORES);
    private final Field<Long> installed = size("type-installed", "Installed memory", "as 256GB");
    private final Field<Long> reserved = size("type-reserved", "For the system", "none, or as 4GB");
    private final Field<Long> memory = size("type-memory", "For jobs", "the installed amount, less a margin");
    private final Field<List<Amount>> gpus =
            form.text("type-gpus", "GPUs", "", "none, or as a100:4", text -> Inputs.amounts(ResourceKind.GPUS, text));
    private final Field<Integer> adapters = count("type-adapters", "Adapters", "unknown", NodeType.MAX_ADAPTERS);
    private final Field<Integer> weight =
            count("type-weight", "Weight", "Slurm gives out the lowest first", NodeType.MAX_WEIGHT);

    private NodeTypeSheet() {
        TextArea input = Controls.withId(new TextArea(), "type-pasted");
        input.setPrefRowCount(2);
        Field<String> pasted = form.text(input, "Or paste", "the output of slurmd -C, lscpu or pbsnodes", text -> text);
        pasted.onChange(() -> {
            pasted.question("");
            try {
                if (!pasted.get().isBlank()) {
                    NodeType read = MachineDescription.read(
                            new SourceFile(Path.of("the pasted text"), pasted.get()), NodeType.named("any"));
                    fillProcessors(read.processors());
                    fillKnown(read);
                }
            } catch (Refusal unreadable) {
                pasted.question(unreadable.reason());
            }
        });
        form.showOtherErrorsAt(name);
    }

    public static void create(Context context) {
        NodeTypeSheet sheet = new NodeTypeSheet();
        new EditSheet(context, "New node type", "Create", sheet.form)
                .show(() -> NodeTypeEdits.create(sheet.type()), context.model()::focus);
    }

    public static void edit(Context context, NodeType old) {
        NodeTypeSheet sheet = new NodeTypeSheet();
        sheet.name.setText(old.name());
        sheet.fillProcessors(old.processors());
        sheet.fillKnown(old);
        new EditSheet(context, "Node type " + old.name(), "Apply", sheet.form)
                .show(
                        () -> {
                            NodeType type = sheet.type();
                            return NodeTypeEdits.change(old.name(), any -> type);
                        },
                        context.model()::focus);
    }

    private Field<Integer> count(String id, String label, String prompt, int most) {
        return form.text(id, label, "", prompt, text -> text.isBlank() ? 0 : Words.integer(text, 0, most));
    }

    private Field<Long> size(String id, String label, String prompt) {
        return form.text(id, label, "", prompt, text -> text.isBlank() ? 0 : Sizes.parseMebibytes(text));
    }

    private void fillProcessors(Processors processors) {
        sockets.setText(processors.hasLayout() ? Integer.toString(processors.sockets()) : "");
        cores.setText(Integer.toString(processors.coresPerSocket()));
        threads.setText(processors.hasLayout() ? Integer.toString(processors.threadsPerCore()) : "");
    }

    /** What the type leaves open stays as it was typed. */
    private void fillKnown(NodeType type) {
        Map.of(
                        installed,
                        type.memory().installedMiB(),
                        reserved,
                        type.memory().reservedMiB(),
                        memory,
                        type.memory().statedMiB())
                .forEach((field, size) -> field.setText(size > 0 ? Sizes.exactMebibytes(size) : field.text()));
        Map.of(adapters, type.adapters(), weight, type.weight())
                .forEach((field, count) -> field.setText(count > 0 ? count.toString() : field.text()));
        gpus.setText(type.gpus().isEmpty() ? gpus.text() : ResourceKind.GPUS.format(type.gpus()));
    }

    private NodeType type() {
        NodeType type = new NodeType(
                name.get(),
                sockets.showingErrors(() -> sockets.get() == 0 && threads.get() <= 1
                        ? Processors.withoutLayout(cores.get())
                        : Processors.of(sockets.get(), cores.get(), Math.max(1, threads.get()))),
                installed.showingErrors(() -> new Memory(installed.get(), reserved.get(), memory.get())),
                gpus.get(),
                adapters.get(),
                weight.get());
        Stream.of(sockets, threads, installed, memory, reserved).forEach(field -> field.question(""));
        Doubt.about(type)
                .forEach(doubt -> (switch (doubt.figure()) {
                            case SOCKETS -> sockets;
                            case THREADS -> threads;
                            case MEMORY -> installed.get() > 0 ? installed : memory;
                            case RESERVE -> reserved;
                        })
                        .question(doubt.question()));
        return type;
    }
}
