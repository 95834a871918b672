package org.placewright.app.cli.edit;

import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.placewright.model.edit.Edit;
import org.placewright.model.settings.ClusterSettings;
import org.placewright.model.settings.Grouping;
import org.placewright.model.settings.Limits;
import org.placewright.model.settings.Scheduling;
import org.placewright.model.settings.SiteSettings;
import org.placewright.model.text.Durations;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "cluster",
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

    @Mixin
    SchedulingOptions scheduling;

    @Option(
            names = "--span-sets",
            negatable = true,
            description = "A job that fits no placement set may use any nodes.")
    @Nullable
    Boolean spans;

    @Option(names = "--only-explicit-sets", negatable = true, description = "Nodes in no set do not make up one.")
    @Nullable
    Boolean onlyExplicit;

    @Option(names = "--fair-share", paramLabel = "TIME", description = "The half-life of a user's past usage, or none.")
    @Nullable
    String fairShare;

    @Option(
            names = "--max-switch-wait",
            paramLabel = "TIME",
            description = "The longest wait for --switches (default 5m).")
    @Nullable
    String maxSwitchWait;

    @Option(names = "--module-path", paramLabel = "DIRS", description = "For the submit form's check of module lines.")
    @Nullable
    String modulePath;

    @Override
    List<Verb> verbs() {
        return List.of(new Verb(
                "set",
                spec.options().stream()
                        .map(CommandLine.Model.OptionSpec::longestName)
                        .collect(Collectors.toSet()),
                cluster -> Edit.ofSettings(this::configured)));
    }

    private ClusterSettings configured(ClusterSettings old) {
        Scheduling changed = scheduling.applyTo(old.scheduling());
        Grouping grouping = changed.grouping();
        SiteSettings site = old.site();
        return new ClusterSettings(
                Objects.requireNonNullElse(name, old.name()),
                Objects.requireNonNullElse(description, old.description()),
                changed.withGrouping(new Grouping(
                        grouping.keys(),
                        Objects.requireNonNullElse(spans, grouping.spans()),
                        Objects.requireNonNullElse(onlyExplicit, grouping.onlyExplicit()))),
                new SiteSettings(
                        fairShare == null ? site.fairShareSeconds() : Limits.parseTime(fairShare),
                        maxSwitchWait == null ? site.maxSwitchWaitSeconds() : Durations.parse(maxSwitchWait),
                        Objects.requireNonNullElse(modulePath, site.modulePath())),
                old.kept());
    }
}
