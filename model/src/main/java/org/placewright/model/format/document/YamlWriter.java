package org.placewright.model.format.document;

import java.io.StringWriter;
import java.util.Set;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Writes a document as YAML for people: a blank line before each section, and short things on one line. */
public final class YamlWriter {
    private YamlWriter() {}

    /** Any value, in block style throughout. */
    public static String plain(Doc document) {
        StringWriter text = new StringWriter();
        yaml().serialize(node(document, Integer.MAX_VALUE), text);
        return text.toString();
    }

    /** The items of the sections named as rows take one line each. */
    public static String write(Doc.Fields document, Set<String> rowSections) {
        Yaml yaml = yaml();
        StringWriter text = new StringWriter();
        document.fields().forEach((key, value) -> {
            text.write(value instanceof Doc.Scalar ? "" : "\n");
            yaml.serialize(node(Doc.mapping().put(key, value), rowSections.contains(key) ? 2 : 4), text);
        });
        return text.toString();
    }

    private static Yaml yaml() {
        DumperOptions options = new DumperOptions();
        options.setIndicatorIndent(2);
        options.setIndentWithIndicator(true);
        options.setSplitLines(false);
        options.setWidth(Integer.MAX_VALUE);
        options.setMaxSimpleKeyLength(1024);
        return new Yaml(options);
    }

    private static Node node(Doc value, int blockLevels) {
        if (value instanceof Doc.Scalar scalar) {
            return switch (scalar.kind()) {
                case STRING -> string(scalar.text());
                case NUMBER -> plain(scalar.text().contains(".") ? Tag.FLOAT : Tag.INT, scalar.text());
                case BOOLEAN -> plain(Tag.BOOL, scalar.text());
                case NULL -> plain(Tag.NULL, "null");
            };
        }
        DumperOptions.FlowStyle style = blockLevels > 0 ? DumperOptions.FlowStyle.BLOCK : DumperOptions.FlowStyle.FLOW;
        if (value instanceof Doc.Items list) {
            boolean scalars = list.items().stream().allMatch(Doc.Scalar.class::isInstance);
            return new SequenceNode(
                    Tag.SEQ,
                    list.items().stream()
                            .map(item -> node(item, blockLevels - 1))
                            .toList(),
                    scalars ? DumperOptions.FlowStyle.FLOW : style);
        }
        return new MappingNode(
                Tag.MAP,
                value.asFields().fields().entrySet().stream()
                        .map(field -> new NodeTuple(string(field.getKey()), node(field.getValue(), blockLevels - 1)))
                        .toList(),
                style);
    }

    /** Characters that reading a file would clean away are escaped. */
    private static Node string(String text) {
        boolean fragile = text.chars().anyMatch(YamlScalars::needsEscape);
        return new ScalarNode(
                Tag.STR,
                text,
                null,
                null,
                fragile ? DumperOptions.ScalarStyle.DOUBLE_QUOTED : DumperOptions.ScalarStyle.PLAIN);
    }

    private static Node plain(Tag tag, String text) {
        return new ScalarNode(tag, text, null, null, DumperOptions.ScalarStyle.PLAIN);
    }
}
