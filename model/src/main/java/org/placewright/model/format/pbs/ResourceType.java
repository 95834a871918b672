package org.placewright.model.format.pbs;

import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.placewright.model.check.PbsValueForm;
import org.placewright.model.check.PbsVocabulary;
import org.placewright.model.node.Attribute;
import org.placewright.model.text.PbsSizes;
import org.placewright.model.text.PbsValues;
import org.placewright.model.text.Words;

/** The types of PBS's resources, and the attributes that they stand for. */
enum ResourceType {
    BOOLEAN,
    LONG,
    FLOAT,
    SIZE,
    STRING,
    STRING_ARRAY;

    /** Built-in resources that a node may have besides cores, memory and its names. */
    static final Map<String, ResourceType> ON_NODES = Map.of(
            "arch",
            STRING,
            "vntype",
            STRING_ARRAY,
            "aoe",
            STRING_ARRAY,
            "eoe",
            STRING_ARRAY,
            "vmem",
            SIZE,
            "hbmem",
            SIZE,
            "naccelerators",
            LONG,
            "accelerator",
            BOOLEAN,
            "accelerator_model",
            STRING,
            "accelerator_memory",
            SIZE);

    static boolean isBuiltIn(String name) {
        return PbsVocabulary.PBS.builtInResource(name).isPresent();
    }

    /** qmgr takes nothing but a number or a size for such a resource. */
    static boolean isBuiltInAmount(String name) {
        return PbsVocabulary.PBS
                .builtInResource(name)
                .filter(form -> form != PbsValueForm.TEXT)
                .isPresent();
    }

    /** A resource's type and flags as a cluster keeps them. */
    static String definitionOf(ServerState.Entry resource) {
        return (resource.get("type").map(ServerState.Setting::value).orElse(STRING.word()) + " "
                        + resource.text("flag"))
                .strip();
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    static Optional<ResourceType> named(String word) {
        return Stream.of(values())
                .filter(type -> type.word().equalsIgnoreCase(word))
                .findFirst();
    }

    /** For a resource whose definition the files lack. A number with a leading zero is a name. */
    static ResourceType guessed(String value) {
        if (value.matches("(?i)true|false")) {
            return BOOLEAN;
        }
        if (value.matches("-?(0|[1-9]\\d{0,17})")) {
            return LONG;
        }
        if (value.matches("-?(0|[1-9]\\d{0,17})?\\.\\d{1,18}")) {
            return FLOAT;
        }
        return value.matches("(?i)\\d{1,15}[kmgtp]?b") ? SIZE : value.contains(",") ? STRING_ARRAY : STRING;
    }

    static ResourceType of(Attribute value) {
        if (value instanceof Attribute.Quantity quantity) {
            return quantity.value().scale() > 0 ? FLOAT : LONG;
        }
        return value instanceof Attribute.Flag
                ? BOOLEAN
                : value instanceof Attribute.Size ? SIZE : value instanceof Attribute.Several ? STRING_ARRAY : STRING;
    }

    /** The type that holds the values of both. */
    ResourceType with(ResourceType other) {
        Set<ResourceType> both = EnumSet.of(this, other);
        return this == other
                ? this
                : both.equals(Set.of(LONG, FLOAT)) ? FLOAT : both.contains(STRING_ARRAY) ? STRING_ARRAY : STRING;
    }

    Attribute read(String value) {
        return switch (this) {
            case BOOLEAN -> new Attribute.Flag(PbsValues.flag(value));
            case LONG, FLOAT ->
                value.matches("[-+]?\\d{0,18}\\.?\\d{1,18}")
                        ? new Attribute.Quantity(new BigDecimal(value))
                        : new Attribute.Text(value);
            case SIZE -> new Attribute.Size(PbsSizes.bytes(value));
            case STRING -> new Attribute.Text(value);
            case STRING_ARRAY -> new Attribute.Several(Words.list(value));
        };
    }

    static String write(Attribute value) {
        if (value instanceof Attribute.Several several) {
            return String.join(",", several.values());
        }
        return value instanceof Attribute.Flag flag
                ? PbsValues.of(flag.value())
                : value instanceof Attribute.Size size ? PbsSizes.size(size.bytes()) : value.text();
    }
}
