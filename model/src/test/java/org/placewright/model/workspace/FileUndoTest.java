package org.placewright.model.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.edit.QueueEdits;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.node.Hardware;

class FileUndoTest {
    private static final String ORIGINAL = """
            nodes:\r
              - {names: 'c[1,2,3,4]', memory: 16384}  # \uD83D\uDE00 alike\r
            queues:\r
              old:  # until May\r
                maxTime: 48h\r
              new: {rule: '*', default: yes}""";

    @TempDir
    Path folder;

    @Test
    void undoAndRedoGiveBackTheTextsEvenAfterARestart() throws IOException {
        Path file = Files.writeString(folder.resolve("c.yaml"), ORIGINAL);
        List<String> texts = new ArrayList<>(List.of(ORIGINAL));
        try (Workspace workspace = Workspace.beside(new Location.OfFile(file))) {
            for (Edit edit : List.of(
                    QueueEdits.delete("old"),
                    NodeEdits.change("cores", List.of("c2"), spec -> spec.withHardware(Hardware.ofCores(2))),
                    NodeEdits.delete(List.of("c1", "c3", "c4")))) {
                workspace.apply(edit);
                texts.add(Files.readString(file));
            }
        }
        assertThat(texts.get(3)).doesNotContain("#");
        try (Workspace workspace = Workspace.beside(new Location.OfFile(file))) {
            for (int step = 2; step >= 0; step--) {
                workspace.undo();
                assertThat(Files.readString(file)).isEqualTo(texts.get(step));
            }
            workspace.redo();
            workspace.redo();
            assertThat(Files.readString(file)).isEqualTo(texts.get(2));
            workspace.restore(1);
            assertThat(Files.readString(file)).isEqualTo(ORIGINAL);
        }
    }

    @Test
    void undoKeepsACommentThatWasWrittenSinceTheEdit() throws IOException {
        Path file = Files.writeString(folder.resolve("c.yaml"), "nodes: c1\n");
        try (Workspace workspace = Workspace.beside(new Location.OfFile(file))) {
            workspace.apply(TagEdits.add("ssd", List.of("c1")));
            Files.writeString(file, "# Mine.\n" + Files.readString(file));
            workspace.undo();
        }
        assertThat(Files.readString(file)).isEqualTo("# Mine.\nnodes: c1\n");
    }
}
