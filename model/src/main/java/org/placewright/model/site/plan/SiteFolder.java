package org.placewright.model.site.plan;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.plan.FileEdit;
import org.placewright.model.format.plan.Folder;
import org.placewright.model.site.Shell;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** A folder of the site, read and written by its own shell with the user's rights. What has been read is remembered. */
public final class SiteFolder implements Folder {
    private static final int MOST_BYTES = 32 << 20;

    private static final String ENTER = """
            unset CDPATH
            cd -- "$1" 2>/dev/null || { echo "there is no such folder, or it cannot be entered" >&2; exit 1; }
            shift
            """;

    /** Follows a link, so that the link stays. A file's new and expected contents are staged beside it. */
    private static final String LOCATE = ENTER + """
            locate() {
                file=./$1
                [ ! -h "$file" ] || file=$(readlink -f "$file") || exit 1
                new=${file%/*}/.${file##*/}.placewright-new
                old=${file%/*}/.${file##*/}.placewright-old
            }
            """;

    private static final String LIST = ENTER + """
            [ -r . ] || { echo "the folder cannot be listed" >&2; exit 1; }
            for name in *; do [ ! -f "$name" ] || printf '%s\\n' "$name"; done
            """;

    private static final String READ = ENTER + """
            [ -f "$1" ] || exit 0
            [ -r "$1" ] || { echo "permission denied" >&2; exit 1; }
            [ "$(wc -c <"$1")" -le "$2" ] || { echo "the file is too large for a configuration" >&2; exit 1; }
            echo :
            base64 <"$1"
            """;

    private static final String UNWRITABLE = LOCATE + """
            for name; do
                locate "$name"
                { [ -w "${file%/*}/" ] && { [ ! -e "$file" ] || [ -w "$file" ]; }; } || printf '%s\\n' "$name"
            done
            """;

    private static final String TARGETS = ENTER + """
            here=$(pwd -P)
            for name; do
              file=$(readlink -f "./$name") || file=$name
              printf '%s\\n' "${file#"$here"/}"
            done
            """;

    private static final String CLEAN = LOCATE + """
            for name; do locate "$name"; rm -f "$new" "$old" || exit 1; done
            """;

    private static final String STAGE_OLD = LOCATE + """
            locate "$1"; umask 077; cat >"$old"
            """;

    /** The copy brings the owner, the mode and any access list. A new file gets those of another in the folder. */
    private static final String STAGE_NEW = LOCATE + """
            locate "$2"; model=$file
            locate "$1"; [ ! -e "$file" ] || model=$file
            cp -a "$model" "$new" && cat >"$new" && [ "$(wc -c <"$new")" -eq "$3" ] && { sync "$new" 2>/dev/null || sync; }
            """;

    /** Each name has + before it, or - if its file is to go. A rename would break hard links, or change an owner that the user may not give away, so such a file is rewritten in place. */
    private static final String COMMIT = LOCATE + """
            trap '' HUP INT TERM PIPE
            owner() { ls -ldn "$1" | awk '{print $1, $2, $3, $4}'; }
            for name; do
                locate "${name#?}"
                if [ -e "$old" ]; then cmp -s "$old" "$file"; else [ ! -e "$file" ]; fi ||
                    { echo "${name#?} has changed since it was read" >&2; exit 1; }
            done
            for name; do
                locate "${name#?}"
                if [ "${name#-}" != "$name" ]; then rm -f "$file"
                elif [ ! -e "$file" ] || [ "$(owner "$file")" = "$(owner "$new")" ]; then mv -f "$new" "$file"
                else cat <"$new" >"$file"
                fi || exit 1
                rm -f "$new" "$old"
                sync "$file" "${file%/*}/" 2>/dev/null
            done
            exit 0
            """;

    private final Shell shell;
    private final String path;
    private final Map<String, Optional<String>> contents = new HashMap<>();
    private @Nullable List<String> names;

