package org.placewright.views.navigation;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** Which panel the main window shows, and what the tables of jobs and nodes are narrowed to. */
public final class Navigation {
    private final ObjectProperty<Panel> panel = new SimpleObjectProperty<>(Panel.MAP);
    private final ObjectProperty<JobScope> jobs = new SimpleObjectProperty<>(JobScope.ALL);
    private final ObjectProperty<NodeScope> nodes = new SimpleObjectProperty<>(NodeScope.ALL);
    private final List<Consumer<Panel>> whenLedTo = new ArrayList<>();

    public ObjectProperty<Panel> panelProperty() {
        return panel;
    }

    public ObjectProperty<JobScope> jobScopeProperty() {
        return jobs;
    }

    public ObjectProperty<NodeScope> nodeScopeProperty() {
        return nodes;
    }

    public void show(Panel value) {
        panel.set(value);
    }

    public void show(JobScope scope) {
        jobs.set(scope);
        leadTo(Panel.JOBS);
    }

    public void show(NodeScope scope) {
        nodes.set(scope);
        leadTo(Panel.NODES);
    }

    /** For a table to drop its own search and filters, so that it lists exactly what the figure counted. */
    public void whenLedTo(Panel table, Runnable listener) {
        whenLedTo.add(target -> {
            if (target == table) {
                listener.run();
            }
        });
    }

    private void leadTo(Panel table) {
        whenLedTo.forEach(listener -> listener.accept(table));
        panel.set(table);
    }
}
