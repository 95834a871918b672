package org.placewright.model.format.io;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.placewright.model.text.Names;

/**
 * The one way in which results reach files that the user names. It replaces only what Placewright wrote, unless it is forced.
 *
 * @param remedy how the user can force it, as the end of a message
 * @param inputs the files that the work reads
 * @param notes is told of each copy that is kept
 */
public record Outputs(boolean force, String remedy, List<Path> inputs, Consumer<String> notes) {
    public static final Outputs UNFORCED = new Outputs(false, "choose another name", List.of(), note -> {});

    /** Refuses what {@link #write} may refuse, so that a caller can fail before long work. */
    public void check(Path file) {
        if (!force) {
            objection(file).ifPresent(cause -> {
                throw refusal(file, cause);
            });
        }
    }

    /** For a cluster file or a workspace, which holds the user's work whoever wrote it. */
    public void checkAbsent(Path file) {
        if (!force && Files.exists(file)) {
            throw refusal(file, "the file exists");
        }
    }

    public InputError refusal(Path file, String cause) {
        return new Place(file.toString(), 0).error(cause + "; " + remedy);
    }

    /** Signs the texts, and writes all of them or none. */
    public void write(List<Map.Entry<Path, String>> files) {
        write(files, Set.of());
    }

    /** Some of the files, if they are new, can be read only by their owner. */
    public void write(List<Map.Entry<Path, String>> files, Set<Path> forOwnerAlone) {
        Map<Path, String> signed = new LinkedHashMap<>();
        for (Map.Entry<Path, String> file : files) {
            if (signed.keySet().stream().anyMatch(other -> isSame(other, file.getKey()))) {
                throw new Place(file.getKey().toString(), 0).error("two results cannot go to one file");
            }
            signed.put(
                    file.getKey(), Signature.sign(String.valueOf(file.getKey().getFileName()), file.getValue()));
        }
        Map<Path, byte[]> changed = new LinkedHashMap<>();
        signed.forEach((file, text) -> changed.put(file, text.getBytes(StandardCharsets.UTF_8)));
        changed.entrySet().removeIf(file -> holds(file.getKey(), file.getValue()));
        changed.keySet().forEach(this::check);
        changed.keySet().forEach(this::keepCopy);
        SafeFiles.writeAll(changed, forOwnerAlone);
        signed.forEach((file, text) -> {
            if (Signature.isIntact(text).isEmpty() && !StagedFile.isStream(file)) {
                WrittenTables.remember(file, text);
            }
        });
    }

    /** Writes a file that is never replaced unasked, whoever wrote it. */
    public void create(Path file, byte[] bytes) {
        checkAbsent(file);
        keepCopy(file);
        SafeFiles.write(file, bytes);
    }

    /** As {@link #create}, for a file that only its owner may read. */
    public void createPrivately(Path file, byte[] bytes) {
        checkAbsent(file);
        keepCopy(file);
        SafeFiles.writePrivately(file, bytes);
    }

    /** A free name for the copy of a workspace, under which it opens as one. */
    public static Path workspaceCopy(Path file) {
        return file.resolveSibling(Names.unused(
                        file.getFileName() + ".bak",
                        name -> Files.exists(file.resolveSibling(name + ".db"), LinkOption.NOFOLLOW_LINKS))
                + ".db");
    }

    /** A free name for the copy of any other file. HTCondor reads every file in its folder but those that end like this. */
    public static Path backupOf(Path file) {
        return Path.of(Names.unused(
                        file.toString(), name -> Files.exists(Path.of(name + "~"), LinkOption.NOFOLLOW_LINKS))
                + "~");
    }

    public void tellOfCopy(Path file, Path copy) {
        notes.accept("the former " + file + " is kept as " + copy);
    }

    /** Copies a workspace as it is, with the journal of a write that was cut off. */
    public void keepWorkspace(Path file) {
        Path copy = workspaceCopy(file);
        try {
            Path real = file.toRealPath();
            copyPrivately(real, copy);
            if (Files.exists(Path.of(real + "-journal"))) {
                Files.move(Path.of(real + "-journal"), Path.of(copy + "-journal"));
            }
        } catch (IOException e) {
            throw InputError.of(copy, e);
        }
        tellOfCopy(file, copy);
    }

    private static void copyPrivately(Path file, Path copy) throws IOException {
        try (FileChannel channel = FileChannel.open(PrivateFiles.create(copy), StandardOpenOption.WRITE)) {
            Files.copy(file, Channels.newOutputStream(channel));
            channel.force(true);
        }
    }

    private Optional<String> objection(Path file) {
        return Files.exists(file) && inputs.stream().anyMatch(input -> isSame(input, file))
                ? Optional.of("the file is also an input")
                : Authorship.of(file).objection();
    }

    private void keepCopy(Path file) {
        Authorship author = Authorship.of(file);
        if (author == Authorship.WORKSPACE) {
            keepWorkspace(file);
        } else if (author == Authorship.UNVERIFIED && !force) {
            Path copy = backupOf(file);
            try {
                Files.copy(file, copy, StandardCopyOption.COPY_ATTRIBUTES);
            } catch (IOException e) {
                throw InputError.of(copy, e);
            }
            tellOfCopy(file, copy);
        }
    }

    public static boolean holds(Path file, byte[] bytes) {
        try {
            return Files.isRegularFile(file)
                    && !StagedFile.isStream(file)
                    && Files.size(file) == bytes.length
                    && Arrays.equals(Files.readAllBytes(file), bytes);
        } catch (IOException unreadable) {
            return false;
        }
    }

    public static boolean isSame(Path one, Path other) {
        try {
            return !StagedFile.isStream(one) && Files.isSameFile(one, other);
        } catch (IOException absent) {
            return one.toAbsolutePath()
                    .normalize()
                    .equals(other.toAbsolutePath().normalize());
        }
    }
}
