package org.placewright.app.cli.common;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.placewright.model.node.Hardware;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.text.Words;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** The options that say what a node has, one for each kind of resource. */
public final class HardwareOptions {
    private final Map<ResourceKind, OptionSpec> options = new LinkedHashMap<>();

    public static Stream<String> names() {
        return ResourceKind.DECLARED.stream().map(HardwareOptions::name);
    }

    @Spec
    void addTo(CommandSpec spec) {
        ResourceKind.DECLARED.forEach(kind -> options.put(kind, option(kind)));
        options.values().forEach(spec::addOption);
    }

    public Hardware applyTo(Hardware old) {
        Hardware hardware = old;
        for (Map.Entry<ResourceKind, OptionSpec> option : options.entrySet()) {
            ResourceKind kind = option.getKey();
            Object value = option.getValue().getValue();
            if (value != null) {
                hardware = hardware.with(
                        kind, value instanceof Integer count ? kind.onNode(count) : kind.parse(value.toString()));
            }
        }
        return hardware;
    }

    private static String name(ResourceKind kind) {
        return "--" + kind.key();
    }

    private static OptionSpec option(ResourceKind kind) {
        OptionSpec.Builder option = OptionSpec.builder(name(kind));
        String what = kind.title() + " of each node";
        String zero = "; 0 is " + Words.of(kind.unstated()) + ".";
        return (switch (kind.form()) {
                    case COUNT -> option.type(Integer.class).paramLabel("N").description(what + ".");
                    case SIZE -> option.type(String.class).paramLabel("SIZE").description(what + ", as 64GB" + zero);
                    case DEVICES ->
                        option.type(String.class)
                                .paramLabel(kind.key().toUpperCase(Locale.ROOT))
                                .description(what + ", as 2, " + kind.sampleType() + ":4 or " + kind.sampleType()
                                        + ":4:32GB" + zero);
                })
                .build();
    }
}
