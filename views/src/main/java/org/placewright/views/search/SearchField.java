package org.placewright.views.search;

import atlantafx.base.theme.Styles;
import javafx.scene.control.TextField;
import org.controlsfx.control.textfield.AutoCompletionBinding;
import org.controlsfx.control.textfield.TextFields;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.jobs.JobGroupPage;
import org.placewright.views.navigation.JobScope;
import org.placewright.views.navigation.Navigation;
import org.placewright.views.navigation.NodeScope;
import org.placewright.views.navigation.Panel;

/** Selects what is typed as it is typed. Enter also goes to the page that lists it, or says why there is nothing. */
public final class SearchField extends TextField {
    private final WorkspaceModel model;
    private final LatestTask searching;
    private volatile Search search;
    private boolean isSelecting;

    public SearchField(WorkspaceModel model) {
        this.model = model;
        searching = model.task("Searching");
        search = new Search(model.snapshot());
        setId("select");
        setPromptText("Find a job, user, node or tag (Ctrl+F)");
        setAccessibleText("Search");
        Controls.onChange(model.snapshotValue(), () -> search = new Search(model.snapshot()));

        AutoCompletionBinding<String> completion =
                TextFields.bindAutoCompletion(this, request -> search.completions(request.getUserText()));
        completion.setDelay(0);
        // The pop-up is styled once before it has the window's stylesheets, and so needs these colours of its own.
        completion
                .getAutoCompletionPopup()
                .setStyle("-fx-color: gray; -fx-control-inner-background: white; -fx-text-inner-color: black;");
        completion.prefWidthProperty().bind(widthProperty());

        Controls.onChange(textProperty(), () -> evaluate(false));
        setOnAction(event -> evaluate(true));
        Controls.onChange(model.focusValue(), () -> {
            if (!isSelecting && !isFocused()) {
                searching.cancel();
                quietly(this::clear);
            }
        });
    }

    private void evaluate(boolean isFinished) {
        if (showsAnError()) {
            pseudoClassStateChanged(Styles.STATE_DANGER, false);
            model.alertProperty().set("");
        }
        if (isSelecting) {
            return;
        }
        Search now = search;
        String text = getText();
        searching.compute(
                () -> now.find(text),
                found -> {
                    quietly(() -> model.select(found));
                    if (isFinished) {
                        show(found);
                    }
                },
                refusal -> {
                    if (isFinished) {
                        pseudoClassStateChanged(Styles.STATE_DANGER, true);
                        model.report(refusal);
                    }
                });
    }

    private boolean showsAnError() {
        return getPseudoClassStates().contains(Styles.STATE_DANGER);
    }

    /** The map and the timeline show any selection, so they stay. */
    private void show(Focus found) {
        Navigation navigation = model.navigation();
        Panel panel = navigation.panelProperty().get();
        if (found instanceof Focus.Nothing || panel == Panel.MAP || panel == Panel.TIMELINE) {
            return;
        }
        if (found instanceof Focus.OfJob) {
            navigation.show(JobScope.ALL);
        } else if (found.jobTest(model.snapshot()).isPresent()) {
            navigation.show(JobGroupPage.within(JobScope.ALL, found));
        } else if (found instanceof Focus.OfQueue) {
            navigation.show(Panel.QUEUES);
        } else {
            navigation.show(NodeScope.SELECTED);
        }
    }

    private void quietly(Runnable change) {
        isSelecting = true;
        try {
            change.run();
        } finally {
            isSelecting = false;
        }
    }
}
