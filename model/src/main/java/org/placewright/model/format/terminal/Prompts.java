package org.placewright.model.format.terminal;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Recognises a shell's prompt. One of a usual form counts with any command. Any other short text that ends in a prompt's sign
 * counts if a scheduler's or a fabric's program follows it, and from then on with any command.
 */
final class Prompts {
    private static final int LONGEST = 200;
    private static final String SIGNS = "$#%>\u276F\u00BB\u03BB";
    private static final String PROGRAMS =
            "(?:env |sudo (?:-\\S+ )*|time |ssh (?:-\\S+ )*\\S+ ['\"]?|[A-Z_]+=(?:'[^']*'|\"[^\"]*\"|\\S*) +){0,8}(?:[\\w./-]*/)?"
                    + "(?:s(?:control|info|queue|acct|acctmgr|share|prio|diag|report)|pbsnodes|pbs_rstat|qstat|qmgr|qnodes|condor_[a-z_]+"
                    + "|ib(?:netdiscover|linkinfo(?:\\.pl)?|route)|dump_l?fts(?:\\.sh)?|opa(?:report|extract[a-z]+))(?: |$)";
    private static final String PROGRAM_STARTS = "escpqidot/ST";

    /** A table's first cell may hold a command, as a job's name does. */
    private static final Pattern ROW = Pattern.compile("[^|]*+(?<! )\\|(?! )[^|]*+\\|");

    private static final Pattern PROGRAM = Pattern.compile(PROGRAMS);
    private static final Pattern COMMAND = Pattern.compile(
            PROGRAMS + "|(?:sudo )?(?:z?cat|less|more|head|tail) +[^=]*$|export (?:SACCT|SLURM)_|(?:exit|logout)$");
    static final Pattern USUAL =
            Pattern.compile(" *+(?:\\([\\w .@/:-]{1,40}\\) ?|\\[?\\d\\d:\\d\\d(?::\\d\\d)?]? ?){0,2}(?:"
                    + "(?:\\[[^]=\\n]{1,120}] ?){1,3}[$#%>]"
                    + "|[\\w.\\\\-]++@[\\w.-]++(?:[: ][^$#%>=|;,\\n]{0,120})?[$#%>]"
                    + "|[\\w.-]++: ?[~/][^$#%>=|;,\\n]{0,120}[$#%>]"
                    + "|-?(?:ba|z|k|tc)?sh(?:-[\\d.]+)?[$#%]"
                    + "|(?:PS )?[A-Z]:\\\\[^>\\n]{0,120}>"
                    + "|\u279C +\\S+(?: git:\\(\\S*\\))?(?: \u2717)?"
                    + "|\u2514\u2500[$#]|[$\u276F])(?= |$|(?<=[$#>])[a-z])");
    private static final Pattern START = Pattern.compile("(\\P{L}*+\\p{L}*+).*");
    private static final Pattern UNUSUAL =
            Pattern.compile("(?:[^#;=|\"\\t][^=|\"]{0,120}?)?(?:[$%>\u276F\u00BB\u03BB]|(?<=.)#)(?= |$)");

    /** zsh shows a second prompt at the right margin. */
    private static final Pattern RIGHT_PROMPT = Pattern.compile("(?<! ) {3,}+[^-\\s]\\S*+(?: \\S++){0,3}$");

    /** A line with a prompt. Output that lacked its last line end stands before it. */
    record Found(String output, String command) {}

    private String latest = "";

    Optional<Found> in(String line) {
        if (line.isEmpty() || line.charAt(0) == '\t') {
            return Optional.empty();
        }
        if (hasSign(line)) {
            Matcher usual = USUAL.matcher(line);
            if (usual.lookingAt() && !line.contains("==(")) {
                return at(line, usual.end());
            }
            if (!latest.isEmpty() && (line + " ").startsWith(latest + " ")) {
                return at(line, latest.length());
            }
            Matcher unusual = UNUSUAL.matcher(line);
            if (unusual.lookingAt()
                    && (isLikeLatest(unusual.group())
                            || COMMAND.matcher(line.substring(unusual.end()).strip())
                                    .lookingAt())) {
                return at(line, unusual.end());
            }
        }
        int glued = latest.length() > "sh-5$".length() ? line.lastIndexOf(latest) : -1;
        if (glued > 0) {
            return Optional.of(new Found(line.substring(0, glued), command(line.substring(glued + latest.length()))));
        }
        // A command may have been copied without its prompt, or echoed by "set -x".
        String bare = line.startsWith("+ ") ? line.substring(2) : line;
        return !bare.isEmpty()
                        && PROGRAM_STARTS.indexOf(bare.charAt(0)) >= 0
                        && runsAProgram(bare)
                        && !ROW.matcher(bare).lookingAt()
                ? Optional.of(new Found("", bare.strip()))
                : Optional.empty();
    }

    /** Whether the command runs a program of a scheduler or a fabric. */
    static boolean runsAProgram(String command) {
        return PROGRAM.matcher(command).lookingAt();
    }

    /** A prompt may show the folder, the time or the command's number, but it starts and ends alike. */
    private boolean isLikeLatest(String prompt) {
        return latest.length() > 1
                && latest.endsWith(prompt.substring(prompt.length() - 1))
                && start(latest).equals(start(prompt));
    }

    private static String start(String prompt) {
        return START.matcher(prompt).replaceFirst("$1").replaceAll("\\d+", "0");
    }

    private Optional<Found> at(String line, int end) {
        latest = line.substring(0, end);
        return Optional.of(new Found("", command(line.substring(end))));
    }

    private static String command(String typed) {
        return RIGHT_PROMPT.matcher(typed.stripTrailing()).replaceFirst("").strip();
    }

    private static boolean hasSign(String line) {
        for (int at = 0; at < Math.min(line.length(), LONGEST); at++) {
            char c = line.charAt(at);
            if (c == '\u279C' || ((c <= '%' ? c > '"' : c == '>' || c > '~') && SIGNS.indexOf(c) >= 0)) {
                return true;
            }
        }
        return false;
    }
}
