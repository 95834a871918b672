package org.placewright.model.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.model.format.io.SavedForm;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.workload.Workloads;
import org.placewright.model.replay.Trace;

/** Bytes become the same text whether a file is read whole or by line, and an edit gives back those that it did not change. */
class EncodingTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "windows-1252,false"})
    void namesThatComeLateInAGzippedLogStayApart(String charset, boolean marked) throws IOException {
        String job = "%d|%s|2026-01-01T00:00:00|2026-01-01T00:00:00|2026-01-01T01:00:00|1\n";
        String log = (marked ? "\uFEFF" : "") + "JobID|User|Submit|Start|End|NCPUS\n"
                + IntStream.range(3, 2000)
                        .mapToObj(id -> job.formatted(id, "ann"))
                        .collect(Collectors.joining())
                + job.formatted(1, "müller") + job.formatted(2, "möller");
        Path file = folder.resolve("log.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(log.getBytes(Charset.forName(charset)));
        }
        for (Trace trace : List.of(Workloads.read(file), Workloads.read(SourceFile.read(file)))) {
            assertThat(trace.jobs().stream()
                            .map(logged -> logged.request().user())
                            .distinct())
                    .containsExactlyInAnyOrder("ann", "müller", "möller");
        }
    }

    @Test
    void aStrayByteCostsAJobOnlyWhereTwoNamesCouldBecomeOne() throws IOException {
        String job = "%d|%s|%s|2026-01-01T00:00:00|2026-01-01T00:00:00|2026-01-01T01:00:00|1\n";
        String log = utf8("\uFEFF") + "JobID|JobName|User|Submit|Start|End|NCPUS\n"
                + IntStream.range(3, 200)
                        .mapToObj(id -> utf8(job.formatted(id, "größe", "łukasz")))
                        .collect(Collectors.joining())
                + job.formatted(1, "café", "ann");
        assertThat(Workloads.read(write(log)).jobs()).hasSize(198);
        assertThat(Workloads.read(write(log + job.formatted(2, "x", "müller")))
                        .skips()
                        .messages())
                .singleElement()
                .asString()
                .contains(":200: skipped 1 job: the name", "another encoding");
    }

    @Test
    void oneZeroByteDoesNotMakeAFileBinaryButAnArchiveIs() throws IOException {
        assertThat(Workloads.read(write("; a\0b\n1 0 0 60 1 -1 -1 1 60\n")).jobs())
                .hasSize(1);
        Path sheet = folder.resolve("nodes.xlsx");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(sheet))) {
            out.putNextEntry(new ZipEntry("xl/workbook.xml"));
        }
        assertThatThrownBy(() -> SourceFile.read(sheet))
                .hasMessageContaining("binary file, not text; save a spreadsheet as CSV");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "windows-1252,false"})
    void anEditIsSavedInTheFilesEncodingAndLineEnds(String charset, boolean marked) throws IOException {
        String before = (marked ? "\uFEFF" : "") + "# Süd\u00A0\r\nname: a # café\r\nnodes: n1";
        Path file = Files.write(folder.resolve("c.yaml"), before.getBytes(Charset.forName(charset)));
        assertThat(SavedForm.of(file, "# Süd \nname: Köln # café\nnodes: n1\ntags: {}\n"))
                .isEqualTo((before.replace(": a", ": Köln") + "\r\ntags: {}\r\n").getBytes(Charset.forName(charset)));
    }

    @Test
    void anEditKeepsAStrayByteAndTurnsToUtf8OnlyForALetterThatTheEncodingLacks() throws IOException {
        Path file = write("# café\nname: a\n");
        assertThat(new String(SavedForm.of(file, "# café\nname: b\n"), ISO_8859_1))
                .isEqualTo("# café\nname: b\n");
        assertThat(new String(SavedForm.of(file, "# café\nname: 東\n"), UTF_8)).isEqualTo("# café\nname: 東\n");
    }

    /** Each character stands for a byte. */
    private Path write(String bytes) throws IOException {
        return Files.writeString(folder.resolve("file"), bytes, ISO_8859_1);
    }

    private static String utf8(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }
}
