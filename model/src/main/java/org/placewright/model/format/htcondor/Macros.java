package org.placewright.model.format.htcondor;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.ListIterator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Words;

/** The macros that one file of HTCondor's configuration sets, and the lines for which HTCondor refuses the file. */
final class Macros {
    /** HTCondor does not run while a value holds this. */
    static final String FORBIDDEN = "YOU_MUST_CHANGE_THIS_INVALID_CONDOR_CONFIGURATION_VALUE";

    private static final int MAX_GROWTH = 1 << 16;
    private static final int MAX_DEPTH = 32;
    private static final Pattern SETTING = Pattern.compile("(?s)([\\w.$()/]++)(?:\\s[^=:@]*+)?(@=|=|:)\\s*+(.*)");
    private static final Pattern STATEMENT =
            Pattern.compile("(?is)@?(if|elif|else|endif|use|include|error|warning)(?![\\w.]|\\s*+@?=)\\s*+(.*)");
    private static final Pattern USE =
            Pattern.compile("(?is)(?:feature|policy|role|security|starter|submit|template)\\s*+:.*");
    private static final Pattern CONDITION =
            Pattern.compile("(?is)[!\\s]*+(?:true|false|yes|no|[-+.\\d]++|(?:defined|version)\\b.*|.*\\$.*)");
    private static final Pattern REFERENCE = Pattern.compile("\\$\\(([\\w.]++)(?::([^()]*+))?\\)");

    /**
     * @param text with its own earlier value put in, where this file gave one
     * @param isCertain whether it holds whatever other files say
     */
    record Value(Place place, String text, boolean isCertain) {}

    record Fault(Place place, String cause) {}

    /** Whether a line is in force. The later of two constants wins where branches nest. */
    private enum Reach {
        YES,
        PERHAPS,
        NO;

        Reach and(Reach other) {
            return compareTo(other) > 0 ? this : other;
        }

        Reach not() {
            return this == PERHAPS ? this : this == YES ? NO : YES;
        }
    }

    /** @param rest whether a later branch of the same {@code if} is reached */
    private record Branch(Place opening, Reach reach, Reach rest, boolean isElse) {}

    private final Map<String, Value> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<Fault> faults = new ArrayList<>();
    private final Deque<Branch> branches = new ArrayDeque<>();

    /** The line of the last {@code include}, which may set anything above it again. */
    private int lastInclude;

    private long grown;

    Macros(SourceFile file) {
        for (ListIterator<String> lines = file.lines().listIterator(); lines.hasNext(); ) {
            Place place = file.place(lines.nextIndex() + 1);
            String line = joined(lines);
            Matcher statement = STATEMENT.matcher(line);
            if (statement.matches()) {
                obey(statement.group(1).toLowerCase(Locale.ROOT), statement.group(2), place);
            } else if (!line.isEmpty() && !line.startsWith("[")) {
                set(line, lines, place);
            }
        }
        branches.forEach(branch -> faults.add(new Fault(branch.opening(), "this if has no endif")));
    }

    Map<String, Value> values() {
        return Collections.unmodifiableMap(values);
    }

    List<Fault> faults() {
        return List.copyOf(faults);
    }

    /** The value as if no other file had set it before, or an empty text. */
    String text(String name) {
        Value value = values.get(name);
        return value == null
                ? ""
                : String.join("", aroundItself(name, value.text())).replace("$(DOLLAR)", "$");
    }

    /** What condor_startd takes for a knob, if this file settles that. */
    Optional<Value> ofStartd(String name) {
        return Optional.ofNullable(values.getOrDefault("STARTD." + name, values.get(name)))
                .filter(value -> value.isCertain() && value.place().line() > lastInclude);
    }

    /** The text with the macros of this file put in. Each of the others stays as it is. None if that has no end. */
    Optional<String> expanded(String name, Value value) {
        StringBuilder out = new StringBuilder();
        return expand(value.text(), new ArrayList<>(List.of(name.toUpperCase(Locale.ROOT))), out, value.place())
                ? Optional.of(out.toString())
                : Optional.empty();
    }

    private boolean expand(String text, List<String> within, StringBuilder out, Place place) {
        Matcher reference = REFERENCE.matcher(text);
        int end = 0;
        while (reference.find()) {
            String name = reference.group(1).toUpperCase(Locale.ROOT);
            Optional<Value> value = ofStartd(name);
            if (value.isEmpty() || name.equals(within.get(within.size() - 1)) || within.size() > MAX_DEPTH) {
                continue;
            }
            if (within.contains(name)) {
                return false;
            }
            grow(value.get().text().length() + 1L, place);
            out.append(text, end, reference.start());
            end = reference.end();
            within.add(name);
            if (!expand(value.get().text(), within, out, place)) {
                return false;
            }
            within.remove(within.size() - 1);
        }
        out.append(text, end, text.length());
        return true;
    }

