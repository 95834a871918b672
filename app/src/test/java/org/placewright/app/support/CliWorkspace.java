package org.placewright.app.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.text.HostList;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Workspace;

/** A workspace that a test drives through the command line. */
public record CliWorkspace(Path workspace) {
    /** From a sample's name, or a cluster file. */
    public static CliWorkspace of(Path folder, Object cluster) {
        return new CliWorkspace(Workspace.create(
                folder.resolve("site.db"), Location.of(cluster.toString()).load(), "test"));
    }

    public static CliWorkspace ofYaml(Path folder, String yaml) throws IOException {
        return of(folder, Files.writeString(folder.resolve("site.yaml"), "placewright: 1\n" + yaml));
    }

    public static Path script(String sample, String name) {
        return Prerequisites.CHECKOUT.resolve(Path.of("sample-clusters", sample, "jobs", name));
    }

    public Outcome attempt(String command, Object... arguments) {
        return Outcome.of(Stream.concat(Stream.of(command, workspace), Stream.of(arguments))
                .toArray());
    }

    public Outcome run(String command, Object... arguments) {
        return Outcome.done(Stream.concat(Stream.of(command, workspace), Stream.of(arguments))
                .toArray());
    }

    public int submit(Object... arguments) {
        return Integer.parseInt(run("submit", arguments).out().strip());
    }

    public JsonNode explain(Object... arguments) {
        Outcome outcome = attempt(
                "explain",
                Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray());
        assertThat(outcome.exit())
                .as(outcome.err())
                .isEqualTo(
                        outcome.exit() < 2
                                        && outcome.json()
                                                .get("verdict")
                                                .asText()
                                                .equals("never")
                                ? 1
                                : 0);
        return outcome.json();
    }

    public JsonNode job(int id) {
        return run("jobs", "--all", "--json").json().get(id - 1);
    }

    public String state(int id) {
        return job(id).get("state").asText();
    }

    public String reason(int id) {
        return job(id).get("reason").asText();
    }

    public static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    public static String nodes(JsonNode answer) {
        return HostList.fold(texts(answer.get("nodes")));
    }

    /** The verdict, and the nodes after it if the job starts now. */
    public String verdict(Object... arguments) {
        JsonNode answer = explain(arguments);
        return answer.get("verdict").asText().equals("now")
                ? "now " + nodes(answer)
                : answer.get("verdict").asText();
    }
}
