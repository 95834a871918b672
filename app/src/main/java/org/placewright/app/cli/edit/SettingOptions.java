package org.placewright.app.cli.edit;

import java.util.stream.Stream;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.SettingType;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.settings.Settings;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Gives a command one option for each declared setting of an owner. */
abstract class SettingOptions implements CommandLine.IModelTransformer {
    static final class OfQueue extends SettingOptions {
        OfQueue() {
            super(Setting.Owner.QUEUE);
        }
    }

    static final class OfCluster extends SettingOptions {
        OfCluster() {
            super(Setting.Owner.CLUSTER);
        }
    }

    private final Setting.Owner owner;

    private SettingOptions(Setting.Owner owner) {
        this.owner = owner;
    }

    @Override
    public CommandSpec transform(CommandSpec command) {
        Settings.of(owner).forEach(setting -> command.addOption(option(setting)));
        return command;
    }

    /** The old values, with those that the command line gives. */
    static SettingValues applied(CommandSpec command, SettingValues old) {
        SettingValues values = old;
        for (Setting<?> setting : Settings.all()) {
            OptionSpec option = command.findOption(setting.flag());
            Object given = option == null ? null : option.getValue();
            if (given instanceof Integer number && setting.type() instanceof SettingType.Bounded bounded) {
                values = values.with(setting.as(bounded), number);
            } else if (given != null) {
                values = values.withTyped(setting, given.toString());
            }
        }
        return values;
    }

    private static OptionSpec option(Setting<?> setting) {
        OptionSpec.Builder option = OptionSpec.builder(setting.flag());
        SettingType<?> type = setting.type();
        String help = setting.help().replace("%", "%%");
        if (type instanceof SettingType.Flag) {
            return option.type(Boolean.class).negatable(true).description(help).build();
        }
        String paramLabel = "TEXT";
        String values = "";
        if (type instanceof SettingType.Choice<?> choice) {
            option.completionCandidates(
                    Stream.concat(choice.words().stream(), Stream.of("none")).toList());
            values = " One of " + String.join(", ", choice.words()) + ", or none to leave it open.";
        } else if (type instanceof SettingType.Count || type instanceof SettingType.Bounded) {
            paramLabel = "N";
            values = type.isOptional() ? " A number, or none." : defaultOf(setting);
        } else if (type instanceof SettingType.OptionalTime || type instanceof SettingType.Time) {
            paramLabel = "TIME";
            values = type.isOptional() ? " As 12h, or none." : defaultOf(setting);
        }
        return option.type(type instanceof SettingType.Bounded ? Integer.class : String.class)
                .paramLabel(setting.paramLabel().isEmpty() ? paramLabel : setting.paramLabel())
                .description(help + values)
                .build();
    }

    private static String defaultOf(Setting<?> setting) {
        return " The default is " + SettingValues.DEFAULTS.text(setting) + ".";
    }
}
