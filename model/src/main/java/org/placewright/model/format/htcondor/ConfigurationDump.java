package org.placewright.model.format.htcondor;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FileScope;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.scheduler.condor.CondorKnob;
import org.placewright.model.settings.PassthroughSettings;

/** Reads what {@code condor_config_val -dump} prints on a submit host, or of the negotiator. Only the settings that bear on a verdict are kept. */
public final class ConfigurationDump {
    private static final Pattern HEADING =
            Pattern.compile("(?m)^# Configuration from (?:machine:|negotiator |schedd )");
    private static final Pattern OF_NEGOTIATOR = Pattern.compile("(?m)^# Configuration from negotiator ");
    private static final PassthroughSettings.Dialect DIALECT = PassthroughSettings.Dialect.HTCONDOR_CONFIG;

    private ConfigurationDump() {}

    public static boolean isOne(SourceFile file) {
        return file.shows(HEADING);
    }

    static void read(SourceFile file, ImportBuilder builder) {
        Macros macros = new Macros(file);
        List<CondorKnob> knobs = new ArrayList<>(
                CondorKnob.of(file.shows(OF_NEGOTIATOR) ? CondorKnob.Host.NEGOTIATOR : CondorKnob.Host.SUBMIT));
        if (macros.text("DAEMON_LIST").toUpperCase(Locale.ROOT).contains("NEGOTIATOR")) {
            knobs.addAll(CondorKnob.of(CondorKnob.Host.NEGOTIATOR));
        }
        for (CondorKnob knob : knobs) {
            Optional.ofNullable(macros.values().get(knob.name()))
                    .map(value -> macros.expanded(knob.name(), value)
                            .orElse(value.text())
                            .strip()
                            .replaceAll("\\s*\\n\\s*", " "))
                    .filter(text -> !text.isEmpty() && (knob.isAlwaysKept() || !knob.isUsual(text)))
                    .ifPresent(text -> builder.addPassthrough(DIALECT, Map.of(knob.name(), text)));
        }
        builder.manifest()
                .addScope(
                        file.place(0).file(),
                        FileScope.ofCluster(
                                knobs.stream()
                                        .<FieldKey>map(knob -> new FieldKey.OfPassthrough(DIALECT, knob.name()))
                                        .collect(Collectors.toSet()),
                                Set.of()));
    }
}
