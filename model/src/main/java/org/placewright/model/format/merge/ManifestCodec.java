package org.placewright.model.format.merge;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FileScope;
import org.placewright.model.format.exchange.ImportManifest;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** A manifest as a workspace stores it. */
public final class ManifestCodec {
    private enum Kind {
        PLAIN,
        SETTING,

        ATTRIBUTE,
        DIALECT,
        KEPT,
        RULE
    }

    private ManifestCodec() {}

    public static Doc.Fields encode(ImportManifest manifest) {
        return Doc.mapping()
                .put(
                        "files",
                        Doc.list(manifest.files().stream()
                                .map(file -> Doc.mapping()
                                        .put("path", file.path())
                                        .putIfAny("digest", file.digest())
                                        .putIfAny("includedBy", file.includedBy())
                                        .put("inherits", Doc.of(file.inherits()))
                                        .put(
                                                "claims",
                                                Doc.list(file.scopes().stream().map(ManifestCodec::encode))))));
    }

    public static ImportManifest decode(Doc.Fields document) {
        return new ImportManifest(
                document.items("files").stream()
                        .map(Doc::asFields)
                        .map(file -> new ImportManifest.Entry(
                                file.text("path"),
                                file.text("digest"),
                                file.text("includedBy"),
                                file.require("inherits").asFlag(),
                                file.items("claims").stream()
                                        .map(scope -> claim(scope.asFields()))
                                        .toList()))
                        .toList(),
                true);
    }

    private static Doc encode(FileScope scope) {
        return Doc.mapping()
                .put("subject", Words.of(scope.subject()))
                .putIfAny("names", HostList.fold(scope.names()))
                .putIfAny("nodes", HostList.fold(scope.nodes()))
                .putIfAny(
                        "settings",
                        encode(scope.settings().stream()
                                .filter(one -> !scope.stated().contains(one))))
                .putIfAny("stated", encode(scope.stated().stream()));
    }

    private static FileScope claim(Doc.Fields fields) {
        return new FileScope(
                fields.require("subject").asConstant(FileScope.Subject.class),
                HostList.expand(fields.text("names")),
                HostList.expand(fields.text("nodes")),
                settings(fields.items("settings")),
                settings(fields.items("stated")));
    }

    private static Doc encode(Stream<FieldKey> settings) {
        return Doc.texts(settings.map(ManifestCodec::text).sorted().toList());
    }

    private static String text(FieldKey setting) {
        if (setting instanceof FieldKey.OfSetting declared) {
            return text(Kind.SETTING, declared.setting().word());
        }
        if (setting instanceof FieldKey.OfResource resource) {
            return text(Kind.PLAIN, resource.kind().key());
        }
        if (setting instanceof FieldKey.OfModel model) {
            return text(Kind.PLAIN, model.kind().keyPrefix() + "-model");
        }
        if (setting instanceof FieldKey.OfAttribute attribute) {
            return text(Kind.ATTRIBUTE, attribute.name());
        }
        if (setting instanceof FieldKey.OfRule rule) {
            return text(Kind.RULE, Words.of(rule.table()) + " " + rule.key());
        }
        if (setting instanceof FieldKey.OfDialect all) {
            return text(Kind.DIALECT, Words.of(all.dialect()));
        }
        return setting instanceof FieldKey.OfPassthrough kept
                ? text(Kind.KEPT, Words.of(kept.dialect()) + " " + kept.key())
                : text(Kind.PLAIN, Words.of((FieldKey.Plain) setting));
    }

    private static String text(Kind kind, String rest) {
        return Words.of(kind) + " " + rest;
    }

    private static Set<FieldKey> settings(List<Doc> texts) {
        return texts.stream().map(text -> text.as(ManifestCodec::setting)).collect(Collectors.toSet());
    }

    private static FieldKey setting(String text) {
        String rest = afterFirstWord(text);
        return switch (Words.constant(Kind.class, text.split(" ", 2)[0])) {
            case PLAIN ->
                Stream.<FieldKey>concat(
                                Stream.of(FieldKey.Plain.values()),
                                ResourceKind.DECLARED.stream()
                                        .flatMap(kind ->
                                                Stream.of(new FieldKey.OfResource(kind), new FieldKey.OfModel(kind))))
                        .filter(key -> text(key).equals(text))
                        .findFirst()
                        .orElseThrow(() -> new Refusal(Words.quote(rest) + " is not a property"));
            case SETTING -> declared(rest);
            case ATTRIBUTE -> new FieldKey.OfAttribute(rest);
            case DIALECT -> new FieldKey.OfDialect(Words.constant(PassthroughSettings.Dialect.class, rest));
            case RULE ->
                new FieldKey.OfRule(Words.constant(RuleTable.class, rest.split(" ", 2)[0]), afterFirstWord(rest));
            case KEPT ->
                new FieldKey.OfPassthrough(
                        Words.constant(PassthroughSettings.Dialect.class, rest.split(" ", 2)[0]), afterFirstWord(rest));
        };
    }

    private static FieldKey declared(String word) {
        return Settings.all().stream()
                .filter(setting -> setting.word().equals(word))
                .findFirst()
                .map(FieldKey.OfSetting::new)
                .orElseThrow(() -> new Refusal(Words.quote(word) + " is not a setting"));
    }

    private static String afterFirstWord(String text) {
        return text.substring(text.indexOf(' ') + 1);
    }
}
