package org.placewright.views.navigation;

import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.text.Words;

/** The entries of the side bar, in its order. */
public enum Page {
    OVERVIEW,
    MAP,
    RACKS,
    JOBS,
    NODES,
    TIMELINE,
    QUEUES,
    POLICY,
    CHANGES,
    STUDIES,
    PROBLEMS,
    APPLY;

    public String title() {
        return this == APPLY ? "Review and apply" : Words.capitalised(Words.of(this));
    }

    /** A page with several has a tab for each. */
    public List<Panel> panels() {
        return Stream.of(Panel.values()).filter(panel -> panel.page() == this).toList();
    }
}
