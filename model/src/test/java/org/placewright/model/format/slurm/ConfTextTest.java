package org.placewright.model.format.slurm;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.placewright.model.Fixtures;
import org.placewright.model.format.slurm.ConfText.Kind;
import org.placewright.model.format.slurm.ConfText.Part;
import org.placewright.model.format.slurm.ConfText.Span;

/** The parse of a Slurm file loses no byte, and knows where each setting and comment is. */
class ConfTextTest {
    /** As it is written, and as it is meant. */
    private static final List<List<String>> VALUES = List.of(
            List.of("n[01-16]", "n[01-16]"),
            List.of("CPU=1.0,Mem=0.25G", "CPU=1.0,Mem=0.25G"),
            List.of("\"Lüfter kaputt, 冷却 🔥\"", "Lüfter kaputt, 冷却 🔥"),
            List.of("\"fan \\#2\"", "fan #2"),
            List.of("\\#7", "#7"),
            List.of("C:\\\\", "C:\\"),
            List.of("\"\"", ""),
            List.of("a,\\\nb", "a,b"),
            List.of("a,\\ \t\r\nb", "a,b"));

    @Property(tries = 300, seed = "1")
    void eachSettingAndCommentIsFoundWhereItWasWritten(@ForAll long seed) {
        Random random = new Random(seed);
        Charset charset = random.nextInt(5) == 0 ? UTF_16LE : UTF_8;
        String lineEnd = random.nextBoolean() ? "\n" : "\r\n";
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        Appender write = text -> {
            int start = file.size();
            file.writeBytes(text.getBytes(charset));
            return new Span(start, file.size());
        };
        List<ConfText.Setting> settings = new ArrayList<>();
        List<Span> comments = new ArrayList<>();
        write.append(charset.equals(UTF_16LE) || random.nextBoolean() ? "\uFEFF" : "");
        comments.add(write.append("# Größe der Knoten, geändert für Müller"));
        for (int lines = random.nextInt(8); lines > 0; lines--) {
            write.append(lineEnd);
            for (int count = random.nextInt(4); count > 0; count--) {
                write.append(Fixtures.pick(random, List.of(" ", "\t", " \\" + lineEnd + "  ")));
                String key = Fixtures.pick(random, List.of("NodeName", "reason", "X11Parameters"));
                Span keySpan = write.append(key);
                write.append(Fixtures.pick(random, List.of("=", " =", "+=")));
                List<String> value = Fixtures.pick(random, VALUES);
                settings.add(new ConfText.Setting(
                        key, value.get(1), value.get(0).startsWith("\""), keySpan, write.append(value.get(0))));
            }
            if (random.nextBoolean()) {
                comments.add(write.append(Fixtures.pick(random, List.of("#", "# CPUs=4 \\", "#\"é"))));
            }
        }

        ConfBytes parsed = ConfBytes.parse(file.toByteArray());
        assertLossless(parsed);
        assertThat(parsed.statements().stream().flatMap(line -> line.settings().stream()))
                .containsExactlyElementsOf(settings);
        assertThat(parsed.parts().stream()
                        .filter(part -> part.kind() == Kind.COMMENT)
                        .map(Part::span))
                .containsExactlyElementsOf(comments);
    }

    @Property(tries = 500, seed = "2")
    void thePartsOfAnyBytesAddUpToThem(@ForAll long seed) {
        Random random = new Random(seed);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        for (int count = random.nextInt(60); count > 0; count--) {
            if (random.nextInt(20) == 0) {
                file.write(random.nextInt(256));
            }
            file.writeBytes(Fixtures.pick(
                            random,
                            List.of(
                                    "Key",
                                    "=",
                                    "=",
                                    "\"",
                                    "\\",
                                    "#",
                                    " ",
                                    "\n",
                                    "\r",
                                    "é",
                                    "🔥",
                                    "\uFEFF",
                                    "Include ",
                                    "1"))
                    .getBytes(UTF_8));
        }
        assertLossless(ConfBytes.parse(file.toByteArray()));
    }

    @Test
    void aCommentInsideAContinuedValueIsAPartOfItsOwn() {
        ConfBytes parsed = ConfBytes.parse("Nodes=a,\\ # old\nb Gres=\nInclude  x.conf\n".getBytes(UTF_8));
        assertThat(parsed.parts())
                .map(part -> part.kind() + parsed.text(part.span()).strip())
                .containsExactly(
                        "KEYNodes",
                        "EQUALS=",
                        "VALUEa,",
                        "CONTINUATION\\",
                        "SPACE",
                        "COMMENT# old",
                        "LINE_END",
                        "VALUEb",
                        "SPACE",
                        "KEYGres",
                        "EQUALS=",
                        "LINE_END",
                        "KEYInclude",
                        "SPACE",
                        "VALUEx.conf",
                        "LINE_END");
        assertThat(parsed.statements()).map(ConfText.Statement::line).containsExactly(1, 3);
        assertThat(parsed.statements().get(0).settings())
                .map(ConfText.Setting::value)
                .containsExactly("a,b", "");
        assertThat(parsed.statements().get(0).settings().get(1).valueSpan()).isEqualTo(new Span(23, 23));
    }

    private static void assertLossless(ConfBytes parsed) {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        for (Part part : parsed.parts()) {
            assertThat(part.span().start()).isEqualTo(joined.size());
            joined.write(
                    parsed.bytes(),
                    part.span().start(),
                    part.span().end() - part.span().start());
        }
        assertThat(joined.toByteArray()).isEqualTo(parsed.bytes());
    }

    private interface Appender {
        Span append(String text);
    }
}
