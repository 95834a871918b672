package org.placewright.app.pbs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.placewright.app.support.Outcome;

/**
 * What a real server did on one made-up site. After the site's settings come one or more scenes. Each has the listings of the nodes and
 * of the jobs, and the requests that were then tried one at a time.
 *
 * @param settings the text of each file, by its name
 */
record Recording(String name, Map<String, String> settings, List<Recording.Scene> scenes) {
    private static final String REQUESTS = "requests at ";

    /** @param said the queue and the nodes of a job that ran, or else the server's words */
    record Trial(String user, String options, String verdict, String said) {}

    record Scene(Map<String, String> listings, long time, List<Trial> trials) {}

    static Recording read(Path file) throws IOException {
        Map<String, String> settings = new LinkedHashMap<>();
        Map<String, String> listings = new LinkedHashMap<>();
        List<Scene> scenes = new ArrayList<>();
        for (String section : Files.readString(file).substring("== ".length()).split("(?m)^== ", -1)) {
            String[] parts = section.split("\n", 2);
            if (parts[0].startsWith(REQUESTS)) {
                scenes.add(new Scene(
                        Map.copyOf(listings),
                        Long.parseLong(parts[0].substring(REQUESTS.length())),
                        parts[1].lines()
                                .map(line -> line.split("\t", -1))
                                .map(row -> new Trial(row[0], row[1], row[2], row[3]))
                                .toList()));
            } else {
                (parts[0].matches("pbsnodes|qstat") ? listings : settings).put(parts[0], parts[1]);
            }
        }
        return new Recording(file.getFileName().toString(), settings, scenes);
    }

    /** Captures a scene from its files, as a user would. */
    Path capture(Scene scene, Path folder) throws IOException {
        List<Object> command = new ArrayList<>(List.of("capture", "--force", "-o", folder.resolve("site.db")));
        for (Map.Entry<String, String> text : Stream.of(settings, scene.listings())
                .flatMap(files -> files.entrySet().stream())
                .toList()) {
            if (!text.getValue().isBlank()) {
                command.add(Files.setLastModifiedTime(
                        Files.writeString(folder.resolve(text.getKey()), text.getValue()),
                        FileTime.from(scene.time(), TimeUnit.SECONDS)));
            }
        }
        Outcome.done(command.toArray());
        return folder.resolve("site.db");
    }
}
