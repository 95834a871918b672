package org.placewright.model.scheduler.pbs;

import java.util.List;
import java.util.Optional;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * The value of {@code -l place}.
 *
 * @param group the resource whose value all its vnodes must share, or an empty text
 */
public record PlaceSpec(Arrangement arrangement, Use use, String group) {
    public static final PlaceSpec FREE = new PlaceSpec(Arrangement.FREE, Use.UNSTATED, "");

    private static final String GROUP = "group=";

    public enum Arrangement {
        FREE,
        /** All chunks on one host. */
        PACK,
        /** At most one chunk on a host. */
        SCATTER,
        /** At most one chunk on a vnode. */
        VSCATTER
    }

    public enum Use {
        UNSTATED,
        SHARED,
        EXCL,
        EXCLHOST
    }

    public static PlaceSpec parse(String text) {
        List<String> words = List.of(text.split(":", -1));
        for (String word : words) {
            if (!word.matches("free|pack|scatter|vscatter|excl|exclhost|shared|group=[\\w-]+")) {
                throw new Refusal(Words.quote(word)
                        + " is not free, pack, scatter, vscatter, excl, exclhost, shared or group=NAME");
            }
        }
        return new PlaceSpec(
                only(words, "free|pack|v?scatter")
                        .map(word -> Words.constant(Arrangement.class, word))
                        .orElse(Arrangement.FREE),
                only(words, "excl.*|shared")
                        .map(word -> Words.constant(Use.class, word))
                        .orElse(Use.UNSTATED),
                only(words, GROUP + ".*")
                        .map(word -> word.substring(GROUP.length()))
                        .orElse(""));
    }

    private static Optional<String> only(List<String> words, String kind) {
        List<String> found = words.stream().filter(word -> word.matches(kind)).toList();
        if (found.size() > 1) {
            throw new Refusal("it takes one arrangement, one kind of sharing and one group at most");
        }
        return found.stream().findFirst();
    }

    public boolean isExclusive() {
        return use == Use.EXCL || use == Use.EXCLHOST;
    }

    /** Whether no two chunks may lie on one vnode. */
    public boolean scatters() {
        return arrangement == Arrangement.SCATTER || arrangement == Arrangement.VSCATTER;
    }

    public PlaceSpec with(Arrangement value) {
        return new PlaceSpec(value, use, group);
    }

    public PlaceSpec with(Use value) {
        return new PlaceSpec(arrangement, value, group);
    }

    public PlaceSpec inGroup(String value) {
        return new PlaceSpec(arrangement, use, value);
    }

    @Override
    public String toString() {
        return Words.of(arrangement)
                + (use == Use.UNSTATED ? "" : ":" + Words.of(use))
                + (group.isEmpty() ? "" : ":" + GROUP + group);
    }
}
