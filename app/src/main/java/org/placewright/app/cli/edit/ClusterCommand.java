package org.placewright.app.cli.edit;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Note;
import org.placewright.model.edit.Edit;
import org.placewright.model.format.SchedulerSetting;
import org.placewright.model.settings.ClusterSettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "cluster",
        modelTransformer = SettingOptions.OfCluster.class,
        description = "Change the settings of the cluster as a whole.",
        customSynopsis = "placewright cluster CLUSTER set [OPTIONS]",
        footer = {"Example:", "  placewright cluster site.db set --policy conservative --fair-share 7d"})
public final class ClusterCommand extends EditCommand {
    @Option(names = "--name")
    @Nullable
    String name;

    @Option(names = "--description", paramLabel = "TEXT")
    @Nullable
    String description;

    @Option(
            names = "--note",
            paramLabel = "TEXT",
            description = "The notes on the map, one with each use; an empty one removes them.")
    List<String> notes = new ArrayList<>();

    @Mixin
    SchedulerSettingOptions settings;

    @Override
    List<Verb> verbs() {
        return List.of(new Verb("set", allOptions(), cluster -> settings.after(edit(), SchedulerSetting::onCluster)));
    }

    private Edit edit() {
        Edit edit = Edit.ofSettings(this::configured);
        return notes.isEmpty()
                ? edit
                : Edit.all(
                        edit.description(),
                        List.of(edit, Edit.ofNotes(notes.stream().map(Note::of).toList())));
    }

    private ClusterSettings configured(ClusterSettings old) {
        return old.withName(Objects.requireNonNullElse(name, old.name()))
                .withDescription(Objects.requireNonNullElse(description, old.description()))
                .withValues(SettingOptions.applied(spec, old.values()));
    }
}
