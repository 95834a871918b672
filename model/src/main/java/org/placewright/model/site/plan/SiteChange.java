package org.placewright.model.site.plan;

import java.util.List;
import org.placewright.model.format.plan.Change;
import org.placewright.model.format.plan.ChangeText;
import org.placewright.model.format.plan.FileEdit;
import org.placewright.model.site.Connection;
import org.placewright.model.text.Words;

/**
 * All that is needed to make a change of a site's configuration, or to take it back, at any later time.
 *
 * @param needsRestart whether the daemons take the files only when they start
 */
public record SiteChange(
        Connection connection,
        String folder,
        OwnCommands own,
        boolean needsRestart,
        List<FileEdit> files,
        List<Change> changes) {
    public SiteChange reversed() {
        return new SiteChange(
                connection,
                folder,
                own,
                needsRestart,
                files.stream().map(FileEdit::reversed).toList(),
                changes.stream().map(Change::reversed).toList());
    }

    /** With whichever of these are given in place of its own, which may be the very reason why it failed. */
    public SiteChange with(OwnCommands given) {
        return new SiteChange(connection, folder, given.orElse(own), needsRestart, files, changes);
    }

    public boolean isEmpty() {
        return files.isEmpty() && changes.isEmpty();
    }

    public String summary() {
        List<String> sentences = ChangeText.of(changes);
        return sentences.isEmpty()
                ? ""
                : sentences.get(0)
                        + (sentences.size() > 1 ? "; and " + Words.count(sentences.size() - 1, "more change") : "");
    }
}
