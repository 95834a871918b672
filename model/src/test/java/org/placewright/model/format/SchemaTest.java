package org.placewright.model.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.SettingType;
import org.placewright.model.settings.Settings;

/** The lines of the JSON Schema that describe settings and resources are generated from their declarations. */
class SchemaTest {
    private static final Path CHECKED_IN = Path.of("../resources/schema/cluster.schema.json");
    private static final Path GENERATED = Path.of("target/cluster.schema.json");

    @Test
    void theSchemaHasEveryDeclaredSettingAndResource() throws IOException {
        String old = Files.readString(CHECKED_IN).replace("\r\n", "\n");
        String fresh = withSettings(
                withSettings(withResources(old), Setting.Owner.CLUSTER, "\"properties\"", "\"outages\""),
                Setting.Owner.QUEUE,
                "\"queues\"",
                "\"kept\"");
        fresh = withRules(fresh);
        Files.writeString(GENERATED, fresh);
        assertThat(old)
                .withFailMessage("The schema is stale. To regenerate it: cp model/%s resources/schema/", GENERATED)
                .isEqualTo(fresh);
    }

    /** The site's rules are the lines from its configuration to the time of the reading. */
    private static String withRules(String schema) {
        int start = schema.indexOf("    \"slurmConfig\"");
        return schema.substring(0, start)
                + Stream.of(RuleTable.values()).map(SchemaTest::section).collect(Collectors.joining())
                + schema.substring(schema.indexOf("    \"readAt\"", start));
    }

    private static String section(RuleTable table) {
        String entry = "\"type\": [\"object\", \"null\"], \"additionalProperties\": false, \"properties\": {\n"
                + table.keys().stream()
                        .map(key -> "      " + quoted(key.name()) + ": {\"$ref\": \"#/$defs/ruleValue\"}")
                        .collect(Collectors.joining(",\n"))
                + "\n    }";
        return "    " + quoted(table.key()) + ": {"
                + (table == RuleTable.CONFIG
                        ? entry
                        : "\"type\": \"object\", \"additionalProperties\": {" + entry + "}")
                + "},\n";
    }

    /** A node's resources are the lines between its names and its tags. */
    private static String withResources(String schema) {
        int names = schema.indexOf("\"names\": {", schema.indexOf("\"nodeEntry\": {"));
        String indent = schema.substring(schema.lastIndexOf('\n', names) + 1, names);
        int start = schema.indexOf('\n', names) + 1;
        return schema.substring(0, start)
                + ResourceKind.DECLARED.stream()
                        .map(kind -> indent + quoted(kind.key()) + ": {" + amounts(kind) + "},\n")
                        .collect(Collectors.joining())
                + schema.substring(schema.indexOf(indent + "\"tags\"", start));
    }

    private static String amounts(ResourceKind kind) {
        String most = "\"properties\": {\"count\": {\"maximum\": " + kind.most() + "}}";
        return switch (kind.form()) {
            case COUNT -> "\"type\": \"integer\", \"minimum\": 0, \"maximum\": " + kind.most();
            case SIZE -> "\"$ref\": \"#/$defs/size\"";
            case DEVICES -> "\"$ref\": \"#/$defs/devices\", " + most + ", \"items\": {" + most + "}";
        };
    }

    /** An owner's settings are the lines between its description and a later key. */
    private static String withSettings(String schema, Setting.Owner owner, String ownerKey, String nextKey) {
        int description = schema.indexOf("\"description\": {", schema.indexOf(ownerKey));
        String indent = schema.substring(schema.lastIndexOf('\n', description) + 1, description);
        int start = schema.indexOf('\n', description) + 1;
        return schema.substring(0, start)
                + Settings.of(owner).stream()
                        .map(setting -> indent + quoted(setting.key()) + ": {\"description\": " + quoted(setting.help())
                                + ", " + values(setting.type()) + "},\n")
                        .collect(Collectors.joining())
                + schema.substring(schema.indexOf(indent + nextKey, start));
    }

    private static String values(SettingType<?> type) {
        if (type instanceof SettingType.Flag) {
            return "\"type\": \"boolean\"";
        }
        if (type instanceof SettingType.Bounded range) {
            return "\"type\": \"integer\", \"minimum\": " + range.least() + ", \"maximum\": " + range.most();
        }
        if (type instanceof SettingType.Count) {
            return "\"type\": \"integer\", \"minimum\": 0";
        }
        if (type instanceof SettingType.Choice<?> choice) {
            return "\"enum\": "
                    + choice.words().stream().map(SchemaTest::quoted).toList();
        }
        if (type instanceof SettingType.Time || type instanceof SettingType.OptionalTime) {
            return "\"$ref\": \"#/$defs/time\"";
        }
        return type instanceof SettingType.NameList ? "\"$ref\": \"#/$defs/names\"" : "\"type\": \"string\"";
    }

    private static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