    /** A comment gives an empty text, and may stand among continued lines. */
    private static String joined(ListIterator<String> lines) {
        StringBuilder joined = new StringBuilder(lines.next().strip());
        if (joined.isEmpty() || joined.charAt(0) == '#') {
            return "";
        }
        while (!joined.isEmpty() && joined.charAt(joined.length() - 1) == '\\' && lines.hasNext()) {
            String next = lines.next().strip();
            if (!next.startsWith("#")) {
                joined.deleteCharAt(joined.length() - 1).append(next);
            }
        }
        return joined.toString().strip();
    }

    private void set(String line, ListIterator<String> lines, Place place) {
        Matcher setting = SETTING.matcher(line);
        if (!setting.matches()) {
            refuse(
                    place,
                    "HTCondor expects 'NAME = value', with a name of letters, digits and _, not " + Words.quote(line));
            return;
        }
        String name = setting.group(1);
        String text = setting.group(2).equals("@=") ? block(lines, "@" + setting.group(3), place) : setting.group(3);
        if (reach() == Reach.NO) {
            return;
        }
        Value old = values.get(name);
        String[] around = aroundItself(name, text);
        if (old != null && around.length > 1) {
            // Once is how a list is lengthened; more often, a value doubles with each line.
            grow((around.length - 2L) * old.text().length(), place);
            text = String.join(old.text(), around);
        }
        values.put(
                name,
                new Value(place, text, reach() == Reach.YES && (old == null || around.length == 1 || old.isCertain())));
    }

    private static String[] aroundItself(String name, String text) {
        return text.contains("$(") ? text.split("(?i)" + Pattern.quote("$(" + name + ")"), -1) : new String[] {text};
    }

    private String block(ListIterator<String> lines, String end, Place place) {
        StringJoiner text = new StringJoiner("\n");
        while (lines.hasNext()) {
            String line = lines.next().strip();
            if (line.equals(end)) {
                return text.toString();
            }
            text.add(line);
        }
        faults.add(new Fault(place, "no line " + Words.quote(end) + " ends this value"));
        return "";
    }

    private void grow(long characters, Place place) {
        grown += characters;
        if (grown > MAX_GROWTH) {
            throw place.error("macros expand to more than the limit of " + Words.number(MAX_GROWTH) + " characters");
        }
    }

    private void obey(String keyword, String rest, Place place) {
        switch (keyword) {
            case "if" -> enter(place, reach(), condition(rest, reach(), place), false);
            case "elif", "else", "endif" -> leave(keyword, rest, place);
            case "error" -> refuse(place, "HTCondor stops at this error statement");
            case "use" -> {
                if (!USE.matcher(rest).matches() && !rest.contains("$")) {
                    refuse(place, "HTCondor expects 'use FEATURE : name', or the same with POLICY, ROLE or SECURITY");
                }
            }
            case "include" -> {
                lastInclude = place.line();
                if (!rest.contains(":")) {
                    refuse(place, "HTCondor expects 'include : file'");
                }
            }
            default -> {}
        }
    }

    private void leave(String keyword, String rest, Place place) {
        Branch branch = branches.poll();
        if (branch == null) {
            faults.add(new Fault(place, "this " + keyword + " has no if"));
        } else if (!keyword.equals("endif")) {
            if (branch.isElse()) {
                faults.add(new Fault(place, "this " + keyword + " follows an else"));
            }
            boolean isElse = keyword.equals("else");
            enter(branch.opening(), branch.rest(), isElse ? Reach.YES : condition(rest, branch.rest(), place), isElse);
        }
    }

    private void enter(Place opening, Reach outside, Reach condition, boolean isElse) {
        branches.push(new Branch(opening, outside.and(condition), outside.and(condition.not()), isElse));
    }

    private Reach condition(String text, Reach outside, Place place) {
        if (outside == Reach.YES && !CONDITION.matcher(text).matches()) {
            faults.add(new Fault(
                    place,
                    "an if takes only true, false, a number, 'defined NAME' or 'version >= 8.1', not "
                            + Words.quote(text)));
        }
        return text.matches("(?i)true|yes|1") ? Reach.YES : text.matches("(?i)false|no|0") ? Reach.NO : Reach.PERHAPS;
    }

    private Reach reach() {
        return branches.isEmpty() ? Reach.YES : branches.getFirst().reach();
    }

    private void refuse(Place place, String cause) {
        if (reach() == Reach.YES) {
            faults.add(new Fault(place, cause));
        }
    }
}
