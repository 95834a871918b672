package org.placewright.model.job;

import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.HostList;
import org.placewright.model.cluster.Words;

/** A search for jobs: words that must all match. {@code user:}, {@code state:}, {@code queue:}, {@code node:} and {@code name:} narrow a word. */
public record JobFilter(String text, Predicate<Job> test) {
    private enum Key {
        USER,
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

    private static Predicate<Job> word(String word) {
        String[] parts = word.split(":", 2);
        Optional<Key> key = Stream.of(Key.values())
                .filter(known -> parts.length == 2 && Words.of(known).equalsIgnoreCase(parts[0]))
                .findFirst();
        if (key.isEmpty()) {
            return word.matches("\\d{1,18}")
                    ? job -> job.belongsTo(Long.parseLong(word))
                            || job.externalId().split("\\D", -1)[0].equals(word)
                    : job -> job.externalId().equals(word)
                            || job.nodes().contains(word)
                            || Stream.of(
                                            job.request().name(),
                                            job.request().user(),
                                            job.queue(),
                                            Words.of(job.state()),
                                            job.reason(),
                                            job.request().summary())
                                    .anyMatch(field -> contains(field, word));
        }
        String value = parts[1];
        return switch (key.get()) {
            case USER -> job -> job.request().user().equals(value);
            case QUEUE -> job -> Words.list(job.queue()).contains(value);
            case NAME -> job -> contains(job.request().name(), value);
            case STATE -> {
                Set<JobState> states = Words.list(value).stream()
                        .map(state -> Words.constant(JobState.class, state))
                        .collect(Collectors.toSet());
                yield job -> states.contains(job.state());
            }
            case NODE -> {
                Set<String> nodes = new HashSet<>(HostList.expand(value));
                yield job -> job.nodes().stream().anyMatch(nodes::contains);
            }
        };
    }

    private static boolean contains(String field, String part) {
        return field.toLowerCase(Locale.ROOT).contains(part.toLowerCase(Locale.ROOT));
    }
}