    /** On another host, a relative path starts at the user's home. */
    public SiteFolder(Shell shell, String path) {
        if (path.isBlank() || path.chars().anyMatch(Character::isISOControl)) {
            throw new Refusal(Words.quote(path) + " is not the name of a folder");
        }
        this.shell = shell;
        this.path = shell.connection().host().isEmpty()
                ? Path.of(path).toAbsolutePath().toString()
                : path.replaceFirst("^~/", "./");
    }

    @Override
    public String path() {
        return path;
    }

    public String label() {
        return (shell.connection().host().isEmpty() ? "" : shell.connection().host() + ":") + path;
    }

    /** The same folder, with nothing remembered. */
    SiteFolder again() {
        return new SiteFolder(shell, path);
    }

    @Override
    public List<String> names() {
        if (names == null) {
            names = ask(label(), step(LIST, List.of(), "")).lines().sorted().toList();
        }
        return names;
    }

    @Override
    public Optional<String> read(String name) {
        if (!name.contains("/") && !names().contains(name)) {
            return Optional.empty();
        }
        return contents.computeIfAbsent(
                name,
                any -> Optional.of(ask(name, step(READ, List.of(name, Integer.toString(MOST_BYTES)), "")))
                        .filter(answer -> answer.startsWith(":"))
                        .map(answer -> new String(
                                Base64.getMimeDecoder().decode(answer.substring(1)), StandardCharsets.ISO_8859_1)));
    }

    /** Those of the files that the user may not replace. */
    List<String> unwritable(List<FileEdit> edits) {
        return edits.isEmpty()
                ? List.of()
                : ask(label(), step(UNWRITABLE, namesOf(edits), "")).lines().toList();
    }

    /** For each file that is reached through a link, its real path: within the folder, or else an absolute one. */
    Map<String, String> targets(List<FileEdit> edits) {
        List<String> files = namesOf(edits);
        List<String> real = edits.isEmpty()
                ? List.of()
                : ask(label(), step(TARGETS, files, "")).lines().toList();
        return IntStream.range(0, Math.min(files.size(), real.size()))
                .filter(at -> !files.get(at).equals(real.get(at)))
                .boxed()
                .collect(Collectors.toMap(files::get, real::get));
    }

    /** Stages every file, and replaces them only if each is still as its edit expects. */
    void write(List<FileEdit> edits) {
        Shell.Step clean = step(CLEAN, namesOf(edits), "");
        String model = Stream.concat(Stream.of("slurm.conf").filter(names()::contains), names().stream())
                .findFirst()
                .orElse("");
        List<Shell.Step> steps = new ArrayList<>(List.of(clean));
        for (FileEdit edit : edits) {
            edit.before().ifPresent(bytes -> steps.add(step(STAGE_OLD, List.of(edit.name()), bytes)));
            edit.after()
                    .ifPresent(bytes -> steps.add(
                            step(STAGE_NEW, List.of(edit.name(), model, Integer.toString(bytes.length())), bytes)));
        }
        steps.add(step(
                COMMIT,
                edits.stream()
                        .map(edit -> (edit.after().isPresent() ? "+" : "-") + edit.name())
                        .toList(),
                ""));
        try {
            shell.run(steps);
        } catch (Refusal failed) {
            try {
                shell.run(List.of(clean));
            } catch (Refusal unreachable) {
                failed.addSuppressed(unreachable);
            }
            throw new Refusal(failed.reason().replaceFirst("^sh failed", "the files were not written"), failed);
        }
    }

    /** A line for the shell, run in the folder. */
    List<String> inside(String command) {
        return List.of("sh", "-c", ENTER + "eval \"$1\"", "sh", path, command);
    }

    private static List<String> namesOf(List<FileEdit> edits) {
        return edits.stream().map(FileEdit::name).toList();
    }

    private Shell.Step step(String script, List<String> arguments, String input) {
        return new Shell.Step(
                Stream.concat(Stream.of("sh", "-c", script, "sh", path), arguments.stream())
                        .toList(),
                input,
                false);
    }

    private String ask(String subject, Shell.Step step) {
        Shell.Answer answer =
                shell.attempt(List.of(new Shell.Step(step.words(), "", true))).get(0);
        if (!answer.succeeded()) {
            throw new Place(subject, 0).error(answer.err().strip());
        }
        return answer.out();
    }
}
