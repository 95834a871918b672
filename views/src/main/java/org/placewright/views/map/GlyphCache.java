package org.placewright.views.map;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.geometry.VPos;
import javafx.scene.Group;
import javafx.scene.SnapshotParameters;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.PixelReader;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import javafx.scene.text.Text;
import org.placewright.model.picture.Glyph;

/** The letters of the console's font, drawn once by JavaFX for each size and then kept. Only the JavaFX thread may ask. */
final class GlyphCache implements Glyph.Source {
    static final GlyphCache SHARED = new GlyphCache();

    private static final int MAX_CACHED = 20_000;
    private static final String PRELOADED = "0123456789[]-/ \u2026";

    /** Latin, Greek, Cyrillic, punctuation and East Asian letters do not join. */
    private static final Pattern NON_JOINING =
            Pattern.compile("[\\u0000-\\u02ff\\u0370-\\u0482\\u2010-\\u2027\\u3040-\\u9fff]*");

    private final Map<Double, Map<String, List<Glyph>>> bySize = new HashMap<>();

    private GlyphCache() {}

    @Override
    public List<Glyph> glyphsOf(String text, double size) {
        Map<String, List<Glyph>> known = bySize.computeIfAbsent(size, any -> new HashMap<>());
        List<Glyph> glyphs = known.get(text);
        if (glyphs == null) {
            if (known.size() > MAX_CACHED) {
                known.keySet().removeIf(word -> word.length() > 1);
            }
            List<String> parts = NON_JOINING.matcher(text).matches() ? letters(text) : List.of(text);
            if (!known.keySet().containsAll(parts)) {
                draw(
                        Stream.concat(parts.stream(), letters(PRELOADED).stream())
                                .distinct()
                                .filter(part -> !known.containsKey(part))
                                .toList(),
                        size,
                        known);
            }
            glyphs = parts.stream()
                    .map(part -> Objects.requireNonNull(known.get(part)).get(0))
                    .toList();
            known.put(text, glyphs);
        }
        return glyphs;
    }

    private static List<String> letters(String text) {
        return text.chars().mapToObj(Character::toString).toList();
    }

    /** One below the other in one picture, since taking a picture costs more than what is in it. */
    private static void draw(List<String> parts, double size, Map<String, List<Glyph>> into) {
        int margin = (int) Math.ceil(size);
        Font font = Font.font(size);
        List<Text> texts = IntStream.range(0, parts.size())
                .mapToObj(row -> {
                    Text text = new Text(margin, (2 * row + 1) * margin, parts.get(row));
                    text.setFont(font);
                    text.setTextOrigin(VPos.CENTER);
                    return text;
                })
                .toList();
        int width = Glyph.SAMPLES
                * (2 * margin
                        + (int) texts.stream()
                                .mapToDouble(text -> text.getLayoutBounds().getWidth())
                                .max()
                                .orElse(0));
        int height = 2 * margin;
        SnapshotParameters parameters = new SnapshotParameters();
        parameters.setFill(Color.TRANSPARENT);
        parameters.setTransform(new javafx.scene.transform.Scale(Glyph.SAMPLES, 1));
        parameters.setViewport(new Rectangle2D(0, 0, width, height * parts.size()));
        PixelReader picture = new Group(List.<javafx.scene.Node>copyOf(texts))
                .snapshot(parameters, null)
                .getPixelReader();
        int[] pixels = new int[width * height];
        for (int row = 0; row < parts.size(); row++) {
            picture.getPixels(0, row * height, width, height, PixelFormat.getIntArgbPreInstance(), pixels, 0, width);
            into.put(
                    parts.get(row),
                    List.of(Glyph.cutFrom(
                            pixels,
                            width,
                            Glyph.SAMPLES * margin,
                            texts.get(row).getLayoutBounds().getWidth())));
        }
    }
}
