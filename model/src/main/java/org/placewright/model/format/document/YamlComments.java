package org.placewright.model.format.document;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.comments.CommentType;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.ScannerImpl;
import org.yaml.snakeyaml.tokens.CommentToken;

/** The comments of a valid YAML text: the one that it starts with, and the lines of the others. */
public record YamlComments(String leading, List<Integer> otherLines) {
    public static YamlComments of(String text) {
        List<String> head = text.lines()
                .takeWhile(line -> line.isBlank()
                        || line.stripLeading().startsWith("#")
                        || line.strip().equals("---"))
                .toList();
        String leading = head.stream()
                .filter(line -> !line.strip().equals("---"))
                .map(line -> line + "\n")
                .collect(Collectors.joining());
        List<Integer> others = new ArrayList<>();
        if (text.lines().skip(head.size()).anyMatch(line -> line.contains("#"))) {
            LoaderOptions options = new LoaderOptions().setProcessComments(true);
            options.setCodePointLimit(Integer.MAX_VALUE);
            ScannerImpl scanner = new ScannerImpl(new StreamReader(text), options);
            while (scanner.checkToken()) {
                if (scanner.getToken() instanceof CommentToken comment
                        && comment.getCommentType() != CommentType.BLANK_LINE
                        && comment.getStartMark().getLine() >= head.size()) {
                    others.add(comment.getStartMark().getLine() + 1);
                }
            }
        }
        return new YamlComments(leading.isBlank() ? "" : leading, others);
    }
}
