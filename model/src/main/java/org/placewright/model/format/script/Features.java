package org.placewright.model.format.script;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * A Slurm constraint. {@code &} and {@code |} bind from left to right, and a comma is {@code &}.
 *
 * @param alternatives those of {@code [a|b]}, of which one must hold for all the job's nodes
 * @param counted those of {@code a*2}, which so many of its nodes must have
 */
public record Features(Selection everyNode, List<Selection> alternatives, List<Features.Counted> counted) {
    static final Features NONE = new Features(new Selection.All(), List.of(), List.of());

    record Counted(Selection features, int nodes) {}

    /** What each of a job's nodes must have at the least. */
    public static Selection ofEveryNode(String text) {
        Features all = parse(text, any -> {});
        return all.alternatives.isEmpty()
                ? all.everyNode
                : Selection.allOf(Stream.of(all.everyNode, Selection.anyOf(all.alternatives)));
    }

    static Features parse(String text, Consumer<String> warnings) {
        return text.isBlank() ? NONE : new Parser(text, warnings).parse();
    }

    private static final class Parser {
        private static final Pattern TOKEN = Pattern.compile("[\\[\\]()&|,*]|[^\\[\\]()&|,*\\s]+");

        private final String text;
        private final Consumer<String> warnings;
        private final Deque<String> tokens;
        private final List<Selection> alternatives = new ArrayList<>();
        private final List<Counted> counted = new ArrayList<>();
        private boolean hadBrackets;

        Parser(String text, Consumer<String> warnings) {
            this.text = text;
            this.warnings = warnings;
            tokens = TOKEN.matcher(text)
                    .results()
                    .map(token -> token.group().equals(",") ? "&" : token.group())
                    .collect(Collectors.toCollection(ArrayDeque::new));
        }

        Features parse() {
            Selection all = chain(0);
            if (!tokens.isEmpty()) {
                throw refusal("expected & or | before " + Words.quote(tokens.getFirst()));
            }
            return new Features(all, List.copyOf(alternatives), List.copyOf(counted));
        }

        private Selection chain(int depth) {
            // A run of one operator is joined at once. Each change of operator puts all that came before one level
            // deeper.
            List<Selection> run = new ArrayList<>(List.of(item(depth)));
            boolean runOfBoth = true;
            while (next().equals("&") || next().equals("|")) {
                boolean both = tokens.remove().equals("&");
                Selection right = item(depth);
                if (!both
                        && (right instanceof Selection.All
                                || (runOfBoth && run.stream().allMatch(Selection.All.class::isInstance)))) {
                    warnings.accept(
                            "has a count or brackets as an alternative, which is not modelled; both sides are required");
                    both = true;
                }
                if (both != runOfBoth) {
                    run = new ArrayList<>(List.of(joined(run, runOfBoth)));
                    runOfBoth = both;
                }
                run.add(right);
            }
            return joined(run, runOfBoth);
        }

        private Selection joined(List<Selection> run, boolean both) {
            Selection joined =
                    run.size() == 1 ? run.get(0) : both ? Selection.allOf(run.stream()) : Selection.anyOf(run);
            if (joined.depth() > Selection.MAX_CONSTRAINT_DEPTH) {
                throw refusal("it nests deeper than the limit of " + Selection.MAX_CONSTRAINT_DEPTH);
            }
            return joined;
        }

        /** A counted feature constrains only that many nodes. With counts in brackets, every node must have one of those features. */
        private Selection item(int depth) {
            if (depth == 0 && take("[")) {
                int before = counted.size();
                brackets();
                return counted.size() - before < 2
                        ? new Selection.All()
                        : Selection.anyOf(counted.stream()
                                .skip(before)
                                .map(Counted::features)
                                .toList());
            }
            Selection features = operand(depth);
            if (depth > 0 || !take("*")) {
                return features;
            }
            counted.add(new Counted(features, count()));
            return new Selection.All();
        }

        private void brackets() {
            if (hadBrackets) {
                throw refusal("Slurm allows one pair of brackets");
            }
            hadBrackets = true;
            int before = counted.size();
            Set<String> joints = new HashSet<>();
            String joint = "";
            do {
                joints.add(joint);
                Selection features = operand(0);
                if (take("*")) {
                    counted.add(new Counted(features, count()));
                } else {
                    alternatives.add(features);
                }
                joint = next();
            } while (take("&") || take("|"));
            if (!take("]")) {
                throw refusal("expected ']'");
            }
            if (joints.contains("&")
                    ? joints.contains("|") || !alternatives.isEmpty()
                    : joints.contains("|") && counted.size() > before) {
                throw refusal("brackets hold either alternatives, as [a|b], or counts, as [a*2&b*4]");
            }
        }

        private Selection operand(int depth) {
            if (depth > Selection.MAX_CONSTRAINT_DEPTH) {
                throw refusal("it nests deeper than the limit of " + Selection.MAX_CONSTRAINT_DEPTH);
            }
            if (take("(")) {
                Selection inner = chain(depth + 1);
                if (!take(")")) {
                    throw refusal("expected ')'");
                }
                return inner;
            }
            if (next().matches("|[\\[\\])&|*]")) {
                throw refusal(
                        "expected a feature" + (tokens.isEmpty() ? " at the end" : ", not " + Words.quote(next())));
            }
            return new Selection.Named(Selection.Space.TAG, tokens.remove());
        }

        private int count() {
            return Words.integer(tokens.isEmpty() ? "" : tokens.remove(), 1, HostList.MAX_NAMES);
        }

        private String next() {
            return tokens.isEmpty() ? "" : tokens.getFirst();
        }

        private boolean take(String token) {
            return next().equals(token) && tokens.remove().equals(token);
        }

        private Refusal refusal(String cause) {
            return new Refusal("bad constraint " + Words.quote(text) + ": " + cause);
        }
    }
}
