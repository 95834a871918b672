package org.placewright.model.format.terminal;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.placewright.model.format.io.SourceFile;

/**
 * Sorts the lines of a saved terminal session into commands, their output, and what the terminal, the shell or a pager added.
 * It takes a line at a time, since a log may be too large to hold. Every line of a clean file is output.
 */
public final class Transcript {
    private static final Pattern SCRIPT_HEADER = Pattern.compile("Script started on ");
    private static final Pattern COLUMNS = Pattern.compile(" COLUMNS=\"([1-9]\\d{1,3})\"");
    private static final Pattern SCRIPT_COMMAND = Pattern.compile("\\[COMMAND=\"(.*?)\" (?:TERM=|<not)");
    private static final Pattern PAGER_PROMPT =
            Pattern.compile("--More--(?:\\(\\d+%\\))?|:$|lines \\d+-\\d+[/\\d %]*$");
    private static final Pattern ADDED = Pattern.compile(
            "(?:Script (?:started|done)[ ,.].*|=~=~=.* PuTTY log .*|```\\w*|~~~|~|(?:lines \\S+ )?\\(END\\)|exit|logout|\\^[CD]"
                    + "|(?:Shared c|C)onnection to \\S+ closed.*|Last (?:failed )?login: .*|You have (?:new )?mail.*|\\[\\d+][+-] +Done .*"
                    + "|\\[sudo] password for .*|\\S+@\\S+ password:|\u250C\u2500.*|% {20,}+) *");
    private static final String ADDED_STARTS = "S=`~l(e^CLY[\u250C%";
    private static final Pattern DIAGNOSTIC = Pattern.compile(
            "(?:s(?:control|info|queue|acct|acctmgr|share)|pbsnodes|qstat|qmgr): \\S.*|slurm_load_\\w+ error: .*");
    private static final String MAIL_SIGNATURE = "-- ";
    private static final Pattern MORE = Pattern.compile("(?:^|\\| *)more\\b");

    /** Gets each line of the file once, except that one with both output and a prompt comes as two. */
    public interface Listener {
        /** The command is empty for a bare prompt. */
        void command(String command, int line);

        void output(String text, int line);

        /** A line that is neither a command nor output, or that was part of the one before. */
        void added(int line);

        /** A warning or an error that a program printed among its output. */
        void diagnostic(String text, int line);

        /** The latest command's output is not all there, or not in its order. */
        void damaged(String cause, int line);
    }

    private final Listener listener;
    private final Prompts prompts = new Prompts();
    private int columns;
    private boolean pagerWaits;
    private boolean pagedByMore;

    /** A command that ends in a backslash, or a line of output that more may have folded. */
    private final StringBuilder held = new StringBuilder();

    private boolean holdsCommand;
    private int heldLine;
    private int lastLine;

    public Transcript(Listener listener) {
        this.listener = listener;
    }

    /** Whether a text's carriage returns move the cursor, and so are no line ends. */
    static boolean isRecording(String text) {
        return text.indexOf('\n') >= 0
                && (Screen.isNeededFor(text) || SCRIPT_HEADER.matcher(text).lookingAt());
    }

    public void take(String raw, int number) {
        String line = raw;
        if (Screen.isNeededFor(raw) || raw.indexOf('\r') >= 0) {
            Screen screen = new Screen(raw, columns);
            line = screen.text();
            pagerWaits |= screen.pagerWaited();
            if (screen.scrolledBack()) {
                listener.damaged(
                        "a pager went back here, so the lines are out of order; save the output without a pager",
                        number);
            }
        }
        line = unquoted(SourceFile.clean(line));
        Matcher pager = line.startsWith("--M") || line.startsWith(":") || line.startsWith("lines ")
                ? PAGER_PROMPT.matcher(line)
                : null;
        if (pager != null && pager.lookingAt()) {
            pagerWaits = true;
            line = line.substring(pager.end());
            if (line.isBlank()) {
                added(number);
                return;
            }
        }
        sort(line, number);
    }

    /** After the last line. */
    public void finish() {
        release();
        requirePagerEnded(lastLine);
    }

    private void sort(String line, int number) {
        if (holdsCommand) {
            command(line.strip(), number);
            return;
        }
        Optional<Prompts.Found> prompt = prompts.in(line);
        if (line.equals(MAIL_SIGNATURE)) {
            release();
            command("", number);
        } else if (prompt.isPresent()) {
            if (!prompt.get().output().isBlank()) {
                output(prompt.get().output().replaceFirst("[%#] {8,}$", ""), number);
            }
            release();
            requirePagerEnded(number);
            command(prompt.get().command(), number);
        } else if (!line.isEmpty()
                && ADDED_STARTS.indexOf(line.charAt(0)) >= 0
                && ADDED.matcher(line).matches()) {
            pagerWaits &= !line.contains("(END)");
            added(number);
            if (SCRIPT_HEADER.matcher(line).lookingAt()) {
                COLUMNS.matcher(line).results().forEach(found -> columns = Integer.parseInt(found.group(1)));
                SCRIPT_COMMAND
                        .matcher(line)
                        .results()
                        .map(found -> found.group(1))
                        .filter(Prompts::runsAProgram)
                        .forEach(run -> command(run, number));
            }
        } else if (!line.isEmpty()
                && "spq".indexOf(line.charAt(0)) >= 0
                && DIAGNOSTIC.matcher(line).matches()) {
            release();
            listener.diagnostic(line, number);
        } else {
            output(line, number);
        }
    }

    private void command(String typed, int number) {
        holdsCommand = typed.endsWith("\\");
        hold(holdsCommand ? typed.substring(0, typed.length() - 1) : typed, number);
        if (!holdsCommand) {
            pagedByMore = MORE.matcher(held).find();
            listener.command(held.toString(), heldLine);
            passHeld();
        }
    }

    private void output(String line, int number) {
        pagerWaits = false;
        boolean mayBeFolded = pagedByMore && columns > 0 && line.length() == columns;
        if (heldLine == 0 && !mayBeFolded) {
            lastLine = number;
            listener.output(line, number);
            return;
        }
        hold(line, number);
        if (!mayBeFolded) {
            release();
        }
    }

    private void added(int number) {
        if (heldLine == 0) {
            listener.added(number);
        }
        lastLine = number;
    }

    private void hold(String text, int number) {
        held.append(text);
        heldLine = heldLine == 0 ? number : heldLine;
        lastLine = number;
    }

    private void release() {
        if (heldLine > 0 && !holdsCommand) {
            listener.output(held.toString(), heldLine);
            passHeld();
        }
    }

    private void passHeld() {
        IntStream.rangeClosed(heldLine + 1, lastLine).forEach(listener::added);
        held.setLength(0);
        heldLine = 0;
    }

    private void requirePagerEnded(int number) {
        if (pagerWaits) {
            listener.damaged(
                    "the pager was left before the end of the output; save the output without a pager", number);
        }
        pagerWaits = false;
    }

    /** Without the marks by which a mail quotes, and by which a shell asks for the rest of a command. */
    private static String unquoted(String line) {
        int at = 0;
        while (line.startsWith(">", at)) {
            at += line.startsWith("> ", at) ? 2 : 1;
        }
        return at == line.length() || line.startsWith("> ", at - 2) ? line.substring(at) : line;
    }
}
