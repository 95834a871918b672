package org.placewright.app.faults;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The keys that a JSON Schema defines and that a document uses, each as its path, such as {@code /nodes/gpus/count}. */
final class SchemaKeys {
    private final JsonNode root;

    SchemaKeys(JsonNode root) {
        this.root = root;
    }

    Set<String> defined() {
        Set<String> keys = new TreeSet<>();
        define(root, "", keys);
        return keys;
    }

    Set<String> usedBy(JsonNode document) {
        Set<String> keys = new TreeSet<>();
        use(root, document, "", keys);
        return keys;
    }

    private void define(JsonNode schema, String path, Set<String> keys) {
        forms(schema).forEach(form -> {
            form.path("properties").properties().forEach(property -> {
                keys.add(path + "/" + property.getKey());
                define(property.getValue(), path + "/" + property.getKey(), keys);
            });
            if (form.path("additionalProperties").isObject()) {
                define(form.get("additionalProperties"), path + "/*", keys);
            }
        });
    }

    private void use(JsonNode schema, JsonNode value, String path, Set<String> keys) {
        if (value.isArray()) {
            value.forEach(item -> use(schema, item, path, keys));
        }
        forms(schema)
                .forEach(form -> value.properties().forEach(field -> {
                    if (form.path("properties").has(field.getKey())) {
                        keys.add(path + "/" + field.getKey());
                        use(
                                form.get("properties").get(field.getKey()),
                                field.getValue(),
                                path + "/" + field.getKey(),
                                keys);
                    } else if (form.path("additionalProperties").isObject()) {
                        use(form.get("additionalProperties"), field.getValue(), path + "/*", keys);
                    }
                }));
    }

    /** A schema with all its alternatives. A list's items have the list's own path. */
    private Stream<JsonNode> forms(JsonNode schema) {
        if (schema.has("$ref")) {
            return forms(root.at(schema.get("$ref").asText().substring(1)));
        }
        Stream<JsonNode> inner = Stream.of(
                        schema.path("anyOf").valueStream(),
                        schema.path("oneOf").valueStream(),
                        Stream.ofNullable(schema.get("items")))
                .flatMap(alternatives -> alternatives);
        return Stream.concat(Stream.of(schema), inner.flatMap(this::forms));
    }
}
