package org.placewright.model.fuzz;

import java.nio.file.Path;
import java.util.regex.Pattern;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;

/** Which generated texts are worth reading. */
final class Inputs {
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:[\\p{javaWhitespace}&&[^\\n]]*+(?:#[^\\n]*+)?\\n)?");
    private static final Pattern INCLUDE_BY_PATH = Pattern.compile("(?i)include[^\\n/%]*+[/%]");
    private static final Pattern BRACKETS = Pattern.compile("(?:\\[[\\d,\\s-]++][^\\s,\\[]*+)++");
    private static final int MANY = 3000;

    private Inputs() {}

    /** An Include with a path would read this computer's files, and a long host list within the limit is slow by right. */
    static boolean isOutOfScope(String text) {
        String plain = ESCAPE.matcher(new SourceFile(Path.of(""), text).text()).replaceAll("");
        return INCLUDE_BY_PATH.matcher(plain).find()
                || BRACKETS.matcher(plain).results().anyMatch(list -> size(list.group()) > MANY);
    }

    private static int size(String hostList) {
        try {
            return HostList.parse(hostList.substring(0, hostList.lastIndexOf(']') + 1))
                    .size();
        } catch (Refusal refusal) {
            return 0;
        }
    }

    /** Repeats a part, since only a long input shows recursion without a limit. */
    static String stretched(String text, int from, int length, int times) {
        int start = from % (text.length() + 1);
        int end = Math.min(text.length(), start + length);
        return text.substring(0, start) + text.substring(start, end).repeat(times) + text.substring(end);
    }
}
