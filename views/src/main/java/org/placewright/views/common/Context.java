package org.placewright.views.common;

import javafx.beans.value.ObservableValue;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.picture.Palette;

/** What a feature needs of the window around it. */
public record Context(WorkspaceModel model, Sheets sheets, ObservableValue<Palette> palette, Remembered remembered) {
    public Cluster cluster() {
        return model.cluster();
    }

    /** Only while the real cluster is on show. Its dialogs open in this window. */
    public SiteControl site() {
        return model.siteFor(this);
    }
}
