package org.placewright.model.format.document;

import java.util.Optional;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.resolver.Resolver;

/** Spells one text in a style that was chosen for it, which SnakeYAML's emitter does only for a whole document. */
final class YamlScalars {
    private static final Resolver RESOLVER = new Resolver();

    private YamlScalars() {}

    /** Whether the characters read back without quotes, whatever type they are then given. */
    static boolean fitsPlain(String text, boolean inFlow) {
        return !text.isEmpty()
                && text.equals(text.strip())
                && "-?:,[]{}#&*!|>'\"%@`".indexOf(text.charAt(0)) < 0
                && !text.startsWith("...")
                && !text.endsWith(":")
                && !text.contains(": ")
                && !text.contains(" #")
                && text.chars().noneMatch(c -> needsEscape(c) || (inFlow && ",[]{}?".indexOf(c) >= 0));
    }

    /** The type that any YAML 1.1 reader gives the text without quotes. */
    static Tag typeOf(String plain) {
        return RESOLVER.resolve(NodeId.scalar, plain, true);
    }

    static String quoted(String text, SyntaxNode.Style style, boolean onlyAscii) {
        if (style == SyntaxNode.Style.SINGLE_QUOTED && text.chars().noneMatch(YamlScalars::needsEscape)) {
            return "'" + text.replace("'", "''") + "'";
        }
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '"', '\\' -> quoted.append('\\').append(c);
                case '\n' -> quoted.append("\\n");
                case '\t' -> quoted.append("\\t");
                default -> quoted.append(needsEscape(c) || (onlyAscii && c > 127) ? "\\u%04X".formatted((int) c) : c);
            }
        }
        return quoted.append('"').toString();
    }

    /** A scalar of several lines with only the changed part replaced, unless that needs an escape or a new line. */
    static Optional<String> onTheSameLines(ParsedText layout, SyntaxNode.Scalar old, String wanted, boolean inFlow) {
        if (layout.sameLine(old.start(), old.end()) || wanted.isBlank() || wanted.equals(old.text())) {
            return Optional.empty();
        }
        int quote = old.style() == SyntaxNode.Style.PLAIN || old.style() == SyntaxNode.Style.BLOCK ? 0 : 1;
        int from = old.style() == SyntaxNode.Style.BLOCK ? layout.lineEnd(old.start()) : old.start() + quote;
        String body = layout.text.substring(from, old.end() - quote);
        String was = old.text();
        String head = layout.text.substring(old.start(), from);
        if (head.contains("#") || !withoutSpace(body).equals(withoutSpace(was))) {
            return Optional.empty();
        }
        // The part to replace is widened until it has a visible character at each end, to find it by in the text.
        int shortest = Math.min(was.length(), wanted.length());
        int prefix = 0;
        while (prefix < shortest && was.charAt(prefix) == wanted.charAt(prefix)) {
            prefix++;
        }
        int suffix = 0;
        while (prefix + suffix < shortest
                && was.charAt(was.length() - 1 - suffix) == wanted.charAt(wanted.length() - 1 - suffix)) {
            suffix++;
        }
        while (prefix > 0 && (prefix == was.length() - suffix || Character.isWhitespace(was.charAt(prefix)))) {
            prefix--;
        }
        while (suffix > 0
                && (prefix == was.length() - suffix || Character.isWhitespace(was.charAt(was.length() - suffix - 1)))) {
            suffix--;
        }
        String gone = was.substring(prefix, was.length() - suffix);
        String added = wanted.substring(prefix, wanted.length() - suffix);
        if (gone.isEmpty()
                || !gone.equals(gone.strip())
                || added.isEmpty()
                || !added.equals(added.strip())
                || added.chars().anyMatch(c -> needsEscape(c) || (quote > 0 && "'\"\\".indexOf(c) >= 0))
                || (old.style() == SyntaxNode.Style.PLAIN
                        && !(fitsPlain(wanted, inFlow) && typeOf(wanted).equals(Tag.STR)))) {
            return Optional.empty();
        }
        int before = withoutSpace(was.substring(0, prefix)).length();
        return Optional.of(head
                + body.substring(0, visibleAt(body, before))
                + added
                + body.substring(visibleAt(body, before + withoutSpace(gone).length() - 1) + 1)
                + layout.text.substring(old.end() - quote, old.end()));
    }

    private static String withoutSpace(String text) {
        return text.replaceAll("\\p{javaWhitespace}", "");
    }

    /** The offset of the character that has so many others before it, not counting white space. */
    private static int visibleAt(String text, int others) {
        int at = -1;
        for (int seen = 0; seen <= others; seen += Character.isWhitespace(text.charAt(at)) ? 0 : 1) {
            at++;
        }
        return at;
    }

    /** Whether YAML forbids the character, or reading a file would clean it away. */
    static boolean needsEscape(int c) {
        return Character.isISOControl(c) || c == 0xA0 || c == 0xFEFF || c == 0x2028 || c == 0x2029 || c >= 0xFFFE;
    }
}
