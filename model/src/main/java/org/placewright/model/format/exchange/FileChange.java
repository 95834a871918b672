package org.placewright.model.format.exchange;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.format.io.Authorship;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.Outputs;
import org.placewright.model.format.io.Signature;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Words;

/** How one file of an export compares with the one that is already in the folder. The diff is in unified form. */
public record FileChange(String name, FileChange.Kind kind, List<String> diff) {
    /** A diff costs the square of the lines that differ, and beyond this many nobody reads it. */
    private static final int MAX_CHANGED_LINES = 4_000;

    public enum Kind {
        NEW,
        UNCHANGED,
        CHANGED
    }

    public static List<FileChange> of(Export export, Path folder) {
        return export.files().entrySet().stream()
                .map(file -> of(file.getKey(), export.signed(file.getKey()), folder.resolve(file.getKey())))
                .toList();
    }

    /** Why the export would be refused unless it is forced, file by file. */
    public static List<String> objections(Export export, Path folder) {
        return Stream.concat(
                        export.files().keySet().stream()
                                .filter(name -> !Outputs.holds(
                                        folder.resolve(name),
                                        export.signed(name).getBytes(StandardCharsets.UTF_8)))
                                .map(folder::resolve)
                                .flatMap(file ->
                                        Authorship.of(file).objection().map(cause -> file + ": " + cause).stream()),
                        OtherTopologyFile.of(export, folder)
                                .flatMap(otherTopology ->
                                        otherTopology.objection().map(cause -> otherTopology.file() + ": " + cause))
                                .stream())
                .toList();
    }

    /** A warning of the files of an earlier export that this one does not replace, and that the scheduler might still read. */
    public static Optional<String> leftovers(Export export, Path folder) {
        List<String> names = Stream.of(
                        Objects.requireNonNullElse(folder.toFile().list(), new String[0]))
                .sorted()
                .filter(name ->
                        !export.files().containsKey(name) && !name.endsWith("~") && isOurs(folder.resolve(name)))
                .toList();
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of("the folder also holds files of an earlier export, which stay as they are: "
                        + Words.some(names, 8));
    }

    private static boolean isOurs(Path file) {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(512), StandardCharsets.UTF_8).contains(Signature.HEADING_END);
        } catch (IOException unreadable) {
            return false;
        }
    }

    private static FileChange of(String name, String text, Path file) {
        if (!Files.isRegularFile(file)) {
            return new FileChange(name, Kind.NEW, List.of());
        }
        List<String> before;
        try {
            before = SourceFile.read(file).lines();
        } catch (InputError unreadable) {
            return new FileChange(name, Kind.CHANGED, List.of(unreadable.reason()));
        }
        List<String> after = new SourceFile(file, text).lines();
        if (before.equals(after)) {
            return new FileChange(name, Kind.UNCHANGED, List.of());
        }
        long moved = differingLinePairs(before, after);
        return new FileChange(
                name,
                Kind.CHANGED,
                moved > MAX_CHANGED_LINES
                        ? List.of(file + ": about " + Words.number(moved) + " lines differ, too many to show")
                        : UnifiedDiffUtils.generateUnifiedDiff(
                                file.toString(), file + " (new)", before, DiffUtils.diff(before, after), 2));
    }

    /** Pairs of neighbouring lines that only one side has, so that a reordering counts too. */
    private static long differingLinePairs(List<String> before, List<String> after) {
        Map<List<String>, Integer> balance = new HashMap<>();
        IntStream.range(1, before.size()).forEach(i -> balance.merge(before.subList(i - 1, i + 1), 1, Integer::sum));
        IntStream.range(1, after.size()).forEach(i -> balance.merge(after.subList(i - 1, i + 1), -1, Integer::sum));
        return balance.values().stream().mapToLong(Math::abs).sum();
    }
}
