package org.placewright.model.format.script;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.format.io.Place;

/** Follows the if, elif, else and endif of a submit file. */
final class IfBlocks {
    private static final Pattern LINE = Pattern.compile("(?is)(if|elif|else|endif)\\b\\s*(?!\\s*=)(.*)");
    private static final Pattern TEST =
            Pattern.compile("(?i)(!)?\\s*(?:defined\\b\\s*(\\S*)|(true|yes)|(false|no|)|(-?\\d+))");

    /** Where a block of branches stands. */
    private enum Block {
        NONE_TAKEN_YET,
        IN_THE_TAKEN_ONE,
        PAST_THE_TAKEN_ONE
    }

    private final Deque<Block> blocks = new ArrayDeque<>();

    /** Whether the settings at this point count. */
    boolean isActive() {
        return blocks.isEmpty() || blocks.getFirst() == Block.IN_THE_TAKEN_ONE;
    }

    /** Returns whether the line is a part of a condition. The test is asked only where its answer matters. */
    boolean read(String line, Place place, Predicate<String> test) {
        Matcher found = LINE.matcher(line);
        if (!found.matches()) {
            return false;
        }
        String word = found.group(1).toLowerCase(Locale.ROOT);
        if (!word.equals("if") && blocks.isEmpty()) {
            throw place.error("this " + word + " has no if");
        }
        boolean mayBeTaken = word.equals("if") ? isActive() : blocks.pop() == Block.NONE_TAKEN_YET;
        if (!word.equals("endif")) {
            blocks.push(
                    !mayBeTaken
                            ? Block.PAST_THE_TAKEN_ONE
                            : word.equals("else") || test.test(found.group(2))
                                    ? Block.IN_THE_TAKEN_ONE
                                    : Block.NONE_TAKEN_YET);
        }
        return true;
    }

    /** Of a test whose macros are expanded. None for one of HTCondor's version, or of anything else that only it knows. */
    static Optional<Boolean> value(String test, Predicate<String> isDefined) {
        Matcher found = TEST.matcher(test);
        if (!found.matches()) {
            return Optional.empty();
        }
        boolean holds = found.group(2) != null
                ? isDefined.test(found.group(2))
                : found.group(3) != null
                        || (found.group(5) != null && !found.group(5).matches("-?0+"));
        return Optional.of(holds == (found.group(1) == null));
    }
}
