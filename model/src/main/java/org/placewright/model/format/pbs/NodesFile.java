package org.placewright.model.format.pbs;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.placewright.model.check.PbsSettingRules;
import org.placewright.model.check.PbsVocabulary;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.InputSizeGuard;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.FoldedNames;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** Torque's {@code server_priv/nodes}: a name, then settings such as {@code np=8} and bare properties. */
final class NodesFile {
    private static final Pattern SIGNATURE =
            Pattern.compile("(?m)^[ \\t]*+[\\w.\\[\\]-]++(?::ts)?(?=[ \\t])[ \\t\\w.=-]*?[ \\t]np=");
    private static final Pattern WORD = Pattern.compile("[\\w.\\[\\]-]+(=\\S+)?");

    private static final Pattern COMMENT = Pattern.compile("(^|\\s)#.*");
    private static final Pattern TIME_SHARED = Pattern.compile("^(\\S+):ts\\b");
    private static final Pattern VALUE = Pattern.compile("[\\w.,\\[\\]-]+");
    private static final PbsSettingRules RULES = new PbsSettingRules(PbsVocabulary.TORQUE, Map.of());
    private static final Pattern SPACES = Pattern.compile("\\s+");

    private NodesFile() {}

    /** With no np= at all, only its name tells it from any list of words. */
    static boolean isOne(SourceFile file) {
        return file.shows(SIGNATURE)
                || (String.valueOf(file.path().getFileName()).equals("nodes")
                        && file.text().lines().allMatch(line -> line.matches("#.*|[\\w.=\\s\\[\\]-]*")));
    }

    static void count(SourceFile file, InputSizeGuard count) {
        eachLine(file, (words, place) -> {
            FoldedNames names = place.locate(() -> HostList.parse(words.get(0)));
            count.nodes(place, names);
            count.mentions(place, names.size(), words.size() - 1);
        });
    }

    private static void eachLine(SourceFile file, BiConsumer<List<String>, Place> reader) {
        Iterator<String> lines = file.text().lines().iterator();
        for (int number = 1; lines.hasNext(); number++) {
            Place place = file.place(number);
            String text = COMMENT.matcher(lines.next()).replaceFirst("").strip();
            List<String> words = List.of(SPACES.split(TIME_SHARED.matcher(text).replaceFirst("$1"), -1));
            if (words.get(0).isEmpty()) {
                continue;
            }
            words.stream()
                    .filter(word ->
                            !WORD.matcher(word).matches() || words.get(0).contains("="))
                    .findFirst()
                    .ifPresent(word -> {
                        throw place.error("expected a node's name, then properties or settings such as np=8, not "
                                + Words.quote(word));
                    });
            reader.accept(words, place);
        }
    }

    static ServerState read(SourceFile file, ImportBuilder builder) {
        ServerState state = new ServerState();
        List<String> lines = file.lines();
        for (int at = 0; at < lines.size(); at++) {
            if (lines.get(at).indexOf('#') > 0) {
                builder.refused(
                        file.place(at + 1), "a comment that does not start in the first column stops Torque's server");
            }
            if (TIME_SHARED.matcher(lines.get(at)).find()) {
                builder.mistake(file.place(at + 1), "Torque 6.1 leaves out a node that is marked :ts");
            }
        }
        eachLine(file, (words, place) -> {
            fault(words).ifPresent(cause -> builder.refused(place, cause));
            for (String name : place.locate(() -> HostList.expand(words.get(0)))) {
                if (state.find(ServerState.Kind.NODE, name).isPresent()) {
                    builder.refused(
                            place,
                            "node " + Words.quote(name)
                                    + " is listed again, which stops Torque's server; the lines are joined");
                }
                ServerState.Entry entry = place.locate(() -> state.entry(ServerState.Kind.NODE, name, place));
                for (String word : words.subList(1, words.size())) {
                    String[] pair = word.split("=", 2);
                    if (pair.length == 2) {
                        entry.set(new ServerState.Setting(pair[0], pair[1], place));
                    } else {
                        entry.add(new ServerState.Setting("properties", word, place));
                    }
                }
            }
        });
        return state;
    }

    /** Whether the file can give a node this attribute. */
    static boolean takes(String key, String value) {
        return PbsVocabulary.TORQUE.attribute(PbsVocabulary.Subject.NODE, key).isPresent()
                && VALUE.matcher(value).matches();
    }

    private static Optional<String> fault(List<String> words) {
        if (!Character.isLetter(words.get(0).charAt(0))) {
            return Optional.of("a node's name that does not start with a letter stops Torque's server");
        }
        return words.stream()
                .skip(1)
                .map(word -> word.split("=", 2))
                .filter(pair -> pair.length == 2)
                .flatMap(pair -> fault(pair[0], pair[1]).stream())
                .findFirst();
    }

    private static Optional<String> fault(String key, String value) {
        if (!VALUE.matcher(value).matches() && !key.matches("TTL|acl")) {
            return Optional.of("the value " + Words.quote(value)
                    + " stops Torque's server, which takes only letters, digits and -._[], here");
        }
        Optional<String> cause;
        if (PbsVocabulary.TORQUE.isMisspelt(PbsVocabulary.Subject.NODE, key)) {
            // The cluster keeps the setting, and a check finds it there.
            cause = Optional.empty();
        } else if (PbsVocabulary.TORQUE
                .attribute(PbsVocabulary.Subject.NODE, key)
                .isEmpty()) {
            cause = Optional.of(PbsVocabulary.TORQUE.unknown(PbsVocabulary.Subject.NODE, key));
        } else if (key.equalsIgnoreCase("np") && value.matches("0+")) {
            cause = Optional.of("np must be at least 1");
        } else {
            cause = RULES.fault(PbsVocabulary.Subject.NODE, key, value).filter(any -> !TorqueReader.isKept(key));
        }
        return cause.map(text -> text + ", so the server leaves the node out");
    }
}
