package org.placewright.model.format.slurmrules;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Words;

/** The tables of {@code sacctmgr -P} and {@code sshare -P}, with any of their columns in any order. A file may hold several. */
final class AccountingTables {
    private static final Pattern RULER = Pattern.compile("\\s*-{3,}( -{3,})+\\s*");
    private static final Set<String> OF_SHARES =
            Set.of("rawusage", "normusage", "normshares", "effectvusage", "levelfs", "grptresraw");

    /** sacct and sprio share some of the names. */
    private static final Set<String> OF_JOBS =
            Set.of("jobid", "jobidraw", "jobname", "state", "submit", "start", "end", "elapsed", "nodelist");

    private static final int HEADING_WITHIN = 200;

    private enum Kind {
        QOS,
        ASSOCIATIONS,
        SHARES
    }

    private AccountingTables() {}

    static Optional<String> recognise(SourceFile file) {
        List<String> head = file.text().lines().limit(HEADING_WITHIN).toList();
        return IntStream.range(0, head.size())
                .mapToObj(at -> isAligned(head, at) ? alignedKind(head.get(at)) : kindOf(cells(head.get(at))))
                .flatMap(Optional::stream)
                .findFirst()
                .map(kind -> switch (kind) {
                    case QOS -> "Slurm's QOS";
                    case ASSOCIATIONS -> "Slurm's associations";
                    case SHARES -> "Slurm's fair-share usage";
                });
    }

    static void read(SourceFile file, Listings listings) {
        List<String> lines = file.lines();
        int at = 0;
        while (at < lines.size()) {
            if (isAligned(lines, at) && alignedKind(lines.get(at)).isPresent()) {
                throw file.place(at + 1)
                        .error("in this layout Slurm cuts long values short; run the command again with -P");
            }
            Optional<Kind> kind = kindOf(cells(lines.get(at)));
            at = kind.isPresent() ? readTable(file, lines, at, kind.get(), listings) : at + 1;
        }
    }

    /** Returns the line after the table. */
    private static int readTable(SourceFile file, List<String> lines, int heading, Kind kind, Listings listings) {
        List<String> titles = cells(lines.get(heading));
        List<String> columns = titles.stream()
                // sshare's FairShare is the factor that follows from the shares and the usage.
                .map(title -> kind == Kind.SHARES && title.strip().equalsIgnoreCase("FairShare")
                        ? "fairsharefactor"
                        : Row.column(title.strip()))
                .toList();
        List<Row> rows = new ArrayList<>();
        int at = heading + 1;
        for (;
                at < lines.size()
                        && (lines.get(at).isBlank()
                                || (lines.get(at).contains("|") && !isHeading(lines.get(at), titles)));
                at++) {
            List<String> cells = cells(lines.get(at));
            if (lines.get(at).isBlank() || lines.get(at).matches("[^|]*[$#>] (sudo )?(sacctmgr|sshare|scontrol) .*")) {
                continue;
            }
            if (cells.size() != columns.size()) {
                throw file.place(at + 1)
                        .error("this line has " + Words.count(cells.size(), "value") + ", but its heading has "
                                + Words.number(columns.size())
                                + (cells.size() < columns.size() ? "; the output seems to be cut short" : ""));
            }
            Map<String, String> byColumn = new HashMap<>();
            for (int column = 0; column < cells.size(); column++) {
                byColumn.put(columns.get(column), cells.get(column));
            }
            rows.add(new Row(file.place(at + 1), byColumn));
        }
        Place place = file.place(heading + 1);
        if (kind == Kind.QOS) {
            listings.addQos(place, rows, Listings.QOS.covered(columns));
        } else if (!columns.contains("account") && !columns.contains("defaultaccount")) {
            throw place.error("without the Account column it is not known which association a line is about");
        } else {
            List<Row> placed = columns.contains("parent") ? rows : withParents(rows);
            // Without -a, sshare leaves the other users out.
            listings.addAccounts(
                    placed,
                    kind == Kind.SHARES || !columns.contains("partition")
                            ? Listings.Extent.SOME
                            : Listings.Extent.UNKNOWN,
                    Listings.ASSOCIATIONS.covered(columns));
        }
        return at;
    }

    /** sshare, and sacctmgr with {@code tree}, indent an account further than its parent. */
    private static List<Row> withParents(List<Row> rows) {
        Deque<Row> above = new ArrayDeque<>();
        for (Row row : rows) {
            if (row.text("user").isEmpty()) {
                while (!above.isEmpty() && indent(above.element()) >= indent(row)) {
                    above.pop();
                }
                if (!above.isEmpty() && !above.element().text("account").equals(row.text("account"))) {
                    row.cells().put("parent", above.element().text("account"));
                }
                above.push(row);
            }
        }
        return rows;
    }

    private static int indent(Row row) {
        String account = row.cells().getOrDefault("account", "");
        return account.length() - account.stripLeading().length();
    }

    /** With {@code -p} every line has one bar more, which gives a last column without a name or a value. */
    private static List<String> cells(String line) {
        return List.of(line.split("\\|", -1));
    }

    private static boolean isHeading(String line, List<String> current) {
        List<String> cells = cells(line);
        return cells.equals(current)
                || (Character.isUpperCase(line.stripLeading().charAt(0))
                        && kindOf(cells).isPresent());
    }

    private static boolean isAligned(List<String> lines, int at) {
        return at + 1 < lines.size()
                && lines.get(at + 1).length() < 4_000
                && lines.get(at + 1).contains("--- ---")
                && RULER.matcher(lines.get(at + 1)).matches();
    }

    private static Optional<Kind> alignedKind(String line) {
        return kindOf(List.of(line.replaceAll("\\b(Def|Par) ", "$1").strip().split("\\s+", -1)));
    }

    /** A later version's table may have a few columns that are not known. */
    private static Optional<Kind> kindOf(List<String> titles) {
        if (titles.size() < 2) {
            return Optional.empty();
        }
        List<String> columns = titles.stream()
                .map(String::strip)
                .filter(title -> !title.isEmpty())
                .map(Row::column)
                .toList();
        boolean isQos = columns.contains("name");
        Columns known = isQos ? Listings.QOS : Listings.ASSOCIATIONS;
        boolean isShares = columns.stream().anyMatch(OF_SHARES::contains)
                || titles.stream().anyMatch(title -> title.strip().equals("RawShares"));
        boolean saysSomething = isShares
                || columns.stream().anyMatch(known::isRule)
                || (columns.contains("user") && (columns.contains("account") || columns.contains("defaultaccount")));
        if (!saysSomething
                || !(isQos || columns.contains("account") || columns.contains("user"))
                || columns.stream().anyMatch(OF_JOBS::contains)
                || 4 * columns.stream().filter(known::isKnown).count() < 3L * columns.size()) {
            return Optional.empty();
        }
        return Optional.of(isQos ? Kind.QOS : isShares ? Kind.SHARES : Kind.ASSOCIATIONS);
    }
}
