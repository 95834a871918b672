package org.placewright.model.format;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.placewright.model.format.clusterfile.ClusterFile;
import org.placewright.model.format.csv.CsvReader;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.ImportMessages;
import org.placewright.model.format.io.NodeCountCheck;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.slurmrules.PolicyScript;
import org.placewright.model.format.terminal.SavedOutput;

/** Makes the files that a user names, and text that is pasted, into clean ones that each hold one format. */
public final class InputFiles {
    private static final Pattern TABLE_NAME = Pattern.compile("(?is).*\\.[ct]sv(\\.gz)?");

    private static final Pattern YAML_TOPOLOGY = Pattern.compile("(?m)^[ -]*+topology:");

    private InputFiles() {}

    /** What an import does not read is left out with a message, unless it is also wanted. */
    public static List<SourceFile> at(Path path, Predicate<SourceFile> alsoWanted, ImportMessages messages) {
        NodeCountCheck.run(path, NodeNames::finder);
        return parts(path, SourceFile.rawText(path), alsoWanted, messages);
    }

    public static List<SourceFile> of(SourceFile pasted, ImportMessages messages) {
        return parts(pasted.path(), pasted.text(), file -> false, messages);
    }

    /** Slurm's configuration is read a file at a time, so the parts of one file are put together again. */
    static List<SourceFile> joinedByFile(List<SourceFile> parts) {
        return parts.stream()
                .collect(Collectors.groupingBy(
                        part -> part.shows(YAML_TOPOLOGY) ? part : part.path(),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(SourceFile::joined)
                .toList();
    }

    private static List<SourceFile> parts(
            Path path, String raw, Predicate<SourceFile> alsoWanted, ImportMessages messages) {
        SourceFile whole = new SourceFile(path, raw);
        // The values of a cluster file and the cells of a table may quote anything, a terminal session too.
        if (ClusterFile.hasItsExtension(path)
                && isOf(FormatFamily.CLUSTER_FILE, whole)
                && !whole.shows(SavedOutput.PROMPT_LINE)) {
            return List.of(whole);
        }
        if (isOf(FormatFamily.RACKSDB, whole) && !whole.shows(SavedOutput.PROMPT_LINE)) {
            return List.of(whole);
        }
        // Its lines would be taken for the commands of a terminal session.
        if (PolicyScript.isOne(whole)) {
            return List.of(whole);
        }
        if ((TABLE_NAME.matcher(path.toString()).matches() || CsvReader.hasCellOfSeveralLines(whole))
                && isOf(FormatFamily.CSV, whole)) {
            return List.of(whole.withText(CsvReader.withoutLines(whole, SavedOutput.PROMPT_LINE)));
        }
        return new SavedOutput(part -> content(part, alsoWanted), messages).parts(path, raw);
    }

    private static boolean isOf(FormatFamily family, SourceFile file) {
        return Importer.familyOf(file).equals(Optional.of(family));
    }

    private static SavedOutput.Content content(SourceFile part, Predicate<SourceFile> alsoWanted) {
        return alsoWanted.test(part)
                ? SavedOutput.Content.KNOWN
                : Importer.familyOf(part)
                        .map(family ->
                                family == FormatFamily.CSV ? SavedOutput.Content.TABLE : SavedOutput.Content.KNOWN)
                        .orElse(SavedOutput.Content.UNKNOWN);
    }
}
