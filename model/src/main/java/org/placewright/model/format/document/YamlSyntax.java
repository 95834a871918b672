package org.placewright.model.format.document;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Words;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/** Reads YAML with SnakeYAML's parser, and refuses whatever YAML would take out of a value that was meant as text. */
final class YamlSyntax {
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
    private static final Set<String> FLAGS = Set.of("true", "True", "TRUE", "false", "False", "FALSE");
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9][0-9]*)(\\.[0-9]+)?");
    private static final Set<String> STANDARD_TAGS = Stream.of(
                    Tag.STR, Tag.INT, Tag.FLOAT, Tag.BOOL, Tag.NULL, Tag.SEQ, Tag.MAP)
            .map(Tag::getValue)
            .collect(Collectors.toSet());
    private static final Pattern MARKED_VALUE = Pattern.compile("^[^#'\"]*?(?::\\s|-\\s|[\\[,])\\s*([!&*])");

    private final SourceFile file;
    private final String text;
    private final Parser parser;
    private final boolean hasUnprintable;

    /** The parser counts code points. This is the last one asked for, and its offset in the text. */
    private int codePoint;

    private int offset;

    /** Reported last, since an alias of it gives the better message. */
    private @Nullable Place anchoredText;

    private YamlSyntax(SourceFile file) {
        this.file = file;
        text = file.text();
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        // The parser would refuse such a character in a comment too, so it gets a letter in its place, and values are
        // checked here.
        hasUnprintable = !text.codePoints().allMatch(StreamReader::isPrintable);
        parser = new ParserImpl(new YamlCursor(hasUnprintable ? printable(text) : text), options);
    }

    static SyntaxNode read(SourceFile file) {
        try {
            return new YamlSyntax(file).document();
        } catch (MarkedYAMLException e) {
            throw syntaxError(file, e);
        } catch (YAMLException e) {
            throw new InputError(file.place(0), "bad YAML: " + e.getMessage(), e);
        }
    }

    /** What a scalar without quotes is. Any other spelling, such as {@code 010} or {@code no}, stays text. */
    static Doc.Kind kindOf(String plain) {
        if (NULLS.contains(plain)) {
            return Doc.Kind.NULL;
        }
        if (FLAGS.contains(plain)) {
            return Doc.Kind.BOOLEAN;
        }
        return plain.charAt(0) <= '9' && NUMBER.matcher(plain).matches() ? Doc.Kind.NUMBER : Doc.Kind.STRING;
    }

    private static String printable(String text) {
        int[] points = text.codePoints()
                .map(point -> StreamReader.isPrintable(point) ? point : 'x')
                .toArray();
        return new String(points, 0, points.length);
    }

    private SyntaxNode document() {
        parser.getEvent();
        if (parser.getEvent().is(Event.ID.StreamEnd)) {
            throw file.place(0).error("the file is empty");
        }
        SyntaxNode root = value(0);
        while (!parser.checkEvent(Event.ID.StreamEnd)) {
            Event event = parser.getEvent();
            if (event instanceof CollectionStartEvent
                    || (event instanceof ScalarEvent scalar && !NULLS.contains(scalar.getValue()))) {
                throw placeOf(event).error("a second document starts here, but the file may hold only one");
            }
        }
        if (anchoredText != null) {
            throw anchoredText.error(needsQuotes("&"));
        }
        return root;
    }

    private SyntaxNode value(int depth) {
        Event event = parser.getEvent();
        DocReader.checkDepth(depth, placeOf(event));
        if (event instanceof AliasEvent) {
            throw placeOf(event)
                    .error(
                            "YAML aliases are not supported; write the value out, or put it in quotes if it begins with *");
        }
        return event instanceof ScalarEvent scalar ? scalar(scalar) : collection((CollectionStartEvent) event, depth);
    }

    private SyntaxNode.Scalar scalar(ScalarEvent event) {
        Place place = placeOf(event);
        checkTag(event.getTag(), place);
        if (event.getAnchor() != null && event.isPlain() && anchoredText == null) {
            anchoredText = place;
        }
        SyntaxNode.Style style = switch (event.getScalarStyle()) {
            case PLAIN -> SyntaxNode.Style.PLAIN;
            case SINGLE_QUOTED -> SyntaxNode.Style.SINGLE_QUOTED;
            case LITERAL, FOLDED -> SyntaxNode.Style.BLOCK;
            default -> SyntaxNode.Style.DOUBLE_QUOTED;
        };
        int start = offsetOf(event.getStartMark());
        int end = offsetOf(event.getEndMark());
        if (hasUnprintable) {
            text.substring(start, end)
                    .codePoints()
                    .filter(point -> !StreamReader.isPrintable(point))
                    .findFirst()
                    .ifPresent(point -> {
                        throw place.error("bad YAML: the character U+%04X is not allowed".formatted(point));
                    });
        }
        while (style == SyntaxNode.Style.BLOCK && Character.isWhitespace(text.charAt(end - 1))) {
            end--;
        }
        boolean isText =
                event.getTag() == null ? !event.isPlain() : event.getTag().equals(Tag.STR.getValue());
        return new SyntaxNode.Scalar(
                isText ? Doc.Kind.STRING : kindOf(event.getValue()), event.getValue(), style, start, end, place);
    }

    private SyntaxNode collection(CollectionStartEvent opening, int depth) {
        checkTag(opening.getTag(), placeOf(opening));
        boolean isMapping = opening instanceof MappingStartEvent;
        boolean isFlow = opening.isFlow();
        int opened = offsetOf(opening.getEndMark());
        List<SyntaxNode.Entry> entries = new ArrayList<>();
        // The event of a list that is not indented ends after its first dash, and that of any other before it.
        int end = !isFlow && !isMapping && opened > 0 && text.charAt(opened - 1) == '-' ? opened - 1 : opened;
        while (!(parser.peekEvent() instanceof CollectionEndEvent)) {
            SyntaxNode first = value(depth + 1);
            int start = isFlow ? first.start() : ParsedText.nextToken(text, end);
            SyntaxNode.Entry entry = isMapping
                    ? new SyntaxNode.Entry(start, key(first), value(depth + 1))
                    : new SyntaxNode.Entry(start, null, first);
            if (isMapping && isFlow) {
                checkHasValue(entry, entries);
            }
            entries.add(entry);
            end = entry.end();
        }
        Event closing = parser.getEvent();
        boolean hasBrackets = isFlow
                && closing.getEndMark().getIndex() > closing.getStartMark().getIndex();
        return new SyntaxNode.Collection(
                isMapping,
                isFlow,
                entries,
                hasBrackets ? opened - 1 : entries.get(0).start(),
                hasBrackets ? offsetOf(closing.getEndMark()) : end,
                placeOf(opening));
    }

    private static SyntaxNode.Scalar key(SyntaxNode key) {
        if (!(key instanceof SyntaxNode.Scalar name)) {
            throw key.place().error("a key is a single value, not a list or mapping; put it in quotes");
        }
        if (name.style() == SyntaxNode.Style.PLAIN && name.text().equals("<<")) {
            throw key.place().error("YAML merge keys are not supported; write the keys out");
        }
        return name;
    }

    /** In braces, YAML makes a key of the {@code c2} in {@code ssd: c1,c2}, and of all of {@code rack:1}. */
    private void checkHasValue(SyntaxNode.Entry entry, List<SyntaxNode.Entry> earlier) {
        SyntaxNode.Scalar key = entry.key();
        if (key == null
                || key.style() != SyntaxNode.Style.PLAIN
                || text.startsWith(":", ParsedText.nextToken(text, key.end()))) {
            return;
        }
        if (key.text().contains(":")) {
            throw key.place().error(Words.quote(key.text()) + " needs a space after its colon");
        }
        if (!earlier.isEmpty()
                && earlier.get(earlier.size() - 1).value() instanceof SyntaxNode.Scalar before
                && before.style() == SyntaxNode.Style.PLAIN
                && !before.text().isEmpty()) {
            throw key.place()
                    .error(Words.quote(key.text()) + " has no value; inside { }, put a value with a comma in quotes");
        }
    }

    private static void checkTag(@Nullable String tag, Place place) {
        if (tag != null && !STANDARD_TAGS.contains(tag)) {
            throw place.error(needsQuotes("!"));
        }
    }

    private static String needsQuotes(String mark) {
        return "put a value that begins with " + mark + " in quotes, since YAML takes the " + mark + " for "
                + switch (mark) {
                    case "!" -> "a type tag";
                    case "&" -> "an anchor";
                    default -> "an alias";
                };
    }

    private static InputError syntaxError(SourceFile file, MarkedYAMLException error) {
        int line = error.getProblemMark() == null ? -1 : error.getProblemMark().getLine();
        Matcher marked = MARKED_VALUE.matcher(withoutQuoted(
                file.text().lines().skip(Math.max(0, line)).findFirst().orElse("")));
        String hint = error.getProblem().endsWith("but got [") ? "; inside { } or [ ], put a host list in quotes" : "";
        return new InputError(
                file.place(line + 1),
                marked.find() ? needsQuotes(marked.group(1)) : "bad YAML: " + error.getProblem() + hint,
                error);
    }

    private static String withoutQuoted(String line) {
        return line.replaceAll("'[^']*'|\"[^\"]*\"", "x");
    }

    private Place placeOf(Event event) {
        return file.place(event.getStartMark().getLine() + 1);
    }

    private int offsetOf(Mark mark) {
        offset = text.offsetByCodePoints(offset, mark.getIndex() - codePoint);
        codePoint = mark.getIndex();
        return offset;
    }
}
