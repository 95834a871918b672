package org.placewright.model.job;

import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** A search for jobs: words that must all match. {@code user:}, {@code account:}, {@code qos:}, {@code state:}, {@code queue:}, {@code node:} and {@code name:} narrow a word. */
public record JobFilter(String text, Predicate<JobFilter.Subject> test) {
    /** What a search may ask about a job. The store answers from its rows, and reads no more than is asked. */
    public interface Subject {
        boolean belongsTo(long id);

        String externalId();

        String name();

        String user();

        String queue();

        Request request();

        JobState state();

        String reason();

        String summary();

        boolean ranOnAny(Set<String> nodes);
    }

    private record Whole(Job job) implements Subject {
        @Override
        public boolean belongsTo(long id) {
            return job.belongsTo(id);
        }

        @Override
        public String externalId() {
            return job.externalId();
        }

        @Override
        public String name() {
            return job.request().name();
        }

        @Override
        public String user() {
            return job.request().user();
        }

        @Override
        public String queue() {
            return job.queue();
        }

        @Override
        public Request request() {
            return job.request();
        }

        @Override
        public JobState state() {
            return job.state();
        }

        @Override
        public String reason() {
            return job.reason();
        }

        @Override
        public String summary() {
            return job.request().summary();
        }

        @Override
        public boolean ranOnAny(Set<String> nodes) {
            return job.nodes().stream().anyMatch(nodes::contains);
        }
    }

    private enum Key {
        USER,
        ACCOUNT,
        QOS,
        STATE,
        QUEUE,
        NODE,
        NAME
    }

    public static JobFilter parse(String text) {
        return new JobFilter(
                text.strip(),
                Stream.of(text.strip().split("\\s+", -1))
                        .filter(word -> !word.isEmpty())
                        .map(JobFilter::word)
                        .reduce(job -> true, Predicate::and));
    }

    public boolean matches(Job job) {
        return test.test(subject(job));
    }

    public static Subject subject(Job job) {
        return new Whole(job);
    }

    private static Predicate<Subject> word(String word) {
        String[] parts = word.split(":", 2);
        Optional<Key> key = Stream.of(Key.values())
                .filter(known -> parts.length == 2 && Words.of(known).equalsIgnoreCase(parts[0]))
                .findFirst();
        if (key.isEmpty()) {
            return word.matches("\\d{1,18}") ? number(word) : anywhere(word);
        }
        String value = parts[1];
        return switch (key.get()) {
            case USER -> job -> job.user().equals(value);
            case QUEUE ->
                job -> job.queue().contains(value) && Words.list(job.queue()).contains(value);
            case ACCOUNT -> job -> job.request().account().equals(Optional.of(value));
            case QOS -> job -> job.request().qos().equals(Optional.of(value));
            case NAME -> job -> contains(job.name(), value);
            case STATE -> {
                Set<JobState> states = Words.list(value).stream()
                        .flatMap(state -> state.matches("(?i)waiting|pending")
                                ? Stream.of(JobState.values()).filter(JobState::isWaiting)
                                : Stream.of(Words.constant(JobState.class, state)))
                        .collect(Collectors.toSet());
                yield job -> states.contains(job.state());
            }
            case NODE -> {
                Set<String> nodes = new HashSet<>(HostList.expand(value));
                yield job -> job.ranOnAny(nodes);
            }
        };
    }

    private static Predicate<Subject> number(String digits) {
        long id = Long.parseLong(digits);
        Predicate<String> external =
                Pattern.compile(digits + "(\\D.*)?", Pattern.DOTALL).asMatchPredicate();
        return job -> job.belongsTo(id) || external.test(job.externalId());
    }

    private static Predicate<Subject> anywhere(String word) {
        Set<String> node = Set.of(word);
        return job -> contains(job.name(), word)
                || contains(job.user(), word)
                || contains(job.queue(), word)
                || contains(job.state().name(), word)
                || contains(job.reason(), word)
                || contains(job.summary(), word)
                || job.externalId().equals(word)
                || job.ranOnAny(node);
    }

    private static boolean contains(String field, String part) {
        return field.toLowerCase(Locale.ROOT).contains(part.toLowerCase(Locale.ROOT));
    }
}
