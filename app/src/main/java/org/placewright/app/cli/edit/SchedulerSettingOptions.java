package org.placewright.app.cli.edit;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.placewright.model.edit.Edit;
import org.placewright.model.format.SchedulerSetting;
import picocli.CommandLine.Option;

final class SchedulerSettingOptions {
    @Option(
            names = "--setting",
            paramLabel = "SCHEDULER:KEY=VALUE",
            description = "A setting of slurm, pbs, torque or htcondor that exports carry; an empty value removes it.")
    List<String> settings = new ArrayList<>();

    /** One edit that also makes the settings. */
    Edit after(Edit edit, Function<SchedulerSetting, Edit> make) {
        return settings.isEmpty()
                ? edit
                : Edit.all(
                        edit.description(),
                        Stream.concat(
                                        Stream.of(edit),
                                        settings.stream()
                                                .map(SchedulerSetting::parse)
                                                .map(make))
                                .toList());
    }
}
