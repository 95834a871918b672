package org.placewright.model.site.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.model.format.plan.FileEdit;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Scheduler;
import org.placewright.model.site.Shell;

class SiteFolderTest {
    @TempDir
    Path home;

    private Path path;
    private SiteFolder folder;

    @BeforeEach
    void makeIt() throws IOException {
        path = Files.createDirectories(home.resolve("it's $(here)"));
        folder = new SiteFolder(
                new Shell(Connection.of(Scheduler.SLURM, "", "", ""), Shell.DEFAULT_TIMEOUT, false), path.toString());
    }

    private static FileEdit edit(String name, String before, String after) {
        return new FileEdit(name, Optional.of(before), Optional.of(after));
    }

    @Test
    void everyByteArrivesAndLinksAndModesStay() throws IOException {
        String bytes = IntStream.range(0, 256)
                .mapToObj(Character::toString)
                .collect(Collectors.joining())
                .repeat(1000);
        Path target = Files.writeString(home.resolve("target"), "a");
        Files.createSymbolicLink(path.resolve("slurm.conf"), target);
        Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rw-r-----"));
        Path twin = Files.createLink(home.resolve("twin"), Files.writeString(path.resolve("-b c.conf"), "b"));
        List<FileEdit> edits = List.of(
                edit("slurm.conf", "a", bytes),
                edit("-b c.conf", "b", ""),
                new FileEdit("new.conf", Optional.empty(), Optional.of("n")));

        folder.write(edits);
        assertThat(folder.again().read("slurm.conf")).hasValue(bytes);
        assertThat(path.resolve("slurm.conf")).isSymbolicLink();
        assertThat(twin).isEmptyFile();
        assertThat(List.of(target, path.resolve("new.conf")))
                .allSatisfy(file -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                        .isEqualTo("rw-r-----"));

        folder.again().write(edits.stream().map(FileEdit::reversed).toList());
        assertThat(target).hasContent("a");
        assertThat(twin).hasContent("b");
        assertThat(path.toFile().list()).containsExactlyInAnyOrder("slurm.conf", "-b c.conf");
    }

    @Test
    void noFileIsReplacedIfOneHasChanged() throws IOException {
        Files.writeString(path.resolve("slurm.conf"), "a");
        Files.writeString(path.resolve("gres.conf"), "theirs");
        assertThatThrownBy(() -> folder.write(List.of(edit("slurm.conf", "a", "A"), edit("gres.conf", "b", "B"))))
                .hasMessageContaining("gres.conf has changed since it was read");
        assertThat(path.resolve("slurm.conf")).hasContent("a");
        assertThat(path.toFile().list()).hasSize(2);
    }
}
