package org.placewright.views.common;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.control.TextArea;
import org.placewright.model.edit.Edit;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Snapshot;

/** A sheet that makes one edit, and shows what it will change while the user types. */
public final class EditSheet {
    private final Context context;
    private final Form form;
    private final Sheet sheet;
    private final LatestTask preview;
    private final TextArea effects = Controls.report("sheet-effects", 5);
    private BiFunction<Edit, Snapshot, List<String>> describer = Effects::of;

    public EditSheet(Context context, String title, String confirmText, Form form) {
        this.context = context;
        this.form = form;
        preview = new LatestTask(context.model().threads());
        sheet = new Sheet(context.sheets(), title, confirmText, form).below(Controls.heading("What changes"), effects);
        sheet.cancelOnClose(preview);
    }

    /** Asks before an edit that destroys something. */
    public static void confirm(Context context, String title, Edit edit) {
        EditSheet sheet =
                new EditSheet(context, title, "Delete", Form.forSheet().with(Controls.muted("Undo brings it back.")));
        sheet.sheet.dangerous();
        sheet.show(() -> edit, Focus.Nothing::new);
    }

    /** Asks for a new name for each of some nodes or switches, and selects those names afterwards. */
    public static void askNames(
            Context context,
            String verb,
            String kind,
            List<String> suggested,
            Function<List<String>, Edit> edit,
            Function<List<String>, Focus> then) {
        Form form = Form.forSheet();
        Field<List<String>> names = form.text(
                "new-name",
                suggested.size() == 1 ? "New name" : "New names",
                HostList.foldInOrder(suggested),
                "",
                HostList::expand);
        new EditSheet(context, verb + " " + Words.count(suggested.size(), kind), verb, form)
                .show(() -> edit.apply(names.get()), () -> then.apply(names.get()));
    }

    /** Shows other effects than the usual ones, with more room. */
    public EditSheet describing(BiFunction<Edit, Snapshot, List<String>> value) {
        describer = value;
        effects.setPrefRowCount(10);
        sheet.width(720);
        return this;
    }

    /** Both suppliers read the form. The second gives what is selected afterwards. */
    public void show(Supplier<Edit> edit, Supplier<Focus> then) {
        form.onChange(() -> preview(edit, true));
        preview(edit, false);
        sheet.show(() -> {
            preview.cancel();
            Edit chosen = edit.get();
            Focus next = then.get();
            context.model()
                    .apply(
                            chosen,
                            () -> {
                                sheet.close();
                                context.model().select(next);
                            },
                            sheet::refuse);
        });
    }

    /** No error is shown until the user has touched the form. */
    private void preview(Supplier<Edit> edit, boolean touched) {
        Consumer<Refusal> refused = refusal -> {
            effects.setText("");
            if (touched) {
                sheet.refuse(refusal);
            }
        };
        Snapshot snapshot = context.model().snapshot();
        try {
            Edit planned = edit.get();
            preview.compute(
                    () -> describer.apply(planned, snapshot),
                    lines -> {
                        sheet.clearErrors();
                        effects.setText(String.join("\n", lines));
                    },
                    refused);
        } catch (Refusal refusal) {
            preview.cancel();
            refused.accept(refusal);
        }
    }
}
