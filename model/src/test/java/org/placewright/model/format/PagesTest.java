package org.placewright.model.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.SwitchEdits;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.workspace.Sample;

class PagesTest {
    private final Cluster hostile = Edit.all(
                    "",
                    List.of(
                            TagEdits.change("ecc", tag -> tag.withDescription("<b>a|b</b>\n# [x](y)")),
                            SwitchEdits.rename(List.of("core"), List.of("<a&b>"))))
            .applyTo(Sample.TAGGED_LAB.load());

    @Test
    void theTagTableGoesByQueueAndStatus() {
        String page = Target.MARKDOWN.export(Sample.TAGGED_LAB.load()).files().get("tags.md");
        assertThat(page)
                .containsSubsequence(
                        "## Queue `gpu`",
                        "| Recommended | `kf` | 13 |",
                        "| Discouraged | `c10g` |",
                        "| Deprecated | `Tesla` | 10 | An old name. Use `ecc`.",
                        "Use `K20m`.",
                        "## Queue `ib`",
                        "`cores8`",
                        "## Queue `phi`",
                        "`cache-a2a`");
        assertThat(page.substring(page.indexOf("## Queue `ib`"))).doesNotContain("`ecc`");
    }

    @Test
    void usersTextStaysTextInMarkdown() {
        assertThat(Target.MARKDOWN.export(hostile).files().get("tags.md"))
                .contains("| &lt;b&gt;a\\|b&lt;/b&gt; \\# \\[x\\](y). |");
    }

    @Test
    void usersTextStaysTextInSvg() throws Exception {
        byte[] svg = Target.SVG.export(hostile).files().get("map.svg").getBytes(StandardCharsets.UTF_8);
        assertThat(DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(new ByteArrayInputStream(svg))
                        .getDocumentElement()
                        .getTextContent())
                .contains("<a&b>", "gpu16", "phi01");
    }
}
