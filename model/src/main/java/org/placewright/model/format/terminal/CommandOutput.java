package org.placewright.model.format.terminal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Words;

/**
 * What stands between two prompts of a saved session, or all of a file that has none.
 *
 * @param command empty if none was echoed
 * @param isComplete whether a prompt follows
 * @param damage why the text cannot be trusted
 */
record CommandOutput(
        String command, SourceFile text, boolean isComplete, Optional<InputError> damage, List<String> diagnostics) {
    private static final Pattern IN_A_RECORD = Pattern.compile("\\s*+[\\w.-]++ = |\\t");

    /** Of a file's text, with any line ends and control sequences. */
    static List<CommandOutput> all(Path path, String raw) {
        Collector collector = new Collector(path, Transcript.isRecording(raw) ? raw : SourceFile.normalised(raw));
        return collector.collect();
    }

    private static final class Collector implements Transcript.Listener {
        private final Path path;
        private final String source;
        private final List<CommandOutput> outputs = new ArrayList<>();
        private String command = "";
        private Optional<InputError> damage = Optional.empty();
        private List<String> diagnostics = new ArrayList<>();
        private int firstLine;

        /** The line that the transcript is taking, and where it starts. */
        private String current = "";

        private int offset;

        /** While the text so far is as it stands in the source, only its bounds are kept, since it may be large. */
        private @Nullable StringBuilder changed;

        private int from;
        private int to;

        /** Lines that were taken out. Blank ones stand in for them, once that no longer splits a record. */
        private int owed;

        private Collector(Path path, String source) {
            this.path = path;
            this.source = source;
        }

        private List<CommandOutput> collect() {
            Transcript transcript = new Transcript(this);
            for (int number = 1; offset < source.length(); number++) {
                int end = source.indexOf('\n', offset);
                current = source.substring(offset, end < 0 ? source.length() : end);
                transcript.take(current, number);
                offset += current.length() + 1;
            }
            transcript.finish();
            close(false);
            return outputs;
        }

        @Override
        public void command(String typed, int line) {
            close(true);
            command = typed;
        }

        @Override
        public void output(String text, int line) {
            if (firstLine == 0) {
                firstLine = line;
                from = Math.min(offset, source.length());
                to = from;
            }
            if (changed == null && to == offset && text.equals(current)) {
                to = Math.min(source.length(), offset + text.length() + 1);
                return;
            }
            StringBuilder all = changed == null ? new StringBuilder().append(source, from, to) : changed;
            changed = all;
            if (owed > 0 && !IN_A_RECORD.matcher(text).lookingAt()) {
                all.append("\n".repeat(owed));
                owed = 0;
            }
            all.append(text).append(offset + current.length() == source.length() ? "" : "\n");
        }

        @Override
        public void added(int line) {
            owed += firstLine == 0 ? 0 : 1;
        }

        @Override
        public void diagnostic(String text, int line) {
            diagnostics.add(new Place(path.toString(), line) + ": the program said " + Words.quote(text));
            added(line);
        }

        @Override
        public void damaged(String cause, int line) {
            damage = damage.or(() -> Optional.of(new Place(path.toString(), line).error(cause)));
        }

        private void close(boolean atPrompt) {
            if (firstLine > 0 || !diagnostics.isEmpty()) {
                String text = firstLine == 0 ? "" : changed == null ? source.substring(from, to) : changed.toString();
                outputs.add(new CommandOutput(
                        command,
                        new SourceFile(
                                path,
                                atPrompt && !text.endsWith("\n") ? text + "\n" : text,
                                Math.max(0, firstLine - 1)),
                        atPrompt,
                        damage,
                        diagnostics));
            }
            damage = Optional.empty();
            diagnostics = new ArrayList<>();
            changed = null;
            firstLine = 0;
            owed = 0;
        }
    }
}
